import fc from "fast-check";
import { drive } from "../../../extension/cli/driver";
import tanks from "../../../games/tanks/game";
import { ARROWS } from "../../../games/tanks/tank";
import { placeInChunk } from "../../../games/tanks/terrain";

export const [UP, RIGHT, DOWN, LEFT] = [0, 1, 2, 3];

/** A match of people who have just joined. */
export function match(players, seed = 0) {
  const game = drive(tanks, { bots: 0, seed });
  for (let id = 2; id <= players; id++) game.join(`Player ${id}`);
  return game.step();
}

/** Unshielded tanks on bare ground, each given as [x, y, facing]. Their ids count from 1. */
export function scene(...places) {
  const game = match(places.length);
  const { terrain } = game.state;
  terrain.chunks = terrain.chunks.map(({ id }) => ({ id, tiles: new Uint8Array(256) }));
  const placed = places.map(([x, y, facing], index) =>
    Object.assign(game.state.tanks.get(index + 1), { x, y, facing, isNew: false, shieldUntil: 0 }),
  );
  return [game, ...placed];
}

export function lay({ state: { terrain } }, tile, ...places) {
  for (const [column, row] of places) {
    terrain.chunks[(row >> 4) * terrain.across + (column >> 4)].tiles[placeInChunk(column, row)] =
      tile;
  }
}

export function stepUntil(game, isDone, limit = 600) {
  for (let ticks = 0; ticks < limit; ticks++) if (isDone(game.step())) return game;
  throw new Error(`Not within ${limit} ticks: ${isDone}`);
}

export const viewOf = (game, viewer) => tanks.view.see(game.state)(viewer);

const CONTROLS = [...ARROWS, "fire"];
export const holdOnly = (game, keys) =>
  game.release(...CONTROLS.filter((key) => !keys.includes(key))).hold(...keys);

/** Stretches of play: the keys that are held, and for how many ticks. */
export const moves = (count) =>
  fc.array(fc.tuple(fc.subarray(CONTROLS, { maxLength: 3 }), fc.integer({ min: 1, max: 40 })), {
    minLength: count,
    maxLength: count,
  });
