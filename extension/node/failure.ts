import { inspect } from "node:util";
import type { Failure } from "../protocol/runtime-messages";
import type { Place } from "../protocol/status";
import { GameError, headingFor, type GamePart } from "../simulation/game-call";
import { lastThrowStack } from "./throw-sites";

const MAX_ERROR_LENGTH = 4000;

/** The engine may refuse what a part of the game gave it, after that part has left the stack. */
const FIELDS: Partial<Record<GamePart, string>> = {
  module: "defineGame",
  init: "init",
  update: "update",
  draw: "draw",
};

export function toFailure(error: unknown): Failure {
  const { part, thrown } = error instanceof GameError ? error : { part: undefined, thrown: error };
  const isError = thrown instanceof Error;
  return {
    type: "failure",
    heading: headingFor(part),
    message: (isError ? String(thrown) : `It threw ${inspect(thrown)}`).slice(0, MAX_ERROR_LENGTH),
    places: parseStack(isError ? String(thrown.stack) : lastThrowStack()),
    field: (isError && (thrown as { gameField?: string }).gameField) || (part && FIELDS[part]),
  };
}

function parseStack(stack: string): Place[] {
  const frames = stack.matchAll(/^\s+at (?:(?:Object\.)?(.+?) \()?([^()\n]+):(\d+):(\d+)\)?$/gm);
  return Array.from(frames, ([, name, file, line, column]) => ({
    name,
    file,
    line: Number(line),
    column: Number(column),
  }));
}
