import { schema, SpatialGrid, type Point, type ValueOf } from "framepull";
import { PICKUP } from "./pickups";
import { ROUND } from "./rounds";
import { ownerOf, ticksToWall, wallAt } from "./shells";
import { BOARD } from "./standings";
import type { State } from "./state";
import { DX, DY, FACING, IMPACT, OWN_TANK, POSITION, SHELL, SIGHT, TANK } from "./tank";
import type { Impact, Shell, Tank } from "./tank";
import { BRICK, covers, isHidden, TERRAIN, terrainAround, TILE, type Terrain } from "./terrain";

/** A guest's camera runs ahead of the host's, so a view reaches two tank lengths past the sight. */
export const REACH = SIGHT / 2 + TANK / 2 + 2 * TANK;
/** How far ahead of the host a guest may predict. */
const PREDICTED_TICKS = 24;

const { int, text, entities, optional, record } = schema;

/** What others see of a tank. */
const SEEN_TANK = record({
  id: int,
  name: text,
  score: int,
  x: POSITION,
  y: POSITION,
  facing: FACING,
  look: schema.oneOf(["plain", "fast", "shielded", "idle", "wreck"]),
  /** When it was wrecked, or else when it last fired. */
  since: int,
});
export type SeenTank = ValueOf<typeof SEEN_TANK>;

/** Where the player's own shell will land, if that may be on terrain that the view lacks. */
const LANDING = record({ at: int, on: schema.oneOf(["brick", "spark"]) });

/** Each view is made of copies and of things that never change, so the whole of it is frozen. */
export const VIEW = schema.frozen(
  record({
    me: optional(OWN_TANK),
    landing: optional(LANDING),
    tanks: entities(SEEN_TANK),
    shells: entities(SHELL),
    impacts: entities(IMPACT),
    pickups: entities(PICKUP),
    terrain: TERRAIN,
    /** What a watcher looks at. */
    spotlight: optional(record({ x: POSITION, y: POSITION })),
    round: ROUND,
    board: BOARD,
    radar: schema.bytes,
  }),
);
export type View = ValueOf<typeof VIEW>;

function lookOf(tank: Tank): SeenTank["look"] {
  if (tank.wreckedAt) return "wreck";
  if (tank.isNew || tank.isAway) return "idle";
  if (tank.clock < tank.shieldUntil) return "shielded";
  return tank.clock < tank.boostUntil ? "fast" : "plain";
}

export function fromOutside(tank: Tank): SeenTank {
  const { id, name, score, x, y, facing } = tank;
  return {
    id,
    name,
    score,
    x,
    y,
    facing,
    look: lookOf(tank),
    since: tank.wreckedAt || tank.firedAt,
  };
}

function landingOf({ shell, clock }: Tank, terrain: Terrain, near: Terrain): View["landing"] {
  if (!shell) return null;
  const range = PREDICTED_TICKS * shell.speed + TILE;
  const column = (shell.x + DX[shell.facing] * range) >> 4;
  const row = (shell.y + DY[shell.facing] * range) >> 4;
  if (covers(near, column, row) && covers(near, shell.x >> 4, shell.y >> 4)) return null;
  const ticks = ticksToWall(terrain, shell, PREDICTED_TICKS);
  if (!ticks) return null;
  const { x, y, facing, speed } = shell;
  const flown = ticks * speed;
  const wall = wallAt(terrain, x + DX[facing] * flown, y + DY[facing] * flown, facing);
  return { at: clock + ticks, on: wall === BRICK ? "brick" : "spark" };
}

function around<Item extends Point>(grid: SpatialGrid<Item>, x: number, y: number): Item[] {
  return grid.query(x - REACH, y - REACH, 2 * REACH, 2 * REACH);
}

export function see(state: State): (viewer: number | undefined) => View {
  const { terrain, round, board, radar } = state;
  const tanks: SeenTank[] = [];
  const shells: Shell[] = [];
  const impacts: Impact[] = [];
  for (const tank of state.tanks.values()) {
    if (tank.wreckedAt || !isHidden(terrain, tank)) tanks.push(fromOutside(tank));
    if (tank.shell) shells.push(tank.shell);
    for (const impact of tank.impacts) impacts.push(impact);
  }
  const tankGrid = new SpatialGrid(tanks, REACH);
  const shellGrid = new SpatialGrid(shells, REACH);
  const impactGrid = new SpatialGrid(impacts, REACH);
  const pickupGrid = new SpatialGrid(state.pickups, REACH);

  return (viewer) => {
    const me = viewer === undefined ? undefined : state.tanks.get(viewer);
    const { x, y } = me ?? state.spotlight;
    const middleX = x + TANK / 2;
    const middleY = y + TANK / 2;
    const near = terrainAround(terrain, middleX, middleY, REACH + TANK / 2);
    return {
      me: me ? { ...me } : null,
      landing: me ? landingOf(me, terrain, near) : null,
      tanks: around(tankGrid, x, y).filter((tank) => tank.id !== viewer),
      shells: around(shellGrid, middleX, middleY).filter((shell) => ownerOf(shell) !== viewer),
      impacts: around(impactGrid, middleX, middleY).filter((impact) => ownerOf(impact) !== viewer),
      pickups: around(pickupGrid, x, y),
      terrain: near,
      spotlight: me ? null : state.spotlight,
      round,
      board,
      radar,
    };
  };
}
