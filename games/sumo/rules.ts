import {
  distance,
  random,
  type BotContext,
  type Key,
  type Player,
  type Sound,
  type UpdateContext,
} from "framepull";

export const SIZE = 256;
export const MIDDLE = { x: 128, y: 140 };
export const RADIUS = 9;
export const WINS_NEEDED = 3;
export const COUNTDOWN_TICKS = 120;
export const DASH_WAIT = 70;
export const DASH_TICKS = 12;
const FULL_RING = 100;
const RESULT_TICKS = 120;
const PUSH = 0.1;
const FRICTION = 0.95;
const DASH_SPEED = 3.4;
/** Above 1, wrestlers part faster than they met, which makes a good hit tell. */
const BOUNCE = 1.25;

export interface Wrestler {
  id: number;
  name: string;
  /** From 0 to 3. It decides their colour and where they start. */
  corner: number;
  x: number;
  y: number;
  dx: number;
  dy: number;
  /** The direction in which they face, and would dash. */
  aim: { x: number; y: number };
  /** Ticks until they can dash again. */
  dashIn: number;
  /** Ticks since they fell off, or 0 while they stand. Someone who joins during a bout waits outside. */
  outFor: number;
  wins: number;
  /** Whether they have been in a bout of this series. */
  hasFought: boolean;
  isReady: boolean;
  /** Their connection is down. They keep their seat for a while, but nobody waits for them. */
  isAway: boolean;
}

export interface State {
  phase: "lobby" | "countdown" | "bout" | "result";
  /** How many ticks the phase has lasted. */
  ticks: number;
  ring: number;
  wrestlers: Wrestler[];
  /** Those who have left during this series. Each gets their wins back if they return. */
  departed: Wrestler[];
  /** The id of whoever won the last bout. It is 0 after a draw. */
  winner: number;
  /** Where two met hard, and how many ticks ago. */
  hits: { x: number; y: number; age: number }[];
}

export function newState(): State {
  return {
    phase: "lobby",
    ticks: 0,
    ring: FULL_RING,
    wrestlers: [],
    departed: [],
    winner: 0,
    hits: [],
  };
}

export function join(state: State, { id, name }: Player): void {
  const before = state.departed.find((each) => each.id === id);
  state.departed = state.departed.filter((each) => each !== before);
  const corner = [before?.corner ?? 0, 0, 1, 2, 3].find((each) =>
    state.wrestlers.every(({ corner }) => corner !== each),
  )!;
  const outFor = state.phase === "lobby" ? 0 : 999;
  state.wrestlers.push({
    id,
    name,
    corner,
    ...startOf(corner),
    outFor,
    wins: before?.wins ?? 0,
    hasFought: before !== undefined,
    isReady: false,
    isAway: false,
  });
}

export function leave(state: State, player: Player): void {
  const wrestler = state.wrestlers.find(({ id }) => id === player.id)!;
  state.wrestlers = state.wrestlers.filter((each) => each !== wrestler);
  if (wrestler.hasFought) state.departed.push(wrestler);
}

function hasChampion({ wrestlers, departed }: State): boolean {
  return [...wrestlers, ...departed].some(({ wins }) => wins === WINS_NEEDED);
}

/** Whether a series has stopped halfway, because too few wrestlers were there. */
export function isInterrupted(state: State): boolean {
  const all = [...state.wrestlers, ...state.departed];
  return state.phase === "lobby" && all.some(({ wins }) => wins > 0) && !hasChampion(state);
}

/** Whether the next bout belongs to the interrupted series. Against new opponents alone, a new series begins. */
export function goesOn(state: State): boolean {
  const rivals = state.wrestlers.filter(({ hasFought, isAway }) => hasFought && !isAway);
  return isInterrupted(state) && rivals.length >= 2;
}

export function update(state: State, { players, sound }: UpdateContext): void {
  const { wrestlers } = state;
  state.ticks++;
  state.hits = state.hits.filter((hit) => ++hit.age < 10);
  for (const player of players) {
    const wrestler = wrestlers.find(({ id }) => id === player.id)!;
    wrestler.isAway = !player.connected;
    if (state.phase === "lobby") askIfReady(wrestler, player, sound);
    if (state.phase !== "countdown") move(wrestler, player, state, sound);
  }
  const present = wrestlers.filter(({ isAway }) => !isAway);
  const standing = wrestlers.filter(({ outFor }) => outFor === 0);
  standing.forEach((one, at) =>
    standing.slice(0, at).forEach((other) => collide(one, other, state, sound)),
  );

  // Nobody wins a star against an empty seat. The series waits in the lobby instead.
  if (present.length < 2 && (state.phase === "countdown" || state.phase === "bout"))
    return lineUp(state, "lobby");

  switch (state.phase) {
    case "lobby":
      if (present.length < 2 || !present.every(({ isReady }) => isReady)) break;
      if (!goesOn(state)) newSeries(state);
      return lineUp(state, "countdown");
    case "countdown":
      if (state.ticks % 40 === 1)
        sound.tone({ pitch: state.ticks > COUNTDOWN_TICKS ? "A5" : "A4" });
      if (state.ticks > COUNTDOWN_TICKS) Object.assign(state, { phase: "bout", ticks: 0 });
      break;
    case "bout":
      state.ring = Math.max(0, FULL_RING - Math.max(0, state.ticks - 240) / 15);
      if (standing.length > 1) break;
      if (standing[0]) standing[0].wins++;
      Object.assign(state, { phase: "result", ticks: 0, winner: standing[0]?.id ?? 0 });
      return sound.play(standing[0]?.wins === WINS_NEEDED ? "win" : "coin");
    case "result": {
      const isOver = present.length < 2 || hasChampion(state);
      if (state.ticks > RESULT_TICKS) lineUp(state, isOver ? "lobby" : "countdown");
    }
  }
}

