import type { DrawContext } from "../../engine";
import type { OwnActions } from "../../engine/input/bindings";
import { DEFAULT_CONTROLS, fillKeyNames, type Controls } from "../../engine/input/key-names";

// A player's controls are no part of the world, so that no tick, snapshot or replay can depend on them.
let current = DEFAULT_CONTROLS;
let others: ReadonlyMap<number, Controls> = new Map();
let currentActions: OwnActions = {};
let currentViewer: number | undefined;

/** Makes whatever `draw` draws fit these controls. `further` has those of the other people at the same screen, by player id. */
export function withControls<Result>(
  controls: Controls,
  draw: () => Result,
  further: typeof others = new Map(),
): Result {
  const before = [current, others] as const;
  [current, others] = [controls, further];
  try {
    return draw();
  } finally {
    [current, others] = before;
  }
}

/**
 * The part of draw's context that depends on the viewer's controls. `players` are those who could share the picture.
 * `nameKeys` is always the same function, since a game may keep it.
 */
export function namingFor(
  actions: OwnActions,
  viewer: number | undefined,
  players?: ReadonlyMap<number, unknown>,
): Pick<DrawContext, "device" | "nameKeys" | "localPlayers"> {
  [currentActions, currentViewer] = [actions, viewer];
  const beside = [...others.keys()].filter((id) => id !== viewer && players?.has(id));
  const localPlayers = viewer === undefined ? [] : [viewer, ...beside];
  return { device: (others.get(viewer!) ?? current).device, nameKeys, localPlayers };
}

/** The `nameKeys` of draw's context. */
export function nameKeys(text: string, player: number | undefined = currentViewer): string {
  return fillKeyNames(String(text), currentActions, others.get(player!) ?? current);
}
