import type { Game } from "../engine";
import { MAX_CAPTION_LENGTH, MAX_FPS, MAX_PLAYERS } from "../protocol/limits";
import { checkSize, checkText, checkWhole } from "./checks";
import { listClasses, type ClassTable } from "./state/classes";

/** A game that has been checked, with its defaults filled in. */
export interface LoadedGame {
  code: Game;
  title: string;
  controls: string;
  width: number;
  height: number;
  fps: number;
  players: number;
  soloBots: number;
  classes: ClassTable;
  /** Roughly the memory that its code and assets take. */
  bytes: number;
  /** While a debugger is attached: the same code without breakpoints, for ticks that run again. */
  twin?: LoadedGame;
}

/** Checks what a game's entry file exports. */
export function checkGame(exported: unknown, bytes: number = 0): LoadedGame {
  if (typeof exported !== "object" || exported === null) {
    throw new Error("The file exports no game. End it with: export default defineGame({ … })");
  }
  const code = exported as Game;
  for (const part of ["init", "update", "draw"] as const) {
    if (typeof code[part] !== "function") throw new Error(`The game has no ${part} function.`);
    if (code[part].constructor.name === "AsyncFunction") {
      throw new Error(`${part} cannot be async: it has to finish within its tick.`);
    }
  }
  const players = checkWhole("players", code.players ?? 1, 1, MAX_PLAYERS);
  if (code.soloBots && !code.bot) throw new Error("The game has soloBots, but no bot function.");
  return {
    code,
    bytes,
    players,
    soloBots: checkWhole("soloBots", code.soloBots ?? 0, 0, players - 1),
    title: checkText("The title", code.title || "Untitled Game", MAX_CAPTION_LENGTH),
    controls: checkText("The line of controls", code.controls ?? "", MAX_CAPTION_LENGTH),
    ...checkSize(code.width ?? 256, code.height ?? 256),
    fps: checkWhole("fps", code.fps ?? 60, 1, MAX_FPS),
    classes: listClasses(code.classes ?? []),
  };
}
