import { schema, type Player, type Sound, type ValueOf } from "framepull";
import { newMap } from "./map";
import { playCountdown, playResult, playStart } from "./sounds";
import { spawn } from "./spawning";
import { rank } from "./standings";
import type { State } from "./state";
import { SECOND, type Tank } from "./tank";

export const ROUND_TICKS = 150 * SECOND;
/** The next round starts this long after the last, whether or not everyone is ready. */
export const BREAK_TICKS = 12 * SECOND;
/** So that a last frantic shot does not count as asking for a rematch. */
export const QUIET_TICKS = 1.5 * SECOND;
/** A player who goes on firing after the round must also stop for this long before the key asks for a rematch. */
export const CEASEFIRE_TICKS = SECOND;

const { int, bool, text } = schema;
export const ROUND = schema.frozen(
  schema.record({
    number: int,
    endsAt: int,
    /** Whether the clock stands still until enough players are there and ready. */
    isWaiting: bool,
    isOver: bool,
    /** Null for a draw. */
    winner: schema.optional(schema.record({ id: int, name: text })),
  }),
);
export type Round = ValueOf<typeof ROUND>;

export function newRound(number: number, clock: number): Round {
  return { number, endsAt: clock + ROUND_TICKS, isWaiting: false, isOver: false, winner: null };
}

/** Whether the match has people, and each of them still has the controls on show. Bots then hold their fire. */
export function isEveryoneReading({ tanks }: State, players: readonly Player[]): boolean {
  const isPerson = ({ isBot }: Player): boolean => !isBot;
  return players.some(isPerson) && players.every(({ id, isBot }) => isBot || tanks.get(id)!.isNew);
}

/**
 * The clock waits until two can fight, so that nobody's round runs out behind the controls and the first
 * guest gets a whole one. It does not wait for more than two, or one idle guest would hold up everyone.
 */
function mustWait(state: State, players: readonly Player[]): boolean {
  if (state.round.isOver) return players.length === 0;
  let ready = 0;
  for (const { isNew } of state.tanks.values()) if (!isNew && ++ready === 2) break;
  return ready < 2 || isEveryoneReading(state, players);
}

/** Ends the round when its time is up, and starts the next after the break. */
export function updateRound(state: State, players: readonly Player[], sound: Sound): void {
  const isWaiting = mustWait(state, players);
  if (isWaiting !== state.round.isWaiting) state.round = { ...state.round, isWaiting };
  const { round, clock } = state;
  const left = round.endsAt - clock;
  if (isWaiting) {
    state.round = { ...round, endsAt: round.endsAt + 1 };
  } else if (round.isOver) {
    if (-left >= BREAK_TICKS || allWantRematch(state, players)) {
      startRound(state);
      playStart(sound);
    }
  } else if (left <= 0) {
    endRound(state);
    playResult(sound, state.round.winner?.id);
  } else if (left <= 5 * SECOND && left % SECOND === 0) {
    playCountdown(sound);
  }
}

const REMATCH_KEYS = ["fire", "a", "start", "MouseLeft"] as const;

/** Whether the result has been on show for long enough, and the player has stopped firing. */
export function isOfferedRematch({ ceasefireEndsAt }: Tank, round: Round, clock: number): boolean {
  return clock >= Math.max(round.endsAt + QUIET_TICKS, ceasefireEndsAt);
}

function allWantRematch({ tanks, round, clock }: State, players: readonly Player[]): boolean {
  for (const { id, input, connected } of players) {
    const tank = tanks.get(id)!;
    if (isOfferedRematch(tank, round, clock)) {
      tank.wantsRematch ||= REMATCH_KEYS.some((key) => input.pressed(key));
    } else if (input.down("fire") || input.down("a") || !connected) {
      // A key that is held through a lost connection comes back as a new press.
      tank.ceasefireEndsAt = clock + CEASEFIRE_TICKS;
    }
  }
  const people = players.filter(({ isBot, connected }) => connected && !isBot);
  return people.length > 0 && people.every(({ id }) => tanks.get(id)!.wantsRematch);
}

function endRound(state: State): void {
  rank(state);
  const [first, second] = state.board.top;
  const winner = first.score === second?.score ? null : { id: first.id, name: first.name };
  if (winner) state.tanks.get(winner.id)!.wins++;
  for (const tank of state.tanks.values()) tank.shell = null;
  state.round = { ...state.round, isOver: true, winner };
  rank(state);
}

function startRound(state: State): void {
  state.round = newRound(state.round.number + 1, state.clock);
  state.terrain = newMap(state.terrain.size);
  state.pickups = [];
  const placed: Tank[] = [];
  for (const tank of state.tanks.values()) {
    tank.score = 0;
    tank.wantsRematch = false;
    tank.impacts = [];
    spawn(tank, state, placed);
    placed.push(tank);
  }
  for (const record of state.departed.values()) record[0] = 0;
  rank(state);
}
