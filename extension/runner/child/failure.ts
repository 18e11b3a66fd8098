import { inspect } from "node:util";
import type { Failure } from "../../protocol/game-messages";
import type { Place } from "../../protocol/host-messages";
import { GameError, headingFor } from "../../simulation/game-call";

const MAX_ERROR_LENGTH = 4000;

export function toFailure(error: unknown): Failure {
  const { part, thrown } = error instanceof GameError ? error : { part: undefined, thrown: error };
  const isError = thrown instanceof Error;
  return {
    type: "failure",
    heading: headingFor(part),
    message: (isError ? String(thrown) : `It threw ${inspect(thrown)}`).slice(0, MAX_ERROR_LENGTH),
    places: isError ? parseStack(String(thrown.stack)) : [],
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
