// How a series goes: the lobby, then bouts until someone has enough wins. People may come and go at any time.
import { approach, clamp, palette, random } from "framepull";
import type { Player, Sound, UpdateContext } from "framepull";
import { BALES, BOT_RANKS, championOf, FULL_RING, MIDDLE, SIZE, standing, startOf } from "./state";
import { type State, type Wrestler } from "./state";
import { breakBale, collideAll, SAFE_TICKS, wrestle } from "./wrestling";

export const COUNTDOWN_TICKS = 120;
const RESULT_TICKS = 140;
/** The ring begins to sink this long into a bout, so that every bout ends. */
export const SINK_TICKS = 900;
/** The champion is on show for this long, so that a last dash asks for no rematch. */
export const CHEER_TICKS = 60;

const TRACKS = [
  {
    notes:
      "A4 . A4 C5 D5 - E5 . | G5 E5 D5 C5 D5 - . . | A4 . A4 C5 D5 - C5 A4 | G4 E4 G4 . A4 - . .",
    volume: 0.07,
  },
  { notes: "A2 . A2 A2 . A2 G2 . | C3 . C3 C3 . D3 E3 .", wave: "triangle", volume: 0.25 },
  { notes: "C2 . C7 C2 C2 . C6 C7", wave: "noise", volume: 0.1 },
];

export function join(state: State, { id, name, isBot }: Player): void {
  const before = state.departed.find((each) => each.id === id);
  state.departed = state.departed.filter((each) => each !== before);
  const corner = [before?.corner ?? 0, 0, 1, 2, 3].find((each) =>
    state.wrestlers.every(({ corner }) => corner !== each),
  )!;
  // Someone who comes during a bout starts in the water.
  const isLate = state.phase === "bout" || state.phase === "result";
  const start = isLate ? { ...startOf(corner, FULL_RING + 18), outFor: 1 } : startOf(corner);
  const [wins, hasFought] = [before?.wins ?? 0, before !== undefined];
  state.wrestlers.push({ id, name, isBot, corner, wins, hasFought, isAway: false, ...start });
}

export function leave(state: State, player: Player): void {
  const wrestler = state.wrestlers.find(({ id }) => id === player.id)!;
  state.wrestlers = state.wrestlers.filter((each) => each !== wrestler);
  if (wrestler.hasFought) state.departed.push(wrestler);
}

/** Whether a series has stopped halfway, because too few wrestlers were there. */
export function isInterrupted(state: State): boolean {
  const all = [...state.wrestlers, ...state.departed];
  return state.phase === "lobby" && all.some(({ wins }) => wins > 0) && !championOf(state);
}

/** Whether the next bout belongs to the interrupted series. Against new opponents alone, a new series begins. */
export function goesOn(state: State): boolean {
  const rivals = state.wrestlers.filter(({ hasFought, isAway }) => hasFought && !isAway);
  return isInterrupted(state) && rivals.length >= 2;
}

export function update(state: State, { players, sound }: UpdateContext): void {
  state.ticks++;
  aimCamera(state);
  state.sparks.update();
  for (const player of players) {
    const wrestler = state.wrestlers.find(({ id }) => id === player.id)!;
    wrestler.isAway = !player.connected;
    if (state.phase === "lobby") askIfReady(state, wrestler, player, sound);
    if (state.phase !== "countdown") wrestle(state, wrestler, player.input, sound);
  }
  collideAll(state, sound);

  const present = state.wrestlers.filter(({ isAway }) => !isAway);
  if (state.phase === "lobby") {
    if (championOf(state)) throwConfetti(state);
    if (present.length < 2 || !present.every(({ isReady }) => isReady)) return;
    if (!goesOn(state)) newSeries(state);
    lineUp(state, "countdown");
  } else if (state.phase === "result") {
    const isOver = present.length < 2 || championOf(state);
    if (state.ticks > RESULT_TICKS) lineUp(state, isOver ? "lobby" : "countdown");
  } else if (present.length < 2) {
    // Nobody wins a star against an empty seat. The series waits in the lobby instead.
    lineUp(state, "lobby");
    sound.stopMusic();
  } else if (state.phase === "countdown") {
    if (state.ticks % 40 === 1) sound.tone({ pitch: state.ticks > COUNTDOWN_TICKS ? "A5" : "A4" });
    if (state.ticks > COUNTDOWN_TICKS) Object.assign(state, { phase: "bout", ticks: 0 });
  } else updateBout(state, sound);
}

function updateBout(state: State, sound: Sound): void {
  const left = standing(state);
  // People who are out should not have to watch bots for long.
  if (left.every(({ isBot }) => isBot)) state.ticks = Math.max(state.ticks, SINK_TICKS - 60);
  // Bales also rot by themselves, and sooner in each round.
  const rots = state.ticks > SAFE_TICKS && random.chance(state.round / 400);
  if (rots) breakBale(state, random.int(0, BALES - 1), sound);
  const sinking = state.ticks - SINK_TICKS;
  if (sinking >= 0 && sinking < 4 * BALES) breakBale(state, sinking >> 2, sound);
  state.ring = clamp(FULL_RING - sinking / 12, 0, FULL_RING);
  sound.music({ tempo: sinking > 0 ? 190 : 132 + 6 * state.round, tracks: TRACKS });
  if (left.length > 1) return;

  const [winner] = left;
  if (winner) winner.wins++;
  Object.assign(state, { phase: "result", ticks: 0, winner: winner?.id ?? 0 });
  sound.stopMusic();
  sound.play(championOf(state) ? "win" : "coin");
  if (championOf(state) && state.wrestlers.some(({ isBot }) => isBot))
    state.botRank = clamp(state.botRank + (winner.isBot ? -1 : 1), 0, BOT_RANKS.length - 1);
}

/** The camera closes in on the winner of a bout, and otherwise shows the whole ring. */
function aimCamera({ camera, phase, ticks, wrestlers, winner }: State): void {
  const star = wrestlers.find(({ id }) => id === winner && phase === "result" && ticks > 35);
  camera.zoom = approach(camera.zoom, star ? 2 : 1, 0.1);
  camera.follow(star ?? MIDDLE, { pull: 0.3, bounds: { x: 0, y: 0, width: SIZE, height: SIZE } });
}

function askIfReady(state: State, wrestler: Wrestler, { input }: Player, sound: Sound): void {
  if (wrestler.isReady || (championOf(state) && state.ticks < CHEER_TICKS)) return;
  wrestler.isReady = input.pressed("dash") || input.pressed("start") || input.pressed("MouseLeft");
  if (wrestler.isReady) sound.play("blip");
}

function throwConfetti({ sparks, ticks }: State): void {
  const colors = [palette.pink, palette.yellow, palette.cyan, palette.white];
  const sky = { x: 0, y: 0, width: SIZE, height: 1 };
  if (ticks % 8 === 0 && ticks < 300)
    sparks.emit(sky, { count: 8, vy: 1.2, speed: [0, 0.5], life: 180, size: 3, colors });
}

function newSeries(state: State): void {
  [state.departed, state.round] = [[], 0];
  for (const wrestler of state.wrestlers) Object.assign(wrestler, { wins: 0, hasFought: false });
}

function lineUp(state: State, phase: "lobby" | "countdown"): void {
  Object.assign(state, { phase, ticks: 0, ring: FULL_RING, squirts: [] });
  state.bales.fill(true);
  for (const wrestler of state.wrestlers) Object.assign(wrestler, startOf(wrestler.corner));
  if (phase === "lobby") return;
  for (const wrestler of state.wrestlers) wrestler.hasFought ||= !wrestler.isAway;
  state.round++;
}
