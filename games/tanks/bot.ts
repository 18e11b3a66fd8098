import { random, type BotContext, type Key, type Player, type Point } from "framepull";
import { findRoute } from "./route";
import { wallAt } from "./shells";
import type { State } from "./state";
import { ARROWS, DX, DY, FACINGS, gap, isSafe, SECOND, SIGHT, TANK } from "./tank";
import type { Facing, Shell, Tank } from "./tank";
import { hasRoom, isHidden, QUARTER, STEEL, TILE, tileAt, WHOLE, type Terrain } from "./terrain";

/** A bot looks round this often. It is slow to see things, like a person. */
const LOOK_TICKS = 10;
const PLAN_TICKS = 50;
const STUCK_TICKS = 45;
/** How many steps of a route a bot keeps. It plans again before they run out. */
const ROUTE_STEPS = 7;

interface Mind {
  /** Ticks between lining up with a tank and firing. */
  reaction: number;
  /** The chance of dodging a shell that it has seen. */
  caution: number;
  /** How far it goes for a pick-up, in pixels. */
  greed: number;
  /** The share of its time that it spends hunting. For the rest it roams. */
  zeal: number;
  /** Where it is roaming to, or null while it hunts. */
  outing: Point | null;
  moodUntil: number;
  prey: number;
  aimedFor: number;
  route: Point[];
  planAt: number;
  /** A dodge or a way out of a jam, which overrides all else until `swerveUntil`. */
  swerve: Facing;
  swerveUntil: number;
  lastShell: number;
  lastPlace: number;
  stillFor: number;
}

function newMind(): Mind {
  return {
    reaction: random.int(16, 32),
    caution: random.range(0.25, 0.7),
    greed: random.int(4, 9) * TILE,
    zeal: random.range(0.35, 0.7),
    outing: null,
    moodUntil: 0,
    prey: 0,
    aimedFor: 0,
    route: [],
    planAt: 0,
    swerve: 0,
    swerveUntil: 0,
    lastShell: 0,
    lastPlace: 0,
    stillFor: 0,
  };
}

export function bot(state: State, { id }: Player, { tick, memory }: BotContext): Key[] {
  const mind = (memory.mind ??= newMind()) as Mind;
  const me = state.tanks.get(id)!;
  if (me.wreckedAt || state.round.isOver) {
    mind.planAt = mind.prey = 0;
    mind.route = [];
    return [];
  }
  if ((tick + id) % LOOK_TICKS === 0) lookRound(state, me, mind);

  const place = me.y * 65536 + me.x;
  mind.stillFor = place === mind.lastPlace ? mind.stillFor + 1 : 0;
  mind.lastPlace = place;
  if (mind.stillFor > STUCK_TICKS) swerve(state.terrain, me, mind, FACINGS, random.int(12, 30));
  if (me.clock < mind.swerveUntil) return [ARROWS[mind.swerve]];

  const prey = state.tanks.get(mind.prey);
  const aim = prey && !prey.wreckedAt ? lineOfFire(state.terrain, me, prey) : undefined;
  mind.aimedFor = aim === undefined ? Math.max(mind.aimedFor - 1, 0) : mind.aimedFor + 1;
  if (aim === undefined || mind.aimedFor < mind.reaction / 3)
    return follow(state.terrain, me, mind);
  if (me.facing !== aim || mind.aimedFor < mind.reaction) return [ARROWS[aim]];
  mind.aimedFor = mind.planAt = 0;
  return [ARROWS[aim], "fire"];
}

