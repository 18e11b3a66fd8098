import type { ToolCommands } from "./tool-command";
import { pickPixel } from "./pick-pixel";
import { profileTick } from "./profile-tick";

export const PICTURE_COMMANDS: ToolCommands = {
  pickPixel,
  toggleDebugDrawing: (game) => game.supervisor.ask("toggleDebugDrawing"),
  previousSlowTick: (game) => game.supervisor.ask("goToSlowTick", -1),
  nextSlowTick: (game) => game.supervisor.ask("goToSlowTick", 1),
  profileTick,
};
