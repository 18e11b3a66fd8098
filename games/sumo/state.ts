import { Camera, Particles, vec, type Point } from "framepull";

export const SIZE = 256;
export const MIDDLE = { x: 128, y: 138 };
export const FULL_RING = 84;
export const RADIUS = 10;
/** The straw bales that lie round the ring. */
export const BALES = 16;
export const WINS_NEEDED = 3;
export const BOT_RANKS = ["Rookie", "Veteran", "Master"];

const CORNERS = [
  { x: -1, y: 0 },
  { x: 1, y: 0 },
  { x: 0, y: -1 },
  { x: 0, y: 1 },
];

/** The part of a wrestler that begins anew with each bout. */
interface Body extends Point {
  speed: Point;
  /** The direction in which they face, and would dash. */
  aim: Point;
  /** For how many ticks they have held the button. */
  charge: number;
  /** Ticks until they can dash or squirt again. */
  dashIn: number;
  /** Ticks until they have recovered from a hit. */
  dizzy: number;
  /** Ticks since they fell into the water, or 0 while they stand. */
  outFor: number;
  hasMoved: boolean;
  isReady: boolean;
}

export interface Wrestler extends Body {
  id: number;
  name: string;
  isBot: boolean;
  /** From 0 to 3. It decides their animal and where they start. */
  corner: number;
  wins: number;
  /** Whether they have been in a bout of this series. */
  hasFought: boolean;
  /** Their connection is down. They keep their seat for a while, but nobody waits for them. */
  isAway: boolean;
}

export interface State {
  phase: "lobby" | "countdown" | "bout" | "result";
  /** How many ticks the phase has lasted. */
  ticks: number;
  /** The number of the bout in its series, from 1. */
  round: number;
  /** The ring's radius. */
  ring: number;
  /** Whether each bale is still there, clockwise from the right. */
  bales: boolean[];
  wrestlers: Wrestler[];
  /** Those who have left during this series. Each gets their wins back if they return. */
  departed: Wrestler[];
  /** The id of whoever won the last bout. It is 0 after a draw. */
  winner: number;
  /** The water that swimmers have squirted. */
  squirts: (Point & { speed: Point; age: number })[];
  /** An index into BOT_RANKS. It rises when a person wins a series, and falls when a bot does. */
  botRank: number;
  camera: Camera;
  sparks: Particles;
}

export function newState(): State {
  return {
    phase: "lobby",
    ticks: 0,
    round: 0,
    ring: FULL_RING,
    bales: Array(BALES).fill(true),
    wrestlers: [],
    departed: [],
    winner: 0,
    squirts: [],
    botRank: 0,
    camera: new Camera(SIZE, SIZE),
    sparks: new Particles(),
  };
}

export function startOf(corner: number, distance: number = 48): Body {
  const place = vec.add(MIDDLE, vec.scale(CORNERS[corner], distance));
  const [speed, aim] = [{ x: 0, y: 0 }, vec.scale(CORNERS[corner], -1)];
  const counts = { charge: 0, dashIn: 0, dizzy: 0, outFor: 0 };
  return { ...place, speed, aim, ...counts, hasMoved: false, isReady: false };
}

export const standing = (state: State): Wrestler[] =>
  state.wrestlers.filter(({ outFor }) => outFor === 0);

/** For six seconds, someone who has not touched a key yet is hard to move, and bots leave them alone. */
export const isHesitating = ({ phase, ticks }: State, { hasMoved }: Wrestler): boolean =>
  phase === "bout" && ticks < 360 && !hasMoved;

export const championOf = ({ wrestlers, departed }: State): Wrestler | undefined =>
  [...wrestlers, ...departed].find(({ wins }) => wins === WINS_NEEDED);

/** The index of the bale that lies in a point's direction from the middle. */
export const baleAt = (point: Point): number =>
  Math.round((vec.angle(vec.sub(point, MIDDLE)) / (2 * Math.PI) + 1) * BALES) % BALES;