/** Picks the nearest tank that a player could know of, heeds shells, and plans if it is time. */
function lookRound(state: State, me: Tank, mind: Mind): void {
  const obstacles: Tank[] = [];
  let prey: Tank | undefined;
  let nearest = Infinity;
  for (const other of state.tanks.values()) {
    if (other === me) continue;
    const distance = gap(me, other);
    if (other.shell && distance < SIGHT) heed(state.terrain, me, mind, other.shell);
    if (other.wreckedAt || (distance >= nearest && distance > SIGHT / 2)) continue;
    if (isHidden(state.terrain, other)) continue;
    if (isSafe(other)) {
      if (distance < SIGHT / 2) obstacles.push(other);
    } else if (distance < nearest) [prey, nearest] = [other, distance];
  }
  mind.prey = prey?.id ?? 0;
  if (me.clock < mind.planAt && mind.route.length > 0) return;

  const prize = state.pickups.find((pickup) => gap(me, pickup) < Math.min(mind.greed, 2 * nearest));
  // A route that has run out early leads nowhere, so the bot thinks of something else.
  if (me.clock >= mind.moodUntil || (mind.route.length === 0 && mind.stillFor > 0)) {
    changeMood(state.terrain, me, mind, prey !== undefined && mind.stillFor === 0);
  }
  const goal = prize ?? mind.outing ?? prey ?? me;
  const route = findRoute(state.terrain, me, goal, obstacles).slice(-ROUTE_STEPS);
  // Going back to the middle of its own tile would only make it twitch.
  const next = route.at(-2);
  if (next && Math.min(Math.abs(next.x - me.x), Math.abs(next.y - me.y)) < 4) route.pop();
  mind.route = route;
  mind.planAt = me.clock + PLAN_TICKS;
}

function changeMood({ size }: Terrain, me: Tank, mind: Mind, mayHunt: boolean): void {
  const [x, y] = [me.x, me.y].map((from) =>
    random.range(Math.max(from - SIGHT, 0), Math.min(from + SIGHT, size * TILE)),
  );
  mind.outing = mayHunt && random.chance(mind.zeal) ? null : { x, y };
  mind.moodUntil = me.clock + random.int(2, 4) * SECOND;
}

function heed(terrain: Terrain, me: Tank, mind: Mind, shell: Shell): void {
  if (shell.id === mind.lastShell || isSafe(me)) return;
  const x = me.x + TANK / 2 - shell.x;
  const y = me.y + TANK / 2 - shell.y;
  const ahead = x * DX[shell.facing] + y * DY[shell.facing];
  if (ahead < 0 || ahead > SIGHT / 2 || Math.abs(shell.facing & 1 ? y : x) > TANK * 0.7) return;
  mind.lastShell = shell.id;
  if (random.chance(mind.caution))
    swerve(terrain, me, mind, shell.facing & 1 ? [0, 2] : [1, 3], 12);
}

function swerve(
  terrain: Terrain,
  me: Tank,
  mind: Mind,
  ways: readonly Facing[],
  ticks: number,
): void {
  const open = ways.filter((way) => hasRoom(terrain, me.x + DX[way] * 6, me.y + DY[way] * 6));
  mind.swerve = random.pick(open.length > 0 ? open : ways);
  mind.swerveUntil = me.clock + ticks;
  mind.stillFor = mind.planAt = 0;
}

function towards(from: Point, to: Point): Facing {
  if (Math.abs(to.x - from.x) > Math.abs(to.y - from.y)) return to.x > from.x ? 1 : 3;
  return to.y > from.y ? 2 : 0;
}

/** The way to fire at a tank that is in sight and roughly in line, with no steel between. */
function lineOfFire(terrain: Terrain, me: Tank, prey: Tank): Facing | undefined {
  const distance = gap(me, prey);
  const aside = Math.min(Math.abs(prey.x - me.x), Math.abs(prey.y - me.y));
  if (distance > SIGHT / 2 || aside > TANK * 0.75) return undefined;
  const facing = towards(me, prey);
  for (let flown = QUARTER; flown < distance - QUARTER; flown += QUARTER) {
    const x = me.x + TANK / 2 + DX[facing] * flown;
    const y = me.y + TANK / 2 + DY[facing] * flown;
    if (wallAt(terrain, x, y, facing) === STEEL) return undefined;
  }
  return facing;
}

/** Drives along the route, and shoots the brick that stands on it. */
function follow(terrain: Terrain, me: Tank, { route }: Mind): Key[] {
  while (route.length > 0 && gap(me, route.at(-1)!) < 3) route.pop();
  const next = route.at(-1);
  if (!next) return [];
  // It finishes one axis before it turns to the other, since a zigzag gets nowhere.
  const ahead = (next.x - me.x) * DX[me.facing] + (next.y - me.y) * DY[me.facing];
  const facing = ahead >= 3 ? me.facing : towards(me, next);
  const isWalled = tileAt(terrain, next.x / TILE, next.y / TILE) & WHOLE;
  return isWalled && me.facing === facing ? [ARROWS[facing], "fire"] : [ARROWS[facing]];
}
