import * as v from "valibot";
import { ACTIONS, isKey, KEYS, PHYSICAL_KEYS, type Key } from "../engine/input/keys";
import { MAX_EVENTS_PER_PULL, MAX_FPS } from "./limits";
import { count, range, whole } from "./schemas";

export const KeySchema = v.custom<Key>((name) => typeof name === "string" && isKey(name));
const keys = v.pipe(v.array(KeySchema), v.maxLength(KEYS.length));
const position = whole(-1e6, 1e6);
const axis = range(-1, 1);
const sticks = v.nullable(v.tuple([axis, axis, axis, axis]));
/** Set on what happened at least two ticks after the last key's change, and so must not share its tick. */
const apart = v.optional(v.boolean());

const InputEventSchema = v.variant("type", [
  v.object({ type: v.literal("down"), key: KeySchema, apart }),
  v.object({ type: v.literal("up"), key: KeySchema, apart }),
  // All that is down, sent when the game may have missed some edges.
  v.object({ type: v.literal("held"), keys }),
  v.object({ type: v.literal("move"), x: position, y: position, apart }),
  v.object({ type: v.literal("wheel"), notches: range(-1000, 1000) }),
  v.object({ type: v.literal("pad"), sticks }),
]);

export const PullSchema = v.object({
  type: v.literal("pull"),
  /** Counts up. A frame names the last pull, and so the last input, that it includes. */
  id: count(),
  /** How many ticks have come due on the display's clock since the last pull. */
  ticks: count(MAX_FPS * 4),
  events: v.pipe(v.array(InputEventSchema), v.maxLength(MAX_EVENTS_PER_PULL)),
  /** The key that help texts name for each action. It is sent after a reset, and when settings change. */
  mainKeys: v.optional(v.object(v.entriesFromList(ACTIONS, v.nullable(v.picklist(PHYSICAL_KEYS))))),
});

/** What changed in a player's input since the tick before. */
export const InputChangeSchema = v.object({
  /** All keys and actions that are now down. */
  keys: v.optional(keys),
  mouse: v.optional(v.tuple([position, position])),
  wheel: v.optional(range(-1e6, 1e6)),
  /** Left x and y, right x and y. Null when there is no gamepad. */
  sticks: v.optional(sticks),
});

export type InputEvent = v.InferOutput<typeof InputEventSchema>;
export type Pull = v.InferOutput<typeof PullSchema>;
export type InputChange = v.InferOutput<typeof InputChangeSchema>;
