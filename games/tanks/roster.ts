import type { Player } from "framepull";
import { grow, sizeFor } from "./map";
import { faceOff, spawn } from "./spawning";
import { noteChange } from "./standings";
import type { State } from "./state";
import type { Tank } from "./tank";

/** Past this many, those who left longest ago lose their scores. */
export const MAX_DEPARTED = 1000;

export function join(state: State, { id, name, isBot }: Player): void {
  const [score, wins] = state.departed.get(id) ?? [0, 0];
  state.departed.delete(id);
  state.terrain = grow(state.terrain, sizeFor(state.tanks.size + 1));
  // A tank that began as a spread of another object would be slower to read and to copy.
  const tank: Tank = {
    clock: state.clock,
    x: 0,
    y: 0,
    facing: 0,
    arrows: 0,
    shell: null,
    firedAt: 0,
    impacts: [],
    id,
    name,
    isBot,
    score,
    rank: state.tanks.size + 1,
    wins,
    isNew: !isBot,
    isAway: false,
    wantsRematch: false,
    ceasefireEndsAt: 0,
    wreckedAt: 0,
    shieldUntil: 0,
    boostUntil: 0,
    grenades: 0,
    lastPickup: 0,
    scoredAt: 0,
    news: "",
  };
  const others = [...state.tanks.values()];
  spawn(tank, state, others);
  // The first two people need not search the map for each other.
  if (others.length === 1 && !isBot) faceOff(tank, others[0], state.terrain);
  state.tanks.set(id, tank);
  noteChange(state);
}

export function leave(state: State, { id }: Player): void {
  const { tanks, departed } = state;
  const { score, wins } = tanks.get(id)!;
  tanks.delete(id);
  if (score !== 0 || wins > 0) departed.set(id, [score, wins]);
  if (departed.size > MAX_DEPARTED) departed.delete(departed.keys().next().value!);
  noteChange(state);
}
