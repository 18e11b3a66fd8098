import type { ModuleScope } from "../scope/module-scope";
import { describe, lineage } from "../scope/names";
import { Frame, GameGenerator } from "../scope/generators";
import { isNative } from "./contents";
import { tagOf } from "./kinds";

const STAYS = "A rewind, a reload and a replay cannot bring it back.";

/** Says, in words that follow its path, why a snapshot cannot keep a value. Undefined if it holds nothing that could change unseen. */
export function whyUnreadable(value: object): string | undefined {
  if (value instanceof Frame || value instanceof GameGenerator) {
    return (
      "is a generator whose place cannot be kept. Give its yield a statement of its own, as in " +
      "`const key = yield;`, use no break or continue to leave a try whose finally yields, and start it in init or update."
    );
  }
  const tag = tagOf(value);
  // The functions that WebAssembly exports are named by their numbers.
  if (
    /^WebAssembly\.(Instance|Memory|Global|Table)$/.test(tag) ||
    (isNative(value) && /^\d+$/.test((value as () => void).name))
  )
    return `is WebAssembly, whose memory no snapshot can read. ${STAYS}`;
  if (tag === "Promise" || tag === "AsyncGenerator")
    return "is a promise or an async generator, which goes on outside of any tick. Write a generator instead, and call its next in update.";
  if (tag === "EventTarget" || tag === "AbortSignal")
    return `is an EventTarget, whose listeners no snapshot can read. ${STAYS} Keep the listeners in a list instead.`;
  if (/(Generator|Iterator|Helper)$/.test(tag))
    return `is one of the language's own iterators, whose place no snapshot can read. ${STAYS} Keep an index instead.`;
  return undefined;
}

/** What the script's top level has made that no snapshot can read. Snapshots know it only by name, so they cannot tell. */
export function unreadableIn(scope: ModuleScope): string[] {
  const found = new Map<string, string>();
  for (const value of [scope.own, ...scope.shared].flatMap(({ held }) => held)) {
    const why = whyUnreadable(value);
    const named = why && !found.has(why) ? scope.nameOf(value)! : undefined;
    if (!named || named.step.includes("prototype")) continue;
    // A package may keep a promise or an iterator that it never uses.
    const library =
      named.owner === "library" && scope.roots.get(lineage(named).at(-1)!.step)?.library;
    if (named.owner === "game") found.set(why!, `${describe(named)} ${why}`);
    else if (why!.includes("WebAssembly"))
      found.set(why!, `A part of the package ${library} ${why}`);
  }
  return [...found.values()];
}
