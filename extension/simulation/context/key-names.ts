import type { Device } from "../../engine";
import { DEFAULT_BINDINGS } from "../../engine/input/bindings";
import { fillKeyNames, mainKeysOf, type MainKeys } from "../../engine/input/key-names";

/** What a viewer plays with, and the keys that help texts name for them. */
export interface Controls {
  device: Device;
  mainKeys: MainKeys;
}

export const DEFAULT_CONTROLS: Controls = {
  device: "keyboard",
  mainKeys: mainKeysOf(DEFAULT_BINDINGS),
};

// A player's controls are no part of the world, so that no tick, snapshot or replay can depend on them.
let current = DEFAULT_CONTROLS;

/** Makes whatever `draw` draws fit these controls. */
export function withControls<Result>(controls: Controls, draw: () => Result): Result {
  const before = current;
  current = controls;
  try {
    return draw();
  } finally {
    current = before;
  }
}

/** The `device` of draw's context. */
export function currentDevice(): Device {
  return current.device;
}

/** The `nameKeys` of draw's context. */
export function nameKeys(text: string): string {
  return fillKeyNames(String(text), current.mainKeys);
}
