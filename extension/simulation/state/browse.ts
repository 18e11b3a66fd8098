import { MADE_UP } from "../../protocol/instrumented";
import type { StateNode, StatePlace } from "../../protocol/queries";
import type { ModuleScope } from "../scope/module-scope";
import { readRootStep } from "../scope/roots";
import { childrenOf, preview } from "./show";

/** More children than this are shown in ranges. */
const PAGE = 100;
/** The row after the state's fields. No field's name is a number that is less than 0. */
const VARIABLES = { step: -1, label: "Module variables" };

/** One level of the state, or of the module-level variables. A place that is gone has no children. */
export function browseState(
  state: object,
  scope: ModuleScope,
  { path, range }: StatePlace,
): StateNode[] {
  const isOfVariables = path[0] === VARIABLES.step;
  let children = childrenOf(isOfVariables ? moduleVariables(scope) : state);
  for (const step of path.slice(Number(isOfVariables))) {
    const { count, isList, at } = children;
    let index = isList ? Number(step) : 0;
    while (!isList && index < count && at(index).label !== step) index++;
    children = childrenOf(index < count ? at(index).value : undefined);
  }

  const [from, to] = [range?.[0] ?? 0, Math.min(range?.[1] ?? Infinity, children.count)];
  let stride = 1;
  while ((to - from) / stride > PAGE) stride *= PAGE;
  const nodes: StateNode[] = [];
  for (let index = from; index < to; index += stride) {
    if (stride > 1) {
      const label = `[${index} … ${Math.min(index + stride, to) - 1}]`;
      nodes.push({ label, preview: "", place: { path, range: [index, index + stride] } });
      continue;
    }
    const { label, value } = children.at(index);
    const place = { path: [...path, children.isList ? index : label] };
    nodes.push({
      label,
      preview: preview(value),
      place: childrenOf(value).count > 0 ? place : undefined,
    });
  }
  const count = path.length === 0 && !range ? Object.keys(moduleVariables(scope)).length : 0;
  if (count > 0)
    nodes.push({ label: VARIABLES.label, preview: `${count}`, place: { path: [VARIABLES.step] } });
  return nodes;
}

/** The game's own, without the functions and classes that hold no data. Those that play assigns to come first. */
function moduleVariables({ script }: ModuleScope): Record<string, unknown> {
  const variables: Record<string, unknown> = Object.create(null);
  const roots = script.roots.toSorted((a, b) => Number(!a.isAssigned) - Number(!b.isAssigned));
  for (const { step, owner, read, isAssigned } of roots) {
    const [{ name }, value] = [readRootStep(step), read?.(0)];
    if (
      !read ||
      owner !== "game" ||
      MADE_UP.test(name) ||
      (typeof value === "function" && !isAssigned && childrenOf(value).count === 0)
    )
      continue;
    // Two files may each have a variable of one name.
    let label = name;
    for (let count = 2; label in variables; count++) label = `${name} (${count})`;
    variables[label] = value;
  }
  return variables;
}
