import * as v from "valibot";
import type { OwnActions } from "../engine/input/bindings";
import {
  ACTIONS,
  isAction,
  isPhysicalKey,
  MAX_KEYS,
  MAX_OWN_ACTIONS,
  PHYSICAL_KEYS,
  type AnyKey,
  type PhysicalKey,
} from "../engine/input/keys";
import {
  MAX_EVENTS_PER_PULL,
  MAX_FPS,
  MAX_FURTHER_PADS,
  MAX_TEXT_PER_TICK,
  MAX_TOUCHES,
  MAX_WHEEL_PER_TICK,
} from "./limits";
import { count, list, range, text, whole } from "./schemas";

/** A physical key, or a name that some game's action could have. */
export const KeySchema = v.custom<AnyKey>((name) => isPhysicalKey(name) || isAction(name));
export const KeysSchema = list(KeySchema, MAX_KEYS);

/** An object with a value for some actions. */
function byAction<Value>(value: v.GenericSchema<Value>): v.GenericSchema<Record<string, Value>> {
  const few = v.custom<Record<string, Value>>(
    (object) => Object.keys(object ?? {}).length <= ACTIONS.length + MAX_OWN_ACTIONS,
  );
  return v.pipe(few, v.record(v.custom<string>(isAction), value));
}

export const OwnActionsSchema: v.GenericSchema<OwnActions> = byAction<OwnActions[string]>(
  v.union([v.picklist(ACTIONS), list(v.custom<PhysicalKey>(isPhysicalKey), PHYSICAL_KEYS.length)]),
);

const position = whole(-1e6, 1e6);
const axis = range(-1, 1);
const sticks = v.nullable(v.tuple([axis, axis, axis, axis]));
/** Each finger's id, x and y. */
const touches = list(v.tuple([count(), position, position]), MAX_TOUCHES);
const typed = text(MAX_TEXT_PER_TICK);
/** Set on what happened at least two ticks after the last key's change, and so must not share its tick. */
const apart = v.optional(v.boolean());

const InputEventSchema = v.variant("type", [
  v.object({ type: v.literal("down"), key: KeySchema, apart }),
  v.object({ type: v.literal("up"), key: KeySchema, apart }),
  // All that is down, sent when the game may have missed some edges.
  v.object({ type: v.literal("held"), keys: KeysSchema }),
  v.object({ type: v.literal("move"), x: position, y: position, apart }),
  v.object({ type: v.literal("wheel"), notches: range(-1000, 1000) }),
  v.object({ type: v.literal("pad"), sticks }),
  v.object({ type: v.literal("touches"), touches }),
  v.object({ type: v.literal("text"), text: typed }),
]);

const events = list(InputEventSchema, MAX_EVENTS_PER_PULL);

const pad = v.tuple([
  whole(1, MAX_FURTHER_PADS),
  events,
  v.optional(v.boolean()),
]) as v.GenericSchema<[number: number, events: InputEvent[], isKeyboard?: boolean]>;
const mainKeys = v.optional(byAction(v.nullable(KeySchema)));

export const PullSchema = v.object({
  type: v.literal("pull"),
  /** Counts up. A frame names the last pull, and so the last input, that it includes. */
  id: count(),
  /** How many ticks have come due on the display's clock since the last pull. */
  ticks: count(MAX_FPS * 4),
  events,
  /** Each further gamepad that is plugged in, by its number from 1. With `true`, it is the second half of a shared keyboard. */
  pads: v.optional(list(pad, MAX_FURTHER_PADS)),
  /** The key that help texts name for each action that the player has remapped. It comes with `device`, after a reset and whenever either changes. */
  mainKeys,
  /** The same for the second player on a shared keyboard. It comes with `mainKeys`. */
  secondKeys: mainKeys,
  /** The same for the players with further gamepads. */
  padKeys: mainKeys,
  device: v.optional(v.picklist(["keyboard", "gamepad", "touch"])),
  /** A part of a sound file's asset. The next frame has it, or as much of it as fits. */
  want: v.optional(v.object({ hash: text(64), offset: count(), length: count() })),
});

/** What changed in a player's input since the tick before. */
export const InputChangeSchema = v.object({
  /** All keys and actions that are now down. */
  keys: v.optional(KeysSchema),
  mouse: v.optional(v.tuple([position, position])),
  wheel: v.optional(range(-MAX_WHEEL_PER_TICK, MAX_WHEEL_PER_TICK)),
  /** Left x and y, right x and y. Null when there is no gamepad. */
  sticks: v.optional(sticks),
  /** All fingers that are now down. */
  touches: v.optional(touches),
  text: v.optional(typed),
});

export type InputEvent = v.InferOutput<typeof InputEventSchema>;
export type Pull = v.InferOutput<typeof PullSchema>;
export type InputChange = v.InferOutput<typeof InputChangeSchema>;
export type Touches = v.InferOutput<typeof touches>;
