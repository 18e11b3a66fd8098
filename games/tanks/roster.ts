import type { Player } from "framepull";
import { grow, sizeFor } from "./map";
import { faceOff, spawn } from "./spawning";
import { noteChange } from "./standings";
import type { State } from "./state";
import { OWN_TANK, type Tank } from "./tank";

/** Past this many, those who left longest ago lose their scores. */
export const MAX_DEPARTED = 1000;

export function join(state: State, { id, name, isBot }: Player): void {
  const [score, wins] = state.departed.get(id) ?? [0, 0];
  state.departed.delete(id);
  state.terrain = grow(state.terrain, sizeFor(state.tanks.size + 1));
  const tank: Tank = {
    ...OWN_TANK.empty,
    clock: state.clock,
    impacts: [],
    id,
    name,
    isBot,
    score,
    rank: state.tanks.size + 1,
    wins,
    isNew: !isBot,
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
