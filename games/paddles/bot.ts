import type { Key, Player } from "framepull";
import { CENTER_Y, PADDLE_X, WIDTH } from "./court";
import { isMatch, type State } from "./state";

/** A bot looks only at a ball that is this near, so a fast, steep one beats it. */
const SIGHT = WIDTH * 0.4;
/** It keeps still while the ball is this close to its paddle's middle. */
const CLOSE_ENOUGH = 10;
/** It leaves a result on the screen for this long, so that those who watch two bots can read it. */
const REST_TICKS = 180;

/** The keys that a bot holds in this tick. It plays by the same rules as anyone else. */
export function bot(state: State, player: Player): Key<"serve">[] {
  if (!isMatch(state)) return [];
  if (state.phase === "waiting") return tap("serve", state.phaseTicks);
  if (state.phase === "over") {
    return state.phaseTicks < REST_TICKS ? [] : tap("serve", state.phaseTicks);
  }

  const { ball, sides } = state;
  const index = sides.findIndex(({ id }) => id === player.id);
  const seesBall = Math.abs(ball.x + ball.dx - PADDLE_X[index]) < SIGHT;
  const target = seesBall ? ball.y : CENTER_Y;
  if (Math.abs(target - sides[index].y) < CLOSE_ENOUGH) return [];
  return target < sides[index].y ? ["up"] : ["down"];
}

/** Holds a key in every other tick, which presses it again and again. */
function tap(key: Key<"serve">, tick: number): Key<"serve">[] {
  return tick % 2 === 0 ? [key] : [];
}