/** A bot goes for whoever is nearest, backs away from the edge, and makes up its mind only a few times a second. */
export function bot(state: State, { id }: Player, { tick, memory }: BotContext): Key[] {
  const me = state.wrestlers.find((each) => each.id === id)!;
  if (state.phase === "lobby") return !me.isReady && tick % 30 === id % 30 ? ["fire"] : [];
  if (state.phase !== "bout") return [];
  if (memory.keys && !random.chance(0.15)) return memory.keys as Key[];
  const [rival] = state.wrestlers
    .filter((each) => each !== me && each.outFor === 0)
    .sort((a, b) => distance(a, me) - distance(b, me));
  const isSafe = distance(me, MIDDLE) < state.ring - 22;
  const goal = isSafe && rival ? rival : MIDDLE;
  const keys: Key[] = [];
  if (Math.abs(goal.x - me.x) > 6) keys.push(goal.x < me.x ? "left" : "right");
  if (Math.abs(goal.y - me.y) > 6) keys.push(goal.y < me.y ? "up" : "down");
  if (goal === rival && distance(me, rival) < 40 && random.chance(0.3)) keys.push("fire");
  return (memory.keys = keys);
}

function startOf(corner: number): Pick<Wrestler, "x" | "y" | "dx" | "dy" | "aim" | "dashIn"> {
  const [x, y] = [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ][corner];
  return {
    x: MIDDLE.x + 60 * x,
    y: MIDDLE.y + 60 * y,
    dx: 0,
    dy: 0,
    aim: { x: -x, y: -y },
    dashIn: 0,
  };
}

function newSeries(state: State): void {
  state.departed = [];
  for (const wrestler of state.wrestlers) Object.assign(wrestler, { wins: 0, hasFought: false });
}

function lineUp(state: State, phase: "lobby" | "countdown"): void {
  Object.assign(state, { phase, ticks: 0, ring: FULL_RING });
  for (const wrestler of state.wrestlers) {
    Object.assign(wrestler, startOf(wrestler.corner), { outFor: 0, isReady: false });
    if (phase === "countdown" && !wrestler.isAway) wrestler.hasFought = true;
  }
}

function askIfReady(wrestler: Wrestler, { input }: Player, sound: Sound): void {
  if (!input.pressed("fire") && !input.pressed("PadA")) return;
  wrestler.isReady = !wrestler.isReady;
  sound.play("blip");
}

function move(wrestler: Wrestler, { input }: Player, state: State, sound: Sound): void {
  if (wrestler.outFor > 0) {
    // In the lobby, a fall costs nothing.
    if (++wrestler.outFor > 40 && state.phase === "lobby")
      Object.assign(wrestler, startOf(wrestler.corner), { outFor: 0 });
  } else {
    const [x, y] = [input.axis("left", "right"), input.axis("up", "down")];
    const length = Math.hypot(x, y);
    if (length > 0) wrestler.aim = { x: x / length, y: y / length };
    const dashes =
      state.phase === "bout" &&
      wrestler.dashIn === 0 &&
      (input.pressed("fire") || input.pressed("PadA"));
    const push = dashes ? DASH_SPEED : Math.sign(length) * PUSH;
    wrestler.dx += wrestler.aim.x * push;
    wrestler.dy += wrestler.aim.y * push;
    wrestler.dashIn = dashes ? DASH_WAIT : Math.max(0, wrestler.dashIn - 1);
    if (dashes) sound.play("jump", { volume: 0.4 });
    if (distance(wrestler, MIDDLE) > state.ring && state.phase !== "result") {
      wrestler.outFor = 1;
      sound.tone({ pitch: "A4", slideTo: "A2", duration: 0.4, wave: "triangle" });
    }
  }
  wrestler.x += wrestler.dx *= FRICTION;
  wrestler.y += wrestler.dy *= FRICTION;
}

function collide(one: Wrestler, other: Wrestler, state: State, sound: Sound): void {
  const gap = distance(one, other);
  if (gap >= 2 * RADIUS || gap === 0) return;
  const [x, y] = [(other.x - one.x) / gap, (other.y - one.y) / gap];
  const closing = Math.max(0, (one.dx - other.dx) * x + (one.dy - other.dy) * y);
  for (const [wrestler, side] of [
    [one, -1],
    [other, 1],
  ] as const) {
    wrestler.x += side * x * (RADIUS - gap / 2);
    wrestler.y += side * y * (RADIUS - gap / 2);
    wrestler.dx += (side * x * closing * (1 + BOUNCE)) / 2;
    wrestler.dy += (side * y * closing * (1 + BOUNCE)) / 2;
  }
  if (closing < 1) return;
  state.hits.push({ x: one.x + x * RADIUS, y: one.y + y * RADIUS, age: 0 });
  sound.play("hit", { volume: closing / 6 });
}
