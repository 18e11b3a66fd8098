// The rows of the Game State view.
import {
  VARIABLES,
  type StatePath,
  type StatePlace,
  type StateQueries,
  type StateRow,
} from "../protocol/state-rows";
import type { Runtime } from "../runtime/runtime";
import { isReference } from "../simulation/state/contents";
import { childrenOf, preview, rounded } from "../simulation/state/show";
import {
  childName,
  find,
  moduleVariables,
  nameOf,
  pathTo,
  walk,
  type Roots,
  type Visit,
} from "../simulation/state/steps";
import { kindOfValue, rootsOf } from "./values";

/** More children than this are shown in ranges, and a filter finds no more. */
const PAGE = 100;
/** A filter looks at no more values than this, since the game waits meanwhile. */
const MAX_FILTERED = 50_000;

/** The key of the row in which an object was last shown. */
export const rowKeys = new WeakMap<object, string>();

export function stateQueries(runtime: Runtime): StateQueries {
  return {
    state(place) {
      const { tick, simulation } = runtime.requireSession();
      return { tick, ...BROWSER.list(rootsOf(simulation), place) };
    },
  };
}

export class StateBrowser {
  /** By the path of a list, the keys that its rows had the last time. */
  private readonly lastKeys = new Map<string, string[]>();
  private keyCount = 0;

  /** A place that is gone has no rows. */
  list(roots: Roots, place: StatePlace): { rows: StateRow[]; isCut?: boolean } {
    if (place.filter !== undefined) return filtered(roots, place);
    const { path, range } = place;
    const [holder, name] = [find(roots, path)?.value, nameOf(roots, path)];
    const { count, isList, at } = childrenOf(holder);
    const [from, to] = [range?.[0] ?? 0, Math.min(range?.[1] ?? Infinity, count)];
    let stride = 1;
    while ((to - from) / stride > PAGE) stride *= PAGE;
    const [rows, values]: [StateRow[], unknown[]] = [[], []];
    for (let index = from; index < to; index += stride) {
      if (stride > 1) {
        const label = `[${index} … ${Math.min(index + stride, to) - 1}]`;
        rows.push({ ...group(label, path), key: `${index}…`, range: [index, index + stride] });
        continue;
      }
      const { label, value } = at(index);
      const step = isList ? index : label;
      rows.push({ ...rowOf(value, [...path, step], childName(name, holder, step)), label });
      values.push(value);
    }
    if (isList && stride === 1) this.keyByIdentity(JSON.stringify([path, from]), rows, values);
    const { length } = path.length === 0 && !range ? moduleVariables(roots.scope).names : [];
    if (length > 0) rows.push({ ...group("Module variables", [VARIABLES]), preview: `${length}` });
    return { rows };
  }

  /**
   * The view keeps a row unfolded and selected by its key, so a thing takes its key along as its list shifts. Going back in
   * time may bring copies of the things. An object that has not been seen before takes the key that its place had.
   */
  private keyByIdentity(list: string, rows: StateRow[], values: unknown[]): void {
    const taken = new Set<string>();
    const take = (key: string | undefined): string | undefined =>
      key !== undefined && taken.size < taken.add(key).size ? key : undefined;
    const known = values.map((value) => take(rowKeys.get(value as object)));
    const last = this.lastKeys.get(list) ?? [];
    values.forEach((value, at) => {
      if (!isReference(value)) return;
      rows[at].key = known[at] ?? take(last[at]) ?? `thing ${this.keyCount++}`;
      rowKeys.set(value, rows[at].key);
    });
    this.lastKeys.set(
      list,
      rows.map(({ key }, at) => (isReference(values[at]) ? key : `thing ${this.keyCount++}`)),
    );
  }
}

const BROWSER = new StateBrowser();

function filtered(
  roots: Roots,
  { filter, kinds }: StatePlace,
): { rows: StateRow[]; isCut: boolean } {
  const wanted = filter!.trim().toLowerCase();
  const names = new Map<Visit | undefined, string>();
  const rows: StateRow[] = [];
  let [visited, isCut] = [0, false];
  walk(roots, (found) => {
    if ((isCut ||= ++visited > MAX_FILTERED)) return false;
    const { value, step, parent } = found;
    const name = childName(names.get(parent) ?? "", parent!.value, step!);
    const isMatch =
      name.toLowerCase().includes(wanted) && (kinds?.includes(kindOfValue(value)) ?? true);
    if (isMatch && !(isCut = rows.length === PAGE))
      rows.push({ ...rowOf(value, pathTo(found), name), key: name });
    if (isReference(value)) names.set(found, name);
    // In the view, what a match holds is found by unfolding it.
    return !isMatch || !!kinds;
  });
  return { rows, isCut };
}

function rowOf(value: unknown, path: StatePath, name: string): StateRow {
  return {
    path,
    key: JSON.stringify(path.at(-1)),
    label: name,
    name,
    preview: preview(value, rounded),
    exact: preview(value),
    kind: kindOfValue(value),
    hasChildren: childrenOf(value).count > 0,
  };
}

function group(label: string, path: StatePath): StateRow {
  const texts = { key: label, label, name: label, preview: "", exact: "" };
  return { ...texts, path, kind: "group", hasChildren: true };
}
