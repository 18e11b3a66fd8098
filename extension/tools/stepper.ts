// Runs a tick under an inspector on the game's own thread, which is told of each pause at once, on top of the game's stack.
import { Session as Inspector } from "node:inspector";
import type { Place } from "../protocol/status";
import { untimed } from "../simulation/game-call";
import { gameStack } from "./script-places";

/**
 * A step takes about a millisecond, and the game's process answers nothing meanwhile, so the search gives up after this
 * many. Steps are counted and not timed, so that a busy machine finds the same lines.
 */
const MAX_STEPS = 5000;

/** A place in the game's script, counted from 0. */
export interface Breakpoint {
  lineNumber: number;
  columnNumber: number;
}

/**
 * Calls `onPause` between the game's statements, and once at the end. It gets the calls of the statement that has just run, or
 * undefined if more than one has. It returns true once it has seen enough. With `breakpoints`, only their lines are stepped through.
 */
export function stepThrough(
  run: () => void,
  onPause: (places: Place[] | undefined) => boolean,
  breakpoints?: Breakpoint[],
): void {
  const inspector = new Inspector();
  const lines = breakpoints && new Set(breakpoints.map(({ lineNumber }) => lineNumber));
  let steps = 0;
  let places: Place[] | undefined;
  inspector.on("Debugger.paused", ({ params: { callFrames } }) =>
    untimed(() => {
      const isDone = onPause(places) || ++steps > MAX_STEPS;
      const [{ location, returnValue }] = callFrames;
      const goesOn = !isDone && (lines?.has(location.lineNumber) ?? true);
      // What a function returns is written by its caller.
      places = goesOn ? gameStack().slice(Number(!!returnValue)) : undefined;
      if (isDone) inspector.post("Debugger.setSkipAllPauses", { skip: true });
      inspector.post(`Debugger.${!goesOn ? "resume" : lines ? "stepOver" : "stepInto"}`);
    }),
  );
  inspector.connect();
  try {
    inspector.post("Debugger.enable");
    inspector.post("Debugger.setBlackboxPatterns", { patterns: ["^(?!.*framepull-game-)"] });
    for (const place of breakpoints ?? [])
      inspector.post("Debugger.setBreakpointByUrl", { ...place, urlRegex: "framepull-game-" });
    if (!breakpoints) inspector.post("Debugger.pause");
    run();
  } finally {
    inspector.disconnect();
  }
  onPause(places);
}

/** The lines of a script that seem to assign to one of some names, or to call a method of it. */
export function assignmentsIn(script: string, names: string[]): Breakpoint[] {
  const name = `(?:${names.map((each) => each.replace(/[^\w$#]/g, ".").replaceAll("$", "\\$")).join("|")})\\d*`;
  const after = "\\s*(?:[-+*/%|&^?<>]*(?<![=!]|[^<>][<>])=(?![=>])|\\+\\+|--|\\.\\w+\\()";
  const pattern = new RegExp(
    `(?<![\\w$#.])(?:[\\w$#.]*\\.)?${name}${after}|(?:\\+\\+|--)[\\w$#.]*${name}\\b`,
    "g",
  );
  return script.split("\n").flatMap((line, lineNumber) => {
    const columns = Array.from(line.matchAll(pattern), ({ index }) => index);
    return [...new Set(columns.length > 0 ? [0, ...columns] : [])].map((columnNumber) => ({
      lineNumber,
      columnNumber,
    }));
  });
}
