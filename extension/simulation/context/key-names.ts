import type { DrawContext } from "../../engine";
import type { OwnActions } from "../../engine/input/bindings";
import { DEFAULT_CONTROLS, fillKeyNames, type Controls } from "../../engine/input/key-names";

// A player's controls are no part of the world, so that no tick, snapshot or replay can depend on them.
let current = DEFAULT_CONTROLS;
let currentActions: OwnActions = {};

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

/** The part of draw's context that depends on the viewer's controls. `nameKeys` is always the same function, since a game may keep it. */
export function namingFor(actions: OwnActions): Pick<DrawContext, "device" | "nameKeys"> {
  currentActions = actions;
  return { device: current.device, nameKeys };
}

/** The `nameKeys` of draw's context. */
export function nameKeys(text: string): string {
  return fillKeyNames(String(text), currentActions, current);
}
