import type { Game } from "../engine";
import { MAX_CAPTION_LENGTH, MAX_FPS, MAX_ID_LENGTH, MAX_PLAYERS } from "../protocol/limits";
import { checkSize, checkText, checkWhole, show } from "./checks";
import { listClasses, type ClassTable } from "./state/classes";

/** A game that has been checked, with its defaults filled in. */
export interface LoadedGame {
  code: Game;
  id: string | undefined;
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
  plainCopy?: LoadedGame;
}

/** Checks what a game's entry file exports. */
export function checkGame(exported: unknown, bytes: number = 0): LoadedGame {
  if (typeof exported !== "object" || exported === null) {
    throw new Error("The file exports no game. End it with: export default defineGame({ … })");
  }
  const code = exported as Game;
  const read = <Name extends keyof Game, Value>(
    field: Name,
    check: (value: Game[Name]) => Value,
  ): Value => {
    try {
      return check(code[field]);
    } catch (error) {
      throw Object.assign(error as Error, { gameField: field });
    }
  };
  for (const part of ["init", "update", "draw"] as const) {
    read(part, (value) => checkPart(part, value));
  }
  const players = read("players", (count) => checkWhole("players", count ?? 1, 1, MAX_PLAYERS));
  return {
    code,
    bytes,
    players,
    id: read("id", checkId),
    soloBots: read("soloBots", (count) => {
      if (count && !code.bot) throw new Error("The game has soloBots, but no bot function.");
      return checkWhole("soloBots", count ?? 0, 0, players - 1);
    }),
    title: read("title", (text) => checkLine("The title", text || "Untitled Game")),
    controls: read("controls", (text) => checkLine("The line of controls", text ?? "")),
    width: read("width", (width) => checkSize(width ?? 256, 1).width),
    height: read("height", (height) => checkSize(1, height ?? 256).height),
    fps: read("fps", (fps) => checkWhole("fps", fps ?? 60, 1, MAX_FPS)),
    classes: read("classes", (classes) => listClasses(classes ?? [])),
  };
}

function checkPart(part: string, value: unknown): void {
  if (typeof value !== "function") throw new Error(`The game has no ${part} function.`);
  if (value.constructor.name === "AsyncFunction") {
    throw new Error(`${part} cannot be async: it has to finish within its tick.`);
  }
}

function checkLine(name: string, text: string): string {
  return checkText(name, text, MAX_CAPTION_LENGTH);
}

/** An id becomes part of a file's name, so it can hold nothing that means something in a path. */
function checkId(id: unknown): string | undefined {
  if (id === undefined) return undefined;
  if (typeof id === "string" && /^[\w.-]+$/.test(id)) return checkText("The id", id, MAX_ID_LENGTH);
  throw new Error(
    "The id must be a string of the letters A to Z, digits, dots, dashes and underscores, " +
      `such as "star-chase-4f9a", not ${show(id)}.`,
  );
}

/**
 * Whether new code is an edit of the running game, and not another game in its place. An author may add
 * an id, or take it out again, so then the title decides.
 */
export function isEditOf(running: LoadedGame, loaded: LoadedGame): boolean {
  const bothHaveIds = running.id !== undefined && loaded.id !== undefined;
  return running.id === loaded.id || (!bothHaveIds && running.title === loaded.title);
}
