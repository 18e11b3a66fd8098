import { inspect } from "node:util";
import type { Place } from "../protocol/status";
import { lastThrowStack } from "../simulation/scope/hooks";

/** What a game threw, and the places in its script that it came from. */
export function describeThrown(thrown: unknown): { message: string; places: Place[] } {
  return thrown instanceof Error
    ? { message: String(thrown), places: parseStack(String(thrown.stack)) }
    : { message: `It threw ${inspect(thrown)}`, places: parseStack(lastThrowStack()) };
}

export function parseStack(stack: string): Place[] {
  const frames = stack.matchAll(/^\s+at (?:(?:Object\.)?(.+?) \()?([^()\n]+):(\d+):(\d+)\)?$/gm);
  return Array.from(frames, ([, name, file, line, column]) => ({
    name: name?.replace(/^eval$|\.?__fp[\w.]*/, "") || undefined,
    // A closure that has been made from a snapshot is compiled by itself, with the lines that it has in the script.
    file: file.replace(/-at-\d+\.js$/, ".js"),
    line: Number(line),
    column: Number(column),
  }));
}
