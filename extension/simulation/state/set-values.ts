// Set Value: writing a number, a string, a boolean or null at a path.
import { Sprite } from "../../engine";
import type { ValueSet } from "../../protocol/record";
import type { StatePath } from "../../protocol/state-rows";
import { describeField, isReference, privateField } from "./contents";
import { behindProxy, KINDS, kindOf, variablesOf } from "./kinds";
import { childAt, find, type Roots } from "./steps";

/** A value as a record holds it. Undefined if it is of a kind that cannot be set. */
export function toLiteral(value: unknown): string | undefined {
  if (typeof value === "number") return Number.isNaN(value) ? undefined : String(value);
  const isPlain = value === null || typeof value === "string" || typeof value === "boolean";
  return isPlain ? JSON.stringify(value) : undefined;
}

/** A path that newer code no longer has is passed over. */
export function setValues(roots: Roots, sets: ValueSet[]): void {
  for (const [path, literal] of sets)
    setterOf(roots, path)?.(literal.endsWith("Infinity") ? Number(literal) : JSON.parse(literal));
}

/** Undefined for what is gone, and for what the game's own code could not assign to either. */
export function setterOf(roots: Roots, path: StatePath): ((value: unknown) => void) | undefined {
  const holder = behindProxy(find(roots, path.slice(0, -1))?.value);
  const child = path.length > 0 && childAt(holder, path.at(-1)!);
  if (!child || !isReference(holder)) return undefined;
  const key = child.key as PropertyKey;
  const kind = kindOf(holder);
  if (kind === KINDS.Map) return (value) => Map.prototype.set.call(holder, key, value);
  const variables = variablesOf(
    kind === KINDS.Generator ? (kind.items(holder)[0] as object) : holder,
  );
  const at = variables?.names.indexOf(key as string) ?? -1;
  if (at >= 0) return variables!.isMutable(at) ? (value) => variables!.set(at, value) : undefined;
  const hidden = privateField(holder, key);
  if (hidden) return (value) => hidden.set(holder, value);
  return describeField(holder, key)?.writable
    ? (value) => {
        Reflect.set(holder, key, value);
        if (ArrayBuffer.isView(holder)) Sprite.touch(holder);
      }
    : undefined;
}
