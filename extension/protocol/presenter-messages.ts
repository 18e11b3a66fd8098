import * as v from "valibot";
import { KEYS } from "../engine/input/keys";
import { MAX_EVENTS_PER_PULL, MAX_FPS, MAX_MESSAGE_BUTTONS } from "./limits";
import { count, range } from "./schemas";

const key = v.picklist(KEYS);
const position = v.pipe(range(-1e6, 1e6), v.integer());
const axis = range(-1, 1);

const InputEventSchema = v.variant("type", [
  v.object({ type: v.literal("down"), key }),
  v.object({ type: v.literal("up"), key }),
  // All that is down, sent when the game may have missed some edges.
  v.object({ type: v.literal("held"), keys: v.pipe(v.array(key), v.maxLength(KEYS.length)) }),
  v.object({ type: v.literal("move"), x: position, y: position }),
  v.object({ type: v.literal("wheel"), notches: range(-1000, 1000) }),
  v.object({ type: v.literal("pad"), sticks: v.nullable(v.tuple([axis, axis, axis, axis])) }),
]);

const PullSchema = v.object({
  type: v.literal("pull"),
  /** Counts up. A frame names the last pull, and so the last input, that it includes. */
  id: count(),
  /** How many ticks have come due on the display's clock since the last pull. */
  ticks: count(MAX_FPS * 4),
  events: v.pipe(v.array(InputEventSchema), v.maxLength(MAX_EVENTS_PER_PULL)),
});

const PresenterMessageSchema = v.variant("type", [
  v.object({ type: v.literal("ready") }),
  PullSchema,
  v.object({
    type: v.literal("answer"),
    id: count(),
    button: v.nullable(count(MAX_MESSAGE_BUTTONS - 1)),
  }),
  v.object({ type: v.literal("restart") }),
  v.object({ type: v.literal("dismiss"), notice: v.string() }),
  v.object({ type: v.literal("open"), file: v.string(), line: count(), column: count() }),
  v.object({
    type: v.literal("toggle"),
    setting: v.picklist(["muted", "showStats", "restartOnSave"]),
  }),
]);

export type InputEvent = v.InferOutput<typeof InputEventSchema>;
export type Pull = v.InferOutput<typeof PullSchema>;
/** What a presenter sends to whoever runs the game. */
export type PresenterMessage = v.InferOutput<typeof PresenterMessageSchema>;

/** Returns undefined for anything that is not a presenter's message. */
export function parsePresenterMessage(value: unknown): PresenterMessage | undefined {
  const result = v.safeParse(PresenterMessageSchema, value);
  return result.success ? result.output : undefined;
}
