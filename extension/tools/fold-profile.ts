// Turns V8's profile into the calls that an author has written. The stack
//
//     step > callGame > update > moveFoes2 > move > sweep > get
//
// becomes `update > moveFoes > TileMap.move`: the engine shows only as the function that the game has called.
import type { Profiler, Runtime } from "node:inspector";
import * as engine from "../engine";
import { isGameScript, PACKAGES_SCRIPT } from "../node/source-places";
import { HOOKS } from "../protocol/instrumented";
import type { Place } from "../protocol/status";
import type { ScriptPlace } from "../protocol/tools/script-place";
import type { ProfileNode } from "../protocol/tools/picture";
import type { Script } from "../simulation/scope/script";
import { ownNamesIn } from "./own-names";

const ENGINE = "(Framepull)";
const COLLECTOR = "(garbage collector)";
/** A line is listed apart from its function if it takes this share of the tick. */
const MIN_LINE_SHARE = 0.02;

interface Options {
  /** The name of the function whose calls count. */
  root: string;
  runs: number;
  script: Script;
  toNewest(places: Place[]): ScriptPlace[];
}

export function foldProfile(profile: Profiler.Profile, options: Options): ProfileNode[] {
  const { root, runs, script, toNewest } = options;
  const byId = new Map(profile.nodes.map((node) => [node.id, node]));
  const top: ProfileNode = { name: "", selfMs: 0, children: [] };
  const ownName = ownNamesIn(script);
  const apiNames = namesOfApi();
  const lines = script.text.split("\n");
  const placeAt = (line: number, column: number): ScriptPlace | undefined =>
    toNewest([{ file: "", line, column }])[0];

  /** By the id of each of V8's nodes within the root, the node that gets its time. */
  const folded = new Map<number, ProfileNode>();
  const ownCode = new Set<Profiler.ProfileNode>();
  /** `caller` is the game's innermost function so far, and `outside` what that has called, if the stack has left the game. */
  const fold = (node: Profiler.ProfileNode, caller: ProfileNode, outside?: string): void => {
    const { functionName, url, lineNumber, columnNumber } = node.callFrame;
    if (isGameScript(url) && !functionName.includes(HOOKS)) {
      const place = placeAt(lineNumber + 1, columnNumber + 1);
      caller = childOf(caller, { name: ownName(functionName) || "(anonymous)", place });
      outside = undefined;
      ownCode.add(node);
    } else if (!isGameScript(url)) {
      outside ??= caller === top ? ENGINE : nameOutside(node.callFrame, apiNames);
    }
    folded.set(node.id, outside ? childOf(caller, { name: outside }) : caller);
    for (const id of node.children ?? []) fold(byId.get(id)!, caller, outside);
  };
  for (const node of profile.nodes) if (node.callFrame.functionName === root) fold(node, top);

  const { samples = [], timeDeltas = [] } = profile;
  const selfMs = new Map<number, number>();
  let [isInTick, totalMs] = [false, 0];
  samples.forEach((id, at) => {
    // A collection has no stack, so it counts if it interrupts the tick.
    const isCollection = byId.get(id)!.callFrame.functionName === COLLECTOR;
    if (!isCollection) isInTick = folded.has(id);
    if (!isInTick) return;
    const ms = Math.max(0, timeDeltas[at + 1] ?? 0) / 1000 / runs;
    (folded.get(id) ?? childOf(top, { name: COLLECTOR })).selfMs += ms;
    selfMs.set(id, (selfMs.get(id) ?? 0) + ms);
    totalMs += ms;
  });

  for (const { id, callFrame, positionTicks = [] } of ownCode) {
    const owner = folded.get(id)!;
    const allTicks = positionTicks.reduce((sum, { ticks }) => sum + ticks, 0);
    for (const { line, ticks } of positionTicks) {
      const ms = ((selfMs.get(id) ?? 0) * ticks) / allTicks;
      if (ms < MIN_LINE_SHARE * totalMs) continue;
      // Where V8 has inlined a call, it may count the call's time as the caller's own, at a line outside the caller.
      const isOwn = isInFunction(lines, callFrame.lineNumber, line - 1);
      const place = isOwn ? placeAt(line, lines[line - 1].length) : undefined;
      if (isOwn && !place) continue;
      const part = isOwn
        ? { name: owner.name, place, isLine: true }
        : { name: `(calls inlined in ${owner.name})` };
      childOf(owner, part).selfMs += ms;
      owner.selfMs = Math.max(0, owner.selfMs - ms);
    }
  }
  return withoutIdle(top.children);
}

function childOf(parent: ProfileNode, like: Omit<ProfileNode, "selfMs" | "children">): ProfileNode {
  const isSame = ({ name, place }: ProfileNode): boolean =>
    name === like.name && place?.line === like.place?.line && place?.column === like.place?.column;
  const { children } = parent;
  return children.find(isSame) ?? children[children.push({ ...like, selfMs: 0, children: [] }) - 1];
}

/** Lines count from 0 here. esbuild ends a function with a bracket that is indented like its first line. */
function isInFunction(lines: string[], first: number, line: number): boolean {
  const end = new RegExp(`^ {0,${lines[first].search(/\S|$/)}}[})\\]]`);
  return (
    line >= first &&
    line < lines.length &&
    !lines.slice(first + 1, line).some((text) => end.test(text))
  );
}

function withoutIdle(nodes: ProfileNode[]): ProfileNode[] {
  return nodes
    .map((node) => ({ ...node, children: withoutIdle(node.children) }))
    .filter(({ selfMs, children }) => selfMs > 0 || children.length > 0);
}

/** What to call a function that the game has called, but that is not its own. */
function nameOutside({ functionName, url }: Runtime.CallFrame, api: Map<string, string[]>): string {
  if (url.startsWith(PACKAGES_SCRIPT)) return `${functionName || "(anonymous)"} (npm package)`;
  // JavaScript's own functions, such as `sort`, have no script.
  if (!url && functionName) return functionName;
  const names = api.get(functionName) ?? [];
  return names.length === 1 ? names[0] : names.length > 1 ? `${functionName} ${ENGINE}` : ENGINE;
}

/** A profile has only a function's own name. By that, this gives the public names that it may stand for, such as `screen.text`. */
function namesOfApi(): Map<string, string[]> {
  const names = new Map<string, string[]>();
  const add = (value: unknown, name: string): void => {
    if (typeof value === "function")
      names.set(value.name, [...(names.get(value.name) ?? []), name]);
  };
  for (const [name, value] of Object.entries({ ...engine, Math })) {
    add(value, name);
    for (const owner of [value, Reflect.get(value, "prototype") ?? {}]) {
      for (const [key, member] of Object.entries(Object.getOwnPropertyDescriptors(owner)))
        if (key !== "constructor")
          add(member.value, `${name === "Screen" ? "screen" : name}.${key}`);
    }
  }
  return names;
}
