import type { LoopStretch, SliderMove } from "../../protocol/tools/tuning";
import type { GamePanel } from "../game-panel";
import { removeBookmark, restartFromStart, setBookmark } from "./bookmark";
import type { ToolCommands } from "./tool-command";
import { Sliders } from "./sliders";

const sliders = new WeakMap<GamePanel, Sliders>();

export const TUNING_COMMANDS: ToolCommands = {
  toggleSliders(game) {
    if (!game.entry) throw new Error("A built-in game has no source, and so no numbers to tune.");
    sliders.get(game)?.dispose();
    if (!sliders.delete(game)) sliders.set(game, new Sliders(game));
  },
  moveSlider: (game, move: SliderMove) => sliders.get(game)?.move(move),
  revealSlider: (game, file: string, name: string) => sliders.get(game)?.reveal(file, name),
  undoSlider: (game, file: string, name: string) => sliders.get(game)?.undo(file, name),

  loop: ({ supervisor }) => supervisor.ask("toggleLoop"),
  markLoop: ({ supervisor }, end: keyof LoopStretch) => supervisor.ask("markLoop", end),

  bookmark: setBookmark,
  removeBookmark,
  restartFromStart,

  playAgain: ({ supervisor }, seconds?: number) => supervisor.ask("playAgain", seconds),
  saveSources: ({ services, files }) =>
    Promise.all(services.numbers.withUnsavedCode(files).map((document) => document.save())),
};
