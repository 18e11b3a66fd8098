import { schema, type ValueOf } from "framepull";
import type { State } from "./state";
import { SECOND, TANK } from "./tank";
import { isHidden, TILE } from "./terrain";

export const BOARD_ROWS = 10;
/** Up to this many players, the board shows each change at once. */
const SMALL_MATCH = 32;
const MAX_RADAR_SIDE = 16;

const { int, text } = schema;
export const BOARD = schema.frozen(
  schema.record({
    players: int,
    top: schema.entities(schema.record({ id: int, name: text, score: int, rank: int, wins: int })),
  }),
);
export type Board = ValueOf<typeof BOARD>;

/** Ranks everyone, and replaces the board. Equal scores share a rank. */
export function rank(state: State): void {
  // The leader stays on top in a tie, so that watchers are not thrown to and fro.
  const leader = state.board.top[0]?.id;
  const tanks = [...state.tanks.values()].sort(
    (a, b) => b.score - a.score || Number(b.id === leader) - Number(a.id === leader),
  );
  tanks.forEach((tank, index) => {
    tank.rank =
      index > 0 && tanks[index - 1].score === tank.score ? tanks[index - 1].rank : index + 1;
  });
  const top = tanks
    .slice(0, BOARD_ROWS)
    .map(({ id, name, score, rank, wins }) => ({ id, name, score, rank, wins }));
  state.board = { players: tanks.length, top };
}

/** For when a score or the roster has changed. */
export function noteChange(state: State): void {
  if (state.tanks.size <= SMALL_MATCH) rank(state);
}

function sweepRadar(state: State): void {
  const { terrain } = state;
  const side = Math.min(terrain.size / 2, MAX_RADAR_SIDE);
  const scale = side / (terrain.size * TILE);
  const radar = new Uint8Array(side * side);
  for (const tank of state.tanks.values()) {
    if (tank.wreckedAt || isHidden(terrain, tank)) continue;
    const row = Math.floor((tank.y + TANK / 2) * scale);
    const square = row * side + Math.floor((tank.x + TANK / 2) * scale);
    radar[square] = Math.min(radar[square] + 1, 255);
  }
  state.radar = radar;
}

/** Renews the board and the radar once a second, in different ticks, and follows the leader. */
export function updateStandings(state: State): void {
  if (state.clock % SECOND === SECOND / 2) rank(state);
  if (state.clock % SECOND === 1) sweepRadar(state);
  const leader = state.tanks.get(state.board.top[0]?.id);
  if (leader && !isHidden(state.terrain, leader)) state.spotlight = { x: leader.x, y: leader.y };
}
