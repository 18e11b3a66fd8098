import { DEFAULT_BINDINGS } from "../../engine/input/bindings";
import { fillKeyNames, mainKeysOf, type MainKeys } from "../../engine/input/key-names";

export const DEFAULT_MAIN_KEYS = mainKeysOf(DEFAULT_BINDINGS);

// A player's keys are no part of the world, so that no tick, snapshot or replay can depend on them.
let current = DEFAULT_MAIN_KEYS;

/** Makes `nameKeys` name these keys in whatever `draw` draws. */
export function withMainKeys<Result>(mainKeys: MainKeys, draw: () => Result): Result {
  const before = current;
  current = mainKeys;
  try {
    return draw();
  } finally {
    current = before;
  }
}

/** The `nameKeys` of draw's context. */
export function nameKeys(text: string): string {
  return fillKeyNames(String(text), current);
}
