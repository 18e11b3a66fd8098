// A module-level variable that play has changed keeps its value at a reload. If the author edits the
// value that it starts with, only a restart can show that.
import { TileMap } from "../../engine";
import { layerSourceOf, setLayerSource } from "../../engine/tiled/source";
import { CONTENTS, REMOVED } from "../scope/baseline";
import { BytesBaseline } from "../scope/bytes-baseline";
import type { Changes, ModuleScope } from "../scope/module-scope";
import { describe, type Named } from "../scope/names";
import { isReference } from "../state/contents";
import { fitsInto, LARGE_MAP_RESHAPED, MAP_RESHAPED } from "./follow-assets";

/** By name, what each edited variable began the run with. */
export type FirstValues = ReadonlyMap<string, string>;

/** In `FirstValues`, a variable that play had changed and that the code has lost since. */
const GONE = "(gone)";
const MAX_DEPTH = 8;

/** `changes` are the old scope's. `known` has the edits that earlier reloads found. */
export function findEdits(
  changes: Changes,
  old: ModuleScope,
  scope: ModuleScope,
  known: FirstValues = new Map(),
): { firstValues: FirstValues; reason?: string } {
  const firstValues = new Map<string, string>();
  let reason: string | undefined;
  for (const [name, first] of known) {
    if (first !== GONE) continue;
    if (!scope.declares(name)) firstValues.set(name, GONE);
    else
      reason = `${name} was missing from an earlier save, so it has lost what the game had put in it.`;
  }
  for (const [target, change] of changes) {
    const before = old.nameOf(target)!;
    if (before.owner !== "game") continue;
    const after = scope.counterpart(before, old);
    if (!after && !before.parent) firstValues.set(describe(before), GONE);
    if (!after || before.baseline instanceof BytesBaseline) continue;
    for (const key of Reflect.ownKeys(change)) {
      const name = describe(before, key);
      const [first, now] = [
        known.get(name) ?? firstValue(before, key, old),
        firstValue(after, key, scope),
      ];
      if (key === REMOVED || first === now) continue;
      firstValues.set(name, first);
      const edit = [first, now].every((text) => text.length <= 24 && !/^[[{]/.test(text))
        ? `starts as ${now}, not ${first}`
        : "starts with another value";
      if (!reason || !known.has(name))
        reason = `${name} now ${edit}. The running game keeps its own value until you restart it.`;
    }
  }
  return { firstValues, reason };
}

/** A text that tells apart the values which a script may give a field. */
function firstValue(owner: Named, key: PropertyKey, scope: ModuleScope): string {
  const value = owner.baseline!.first(key);
  // The items of a list take their own edits. What counts here is which items there are.
  if (key === CONTENTS && Array.isArray(value))
    return `[${value.map((item) => summarize(item, scope, undefined))}]`;
  return summarize(value, scope, owner);
}

/** An object that goes by another name counts by that. One that is only here, as in `let hero = { x: 0 }`, counts by what it holds. */
function summarize(
  value: unknown,
  scope: ModuleScope,
  owner: Named | undefined,
  depth: number = 0,
): string {
  const named = scope.nameOf(value);
  if (!isReference(value) || !named)
    return typeof value === "string" ? `"${value}"` : String(value);
  const isOnlyHere =
    owner && (named.parent ? named.parent === owner : named.step === owner.step.replace("=@", "@"));
  if (!isOnlyHere || typeof value === "function" || depth > MAX_DEPTH) return describe(named);
  const children = [...(named.baseline?.children() ?? [])].map(
    ([step, child]) => step + summarize(child, scope, named, depth + 1),
  );
  return `{${children}${named.baseline?.first(CONTENTS) ? firstValue(named, CONTENTS, scope) : ""}}`;
}

/**
 * Finds the typed arrays that play has changed and that the new code gives another shape, so that their patches
 * no longer fit. `keep` gives a map its running cells back, once the other changes have been made.
 */
export function findReshaped(
  changes: Changes,
  old: ModuleScope,
  scope: ModuleScope,
): { reason: string; keep?(): void }[] {
  return [...changes].flatMap(([target, change]) => {
    const named = old.nameOf(target)!;
    const isBytes = named.baseline instanceof BytesBaseline;
    // A map that an earlier reload has given its own cells back has them as a changed field.
    const isCells = named.parent?.value instanceof TileMap && (isBytes || target instanceof Map);
    const before = isCells ? named.parent! : named;
    const after = (isBytes || isCells || "tiles" in change) && scope.counterpart(before, old);
    if (!after) return [];
    const [map, edited] = [before.value, after.value];
    if (!(map instanceof TileMap)) {
      if (!isBytes || before.baseline!.first(CONTENTS) === after.baseline!.first(CONTENTS))
        return [];
      return {
        reason: `${describe(before)} has another size now, so what the game had put in it is gone.`,
      };
    }
    if (fitsInto(map, edited)) return [];
    if (map.edits)
      return { reason: LARGE_MAP_RESHAPED, keep: () => (edited as TileMap).edits?.clear() };
    const running = { ...map, tiles: map.tiles.slice(), flips: map.flips.slice() };
    const [source, { layout }] = [layerSourceOf(map), map];
    const keep = (): void => {
      Object.assign(edited as object, running, source && { layout });
      if (source) setLayerSource(edited as TileMap, source);
    };
    return { reason: MAP_RESHAPED, keep };
  });
}
