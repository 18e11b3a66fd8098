// Where a call is in the newest code, also if older code has made it.
import { diffArrays } from "diff";
import { parseStack } from "../node/describe-thrown";
import { isGameScript } from "../node/source-places";
import type { Place } from "../protocol/status";
import type { ScriptPlace } from "../protocol/tools/script-place";
import type { Session } from "../simulation/session";

/** Scripts that differ in more lines than this are not lined up. */
const MAX_CHANGED_LINES = 2000;

/** The game's own calls that are running now, innermost first. */
export function gameStack(): Place[] {
  return parseStack(String(new Error().stack)).filter(({ file }) => isGameScript(file));
}

/** Gives a function that moves places from the code that ran in a tick to the newest code. It drops those whose lines are gone. */
export function placesSince(session: Session, tick: number): (places: Place[]) => ScriptPlace[] {
  const [before, now] = [session.timeline.before(tick).version, session.version].map(
    ({ game }) => game.scope.script.text,
  );
  if (before === now) return (places) => places;
  const changes = diffArrays(before.split("\n"), now.split("\n"), {
    maxEditLength: MAX_CHANGED_LINES,
  });
  /** By old line, counted from 1. */
  const moves: (Partial<ScriptPlace> | undefined)[] = [undefined];
  let line = 1;
  changes?.forEach(({ added, removed, count }, at) => {
    const replacements = removed && changes[at + 1]?.added ? changes[at + 1].count : 0;
    for (let i = 0; i < count && !added; i++) {
      if (!removed) moves.push({ line: line + i });
      else if (replacements === 0) moves.push(undefined);
      else moves.push({ line: line + Math.min(i, replacements - 1), isChanged: true });
    }
    if (!removed) line += count;
  });
  return (places) =>
    places.flatMap((place) => (moves[place.line] ? { ...place, ...moves[place.line] } : []));
}
