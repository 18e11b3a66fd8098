import { defineGame, Menu, wrap, type DrawContext, type UpdateContext } from "framepull";
import { readMoves, type AutoShift } from "./controls";
import { drawGameOver, drawPaused, drawTitle, LAYOUTS, type Page } from "./draw-menus";
import { drawBlocks, drawSides, drawWell } from "./draw-round";
import { addEffect, drawEffects, noEffects, updateEffects, type Effects } from "./effects";
import { drawBackdrop } from "./look";
import { playSound, tune } from "./music";
import { newRound, step, type Round } from "./rules";
import { inDanger } from "./well";

const HIGH_SCORE = "highScore";
const START_LEVELS = Array.from({ length: 15 }, (_, index) => index + 1);
/** The stack turns to stone for this long, so a last frantic key press starts no new round. */
const ENDING_TICKS = 50;

interface State {
  scene: "title" | "playing" | "paused" | "over";
  sceneTicks: number;
  menu: Menu<Page>;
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
  state.menu.close();
  if (scene === "title" || scene === "paused") state.menu.open(scene);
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

/** draw-menus.ts draws these lines, in the places that `layout` gives them. */
function updateMenu(state: State, context: UpdateContext): void {
  const { menu } = state;
  menu.layout(LAYOUTS[menu.page!]);
  if (menu.page === "title") {
    if (menu.button("Play")) begin(state, context);
    const level = menu.choice("Level", state.startLevel, START_LEVELS);
    // Left and right choose the level from the Play line too.
    const step = Number(context.input.repeat("right")) - Number(context.input.repeat("left"));
    const isOnPlay = menu.lines[0]?.isSelected;
    state.startLevel = isOnPlay ? wrap(level + step, 1, START_LEVELS.length + 1) : level;
  } else if (menu.page === "paused") {
    if (menu.back("Go on")) enter(state, "playing", context);
    if (menu.button("Give up")) enter(state, "over", context);
  } else {
    updateEffects(state.effects);
    if (menu.button("Play again")) begin(state, context);
    if (menu.button("Title")) enter(state, "title", context);
  }
}

export default defineGame({
  title: "Blocks",
  description: "Stack the falling blocks and clear lines.",
  // These are new names for built-in actions, so they keep the keys that a player has set for those.
  actions: { turnLeft: "a", turnRight: "b", drop: "fire", hold: "x", pause: "start" },
  controls:
    "{left} {right}: move · {turnLeft} {turnRight}: rotate · {down} {drop}: drop · {hold}: hold · {pause}: pause",
  touchPad: ["left", "right", "up", "down", "turnRight", "turnLeft", "drop", "hold", "pause"],

  init: (): State => ({
    scene: "title",
    sceneTicks: 0,
    menu: new Menu("title"),
    startLevel: 1,
    round: newRound(1),
    effects: noEffects(),
    autoShift: { direction: 0, ticks: 0 },
    raisedRecord: false,
  }),

  update(state, context) {
    const { input, sound, saved } = context;
    const { menu } = state;
    state.sceneTicks++;
    menu.update(context);
    if (menu.page) return updateMenu(state, context);

    if (state.scene === "playing") {
      if (input.pressed("pause")) enter(state, "paused", context);
      else play(state, context);
    } else if (state.scene === "over") {
      updateEffects(state.effects);
      if (state.sceneTicks < ENDING_TICKS) return;
      if (holdsRecord(state, saved)) sound.play("win");
      menu.open("over");
    }
  },

  draw(state, screen, context) {
    const { tick, saved } = context;
    const { scene, sceneTicks, menu, startLevel, round, effects } = state;
    const best = saved.get(HIGH_SCORE, 0);
    drawBackdrop(screen, scene === "title" ? startLevel : round.level, tick);
    if (scene === "title") return drawTitle(screen, menu, startLevel, best, sceneTicks, context);

    drawSides(screen, round, best, scene !== "paused");
    screen.setCamera(0, -effects.bump);
    drawWell(screen, round, scene === "playing" ? tick : 0);
    if (scene === "paused") return drawPaused(screen, menu, context);

    drawBlocks(screen, round, effects, scene === "over" ? sceneTicks / 2 : 0);
    drawEffects(screen, effects, round.level);
    if (scene === "over" && menu.page === "over")
      drawGameOver(screen, menu, round, holdsRecord(state, saved));
  },
});
