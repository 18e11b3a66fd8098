import { Camera, Particles, vec, type Point } from "framepull";

export const SIZE = 256;
export const MIDDLE = { x: 128, y: 138 };
export const FULL_RING = 84;
export const RADIUS = 10;
/** The straw bales that lie round the ring. */
export const BALES = 16;
export const WINS_NEEDED = 3;
export const BOT_RANKS = ["Rookie", "Veteran", "Master"];

const CORNERS = [{ x: -1, y: 0 }, { x: 1, y: 0 }, { x: 0, y: -1 }, { x: 0, y: 1 }];

export interface Wrestler extends ReturnType<typeof startOf> {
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

/** How a wrestler begins each bout. */
export function startOf(corner: number, distance: number = 48) {
  const outwards = CORNERS[corner];
  return {
    ...vec.add(MIDDLE, vec.scale(outwards, distance)),
    speed: { x: 0, y: 0 },
    /** The direction in which they face, and would dash. */
    aim: vec.scale(outwards, -1),
    /** For how many ticks they have held the button. */
    charge: 0,
    /** Ticks until they can dash or squirt again. */
    dashIn: 0,
    /** Ticks until they have recovered from a hit. */
    dizzy: 0,
    /** Ticks since they fell into the water, or 0 while they stand. */
    outFor: 0,
    hasMoved: false,
    isReady: false,
  };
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
