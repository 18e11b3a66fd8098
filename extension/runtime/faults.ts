import { MAX_CALL_MS, MAX_LOG_LENGTH, MAX_PROCESS_BYTES, MB } from "../protocol/limits";
import { MISSING_PREFIX, type Failure } from "../protocol/script";
import type { Fault, Place } from "../protocol/status";
import { GameError, headingFor, type GamePart } from "../simulation/game-error";
import type { Platform } from "./platform";

export const TOO_SLOW = `One call ran for more than ${MAX_CALL_MS / 1000} s. Is there an endless loop?`;

export const OUT_OF_MEMORY = `It ran out of memory: the limit is ${MAX_PROCESS_BYTES / MB} MB.`;

/** The engine may refuse what a part of the game gave it, after that part has left the stack. */
const FIELDS: Partial<Record<GamePart, string>> = {
  module: "defineGame",
  init: "init",
  update: "update",
  draw: "draw",
};

export function toFailure(error: unknown, describe: Platform["describe"]): Failure {
  const { part, thrown } = error instanceof GameError ? error : { part: undefined, thrown: error };
  const { message, places } = describe(thrown);
  return {
    type: "failure",
    heading: headingFor(part),
    message: explainNodeGlobal(message.slice(0, MAX_LOG_LENGTH)),
    places,
    field: (thrown as { gameField?: string } | null)?.gameField ?? (part && FIELDS[part]),
  };
}

/** The bundler renames Node's globals, so that a game finds them missing in the editor as it would in a browser. */
function explainNodeGlobal(message: string): string {
  const name = new RegExp(`^ReferenceError: .*${MISSING_PREFIX}(\\w+)`).exec(message)?.[1];
  if (!name) return message;
  if (name === "exit")
    return "Error: A game cannot call process.exit. To end it, call window.quit().";
  return `ReferenceError: ${name} is not defined. A game gets nothing from Node, so that it also runs in a browser.`;
}

/** Why a runtime has died, where no more than that is known. */
export function fatalFailure(message: string): Failure {
  return { type: "failure", heading: headingFor(undefined), message, places: [] };
}

export function formatPlace({ name, file, line, column }: Place): string {
  return name ? `${name} (${file}:${line}:${column})` : `${file}:${line}:${column}`;
}

/** A fault as text for a terminal or an output channel. */
export function formatFault({ heading, message, places }: Fault): string {
  return [`${heading}: ${message}`, ...places.map((p) => `    at ${formatPlace(p)}`)].join("\n");
}
