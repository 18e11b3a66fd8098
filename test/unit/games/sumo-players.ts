// Scripted people for Sumo. Each gives the keys to hold, from what a person could see.
import { distance, vec } from "../../../extension/engine";
import { baleAt, MIDDLE, standing } from "../../../games/sumo/state";

function towards(from, to) {
  const { x, y } = vec.normalize(vec.sub(to, from));
  return [x < -0.38 && "left", x > 0.38 && "right", y < -0.38 && "up", y > 0.38 && "down"].filter(
    Boolean,
  );
}

const nearest = (state, me) =>
  standing(state)
    .filter((each) => each !== me)
    .sort((a, b) => distance(a, me) - distance(b, me))[0] ?? me;

/** `every` is the ticks between two decisions. */
export const PLAYERS = {
  idle: { every: 60, keys: () => [] },
  /** Runs at the nearest rival, mashes the button, and never looks at the edge. */
  naive: {
    every: 15,
    keys: (state, me) => [...towards(me, nearest(state, me)), ...(me.charge ? [] : ["dash"])],
  },
  /** Keeps to the middle, steps out of a rival's line, and winds up only with room to land. */
  good: {
    every: 10,
    keys(state, me) {
      const rival = nearest(state, me);
      const way = vec.normalize(vec.sub(rival, me));
      const landing = vec.add(me, vec.scale(way, Math.min(distance(me, rival), 55)));
      const isSafe = (at) => distance(at, MIDDLE) < state.ring - (state.bales[baleAt(at)] ? 5 : 18);
      if (me.outFor) return ["dash"];
      if (!isSafe(vec.add(me, vec.scale(me.speed, 12)))) return towards(me, MIDDLE);
      if (me.charge) {
        const fires = distance(me, rival) < 45 && (me.charge > 28 || rival.charge > 8);
        return [...towards(me, rival), ...(fires && isSafe(landing) ? [] : ["dash"])];
      }
      if (rival.charge > 8 && vec.dot(rival.aim, way) < -0.8) {
        const side = vec.rotate(way, Math.PI / 2);
        return towards(me, vec.add(me, vec.scale(side, vec.dot(side, vec.sub(MIDDLE, me)) || 1)));
      }
      return distance(me, rival) < 65 ? [...towards(me, rival), "dash"] : towards(me, MIDDLE);
    },
  },
};

/** Plays a series as the first player. Gives, for each bout, its ticks, the tick in which that player fell, and whether they won. */
export function playSeries(game, { every, keys }, onTick = () => {}) {
  const { state } = game;
  const bouts = [];
  let [held, ticks, fellAt] = [[], 0, undefined];
  while (state.phase === "lobby") game.tap("start");
  for (const end = game.tick + 30_000; state.phase !== "lobby" && game.tick < end; onTick()) {
    const [me] = state.wrestlers;
    if (game.tick % every === 0) {
      const next = state.phase === "bout" ? keys(state, me) : [];
      game.release(...held.filter((key) => !next.includes(key))).hold(...next);
      held = next;
    }
    const wasBout = state.phase === "bout";
    game.step();
    if (!wasBout) continue;
    ticks++;
    if (me.outFor) fellAt ??= ticks;
    if (state.phase === "bout") continue;
    bouts.push({ ticks, fellAt, isWon: state.winner === me.id });
    [ticks, fellAt] = [0, undefined];
  }
  return bouts;
}
