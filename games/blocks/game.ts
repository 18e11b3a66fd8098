import { defineGame, wrap, type DrawContext, type UpdateContext } from "framepull";
import { readMoves, type AutoShift } from "./controls";
import { drawGameOver, drawPaused, drawTitle } from "./draw-menus";
import { drawBlocks, drawSides, drawWell } from "./draw-round";
import { addEffect, drawEffects, noEffects, updateEffects, type Effects } from "./effects";
import { drawBackdrop } from "./look";
import { playSound, tune } from "./music";
import { newRound, step, type Round } from "./rules";
import { inDanger } from "./well";

const HIGH_SCORE = "highScore";
const MAX_START_LEVEL = 15;
/** The stack turns to stone for this long, so a last frantic key press starts no new round. */
const ENDING_TICKS = 50;
const CONFIRM_KEYS = ["start", "fire", "PadA", "MouseLeft"] as const;

interface State {
  scene: "title" | "playing" | "paused" | "over";
  sceneTicks: number;
  startLevel: number;
  round: Round;
  effects: Effects;
  autoShift: AutoShift;
  /** Whether this round has raised the record. The record itself is in the saved data alone. */
  raisedRecord: boolean;
}

/** The record may have risen further since, in another window or before a rewind. */
function holdsRecord({ raisedRecord, round }: State, saved: DrawContext["saved"]): boolean {
  return raisedRecord && round.score === saved.get(HIGH_SCORE, 0);
}

function enter(state: State, scene: State["scene"], { sound }: UpdateContext): void {
  state.scene = scene;
  state.sceneTicks = 0;
  if (scene === "playing") sound.music(tune(state.round.level, inDanger(state.round.well)));
  else sound.stopMusic();
}

function begin(state: State, context: UpdateContext): void {
  state.round = newRound(state.startLevel);
  state.effects = noEffects();
  state.raisedRecord = false;
  enter(state, "playing", context);
}

function play(state: State, context: UpdateContext): void {
  const { round, effects } = state;
  updateEffects(effects);
  for (const happening of step(round, readMoves(context.input, state.autoShift))) {
    playSound(context.sound, happening);
    addEffect(effects, happening, round);
    if (happening.type === "over") enter(state, "over", context);
    if (happening.type === "lock") context.sound.music(tune(round.level, inDanger(round.well)));
  }
  // A record is saved as it grows, because the tab may close at any time.
  if (round.score > 0 && context.saved.keepBest(HIGH_SCORE, round.score)) state.raisedRecord = true;
}

export default defineGame({
  title: "Blocks",
  description: "Stack the falling blocks and clear lines.",
  controls:
    "{left} {right}: move · {a} {b}: rotate · {down} {fire}: drop · {x}: hold · {start}: pause",
  touchPad: ["left", "right", "up", "down", "a", "b", "fire", "x", "start", "select"],

  init: (): State => ({
    scene: "title",
    sceneTicks: 0,
    startLevel: 1,
    round: newRound(1),
    effects: noEffects(),
    autoShift: { direction: 0, ticks: 0 },
    raisedRecord: false,
  }),

  update(state, context) {
    const { input, sound, saved } = context;
    const confirmed = CONFIRM_KEYS.some((key) => input.pressed(key));
    state.sceneTicks++;
    switch (state.scene) {
      case "title": {
        const change = Number(input.repeat("right")) - Number(input.repeat("left"));
        state.startLevel = wrap(state.startLevel + change, 1, MAX_START_LEVEL + 1);
        if (change) sound.play("blip");
        if (confirmed) begin(state, context);
        break;
      }
      case "playing":
        if (input.pressed("start")) enter(state, "paused", context);
        else play(state, context);
        break;
      case "paused":
        if (confirmed) enter(state, "playing", context);
        else if (input.pressed("select")) enter(state, "over", context);
        break;
      case "over":
        updateEffects(state.effects);
        if (state.sceneTicks < ENDING_TICKS) break;
        if (state.sceneTicks === ENDING_TICKS && holdsRecord(state, saved)) sound.play("win");
        if (confirmed) begin(state, context);
        else if (input.pressed("select")) enter(state, "title", context);
    }
  },

  draw(state, screen, context) {
    const { tick, saved } = context;
    const { scene, sceneTicks, startLevel, round, effects } = state;
    const best = saved.get(HIGH_SCORE, 0);
    drawBackdrop(screen, scene === "title" ? startLevel : round.level, tick);
    if (scene === "title") return drawTitle(screen, startLevel, best, sceneTicks, context);

    drawSides(screen, round, best, scene !== "paused");
    screen.setCamera(0, -effects.bump);
    drawWell(screen, round, scene === "playing" ? tick : 0);
    if (scene === "paused") return drawPaused(screen, sceneTicks, context);

    drawBlocks(screen, round, effects, scene === "over" ? sceneTicks / 2 : 0);
    drawEffects(screen, effects, round.level);
    if (scene === "over" && sceneTicks >= ENDING_TICKS) {
      drawGameOver(screen, round, holdsRecord(state, saved), sceneTicks, context);
    }
  },
});
