// Finding a value by the steps of its path, without running any of the game's code.
import { MADE_UP } from "../../protocol/instrumented";
import { VARIABLES, type StatePath, type StateStep } from "../../protocol/state-rows";
import type { ModuleScope } from "../scope/module-scope";
import { readRootStep, type Root } from "../scope/roots";
import { Variables } from "../scope/variables";
import { isObject, isReference } from "./contents";
import { behindProxy, kindOf } from "./kinds";
import { fieldPath } from "./path";
import { childrenOf, type Children } from "./show";

/** Where paths begin. */
export interface Roots {
  state: object;
  scope: ModuleScope;
}

export type Child = Pick<ReturnType<Children["at"]>, "key" | "value">;

const variablesByScope = new WeakMap<ModuleScope, Variables>();

/** The game's own, without the functions and classes that hold no data. Those that play assigns to come first. */
export function moduleVariables(scope: ModuleScope): Variables {
  if (variablesByScope.has(scope)) return variablesByScope.get(scope)!;
  const byLabel = new Map<string, Root>();
  const { roots } = scope.script;
  for (const root of roots.toSorted((a, b) => Number(!a.isAssigned) - Number(!b.isAssigned))) {
    const [{ name }, value] = [readRootStep(root.step), root.read?.(0)];
    const isCode = typeof value === "function" && !root.isAssigned && childrenOf(value).count === 0;
    if (!root.read || root.owner !== "game" || MADE_UP.test(name) || isCode) continue;
    // Two files may each have a variable of one name.
    let label = name;
    for (let count = 2; byLabel.has(label); count++) label = `${name} (${count})`;
    byLabel.set(label, root);
  }
  const own = [...byLabel.values()];
  const variables = new Variables(
    [...byLabel.keys()],
    (at) => !!own[at].isAssigned,
    (at, value) => own[at].read!(0, value),
  );
  variablesByScope.set(scope, variables);
  return variables;
}

export function childAt(holder: unknown, step: StateStep): Child | undefined {
  // Tools follow a path in every tick, and most steps are plain fields.
  const isPlainStep = typeof step === "string" && step[0] !== "#" && step[0] !== "[";
  if (isPlainStep && isObject(holder) && kindOf(holder).holds === "nothing") {
    const field = Object.getOwnPropertyDescriptor(holder, step);
    return field && { key: step, value: field.value };
  }
  const { count, isList, at } = childrenOf(holder);
  if (isList) return typeof step === "number" && step >= 0 && step < count ? at(step) : undefined;
  for (let index = 0; index < count; index++) if (at(index).label === step) return at(index);
  return undefined;
}

/** Undefined if a step leads nowhere. */
export function follow(start: unknown, steps: StatePath): Child | undefined {
  let child: Child | undefined = { key: undefined, value: start };
  for (let at = 0; child && at < steps.length; at++) child = childAt(child.value, steps[at]);
  return child;
}

export function find({ state, scope }: Roots, path: StatePath): Child | undefined {
  return path[0] === VARIABLES
    ? follow(moduleVariables(scope), path.slice(1))
    : follow(state, path);
}

/** The name of a child as it is written in code, given the name of what holds it. */
export function childName(name: string, holder: unknown, step: StateStep): string {
  const isEntry = typeof step === "string" && behindProxy(holder) instanceof Map;
  if (isEntry) return `${name}.get(${step})`;
  if (holder instanceof Variables && !name) return String(step);
  return String(step).startsWith("#") ? `${name}.${step}` : fieldPath(name, step);
}

/** A path as it is written in code, such as `foes[2].hp`. */
export function nameOf(roots: Roots, path: StatePath): string {
  return path.reduce<string>((name, step, at) => {
    return step === VARIABLES ? "" : childName(name, find(roots, path.slice(0, at))?.value, step);
  }, "");
}

/** A value that a walk has come to. */
export interface Visit {
  value: unknown;
  step?: StateStep;
  parent?: Visit;
}

export function pathTo({ step, parent }: Visit): StatePath {
  const path = step === undefined ? [] : [step];
  for (let at = parent; at?.step !== undefined; at = at.parent) path.push(at.step);
  return path.reverse();
}

/**
 * Goes through the state and then through the module's variables, nearest values first, and into each object once. It goes
 * into a value only if `visit` returns true for it. The numbers of a typed array are left out.
 */
export function walk({ state, scope }: Roots, visit: (found: Visit) => boolean): void {
  const seen = new Set<unknown>([state]);
  for (const root of [{ value: state }, { value: moduleVariables(scope), step: VARIABLES }]) {
    const queue: Visit[] = [root];
    for (const parent of queue) {
      const { count, isList, at } = childrenOf(parent.value);
      for (let index = 0; index < count; index++) {
        const { label, value } = at(index);
        const found = { value, step: isList ? index : label, parent };
        if (!visit(found) || !isReference(value) || seen.has(value)) continue;
        seen.add(value);
        if (kindOf(value).holds !== "numbers") queue.push(found);
      }
    }
  }
}
