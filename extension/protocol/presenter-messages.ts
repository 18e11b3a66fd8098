import * as v from "valibot";
import { StillSchema, type Frame } from "./frame";
import { GuestInputSchema, SyncSchema } from "./guest-messages";
import { PullSchema } from "./input-schemas";
import { MAX_CAPTION_LENGTH, MAX_CHAT_LENGTH, MAX_MESSAGE_BUTTONS } from "./limits";
import type { Chat, Packet } from "./relay-messages";
import type { Run } from "./sandbox-messages";
import { count, text } from "./schemas";
import type { MatchStatus, Reset, Settings, Status } from "./status";

const TimeActionSchema = v.picklist(["toggle", "play", "back", "forward", "undoNan"]);

export const FromPresenterSchema = v.variant("type", [
  v.object({ type: v.literal("ready") }),
  PullSchema,
  GuestInputSchema,
  SyncSchema,
  /** A page that draws for itself says what its tab should read. */
  v.object({ type: v.literal("caption"), text: text(MAX_CAPTION_LENGTH) }),
  /** The answer to `wantClip`. */
  v.object({
    type: v.literal("clip"),
    fps: count(),
    stills: v.array(StillSchema),
    endTick: count(),
  }),
  /** Whether the player is holding or tapping keys. Only the page in an editor's tab says so. */
  v.object({ type: v.literal("keys"), inPlay: v.boolean() }),
  v.object({ type: v.literal("time"), action: TimeActionSchema }),
  v.object({ type: v.literal("seek"), tick: count() }),
  v.object({
    type: v.literal("answer"),
    id: count(),
    button: v.nullable(count(MAX_MESSAGE_BUTTONS - 1)),
  }),
  /** To a guest whose connection has ended, this means to try again. With `fromStart` it passes over a bookmark. */
  v.object({ type: v.literal("restart"), fromStart: v.optional(v.boolean()) }),
  /** Starts the game anew, and plays the input of this run again. */
  v.object({ type: v.literal("replayInput") }),
  /** A guest who found the match full wants to watch it. */
  v.object({ type: v.literal("watch") }),
  v.object({ type: v.literal("chat"), text: text(MAX_CHAT_LENGTH) }),
  /** Runs a command of the rewind tools. Only the page in an editor's tab has those. */
  v.object({ type: v.literal("tool"), name: v.string(), args: v.array(v.unknown()) }),
  /** Stores a choice of the Options sheet, or with no value forgets it. */
  v.object({
    type: v.literal("option"),
    name: text(2 * MAX_CAPTION_LENGTH),
    value: v.optional(text(100_000)),
  }),
  v.object({ type: v.literal("dismiss"), notice: v.string() }),
  v.object({ type: v.literal("open"), file: v.string(), line: count(), column: count() }),
  v.object({
    type: v.literal("toggle"),
    setting: v.picklist(["muted", "showStats", "restartOnSave"]),
  }),
]);

/** Pause or play, play if paused, pause and go one tick, or go back to before a NaN and play. */
export type TimeAction = v.InferOutput<typeof TimeActionSchema>;
/** What a presenter sends to whoever runs the game. */
export type FromPresenter = v.InferOutput<typeof FromPresenterSchema>;
/** What a presenter receives from whoever runs the game. */
export type ToPresenter = Frame | Reset | Status | Settings | MatchStatus | Chat;
/** What the page of a match receives. It may draw for itself, and then it alone has the pictures for a screenshot or a GIF. */
export type ToMatchPage = ToPresenter | Run | Packet | { type: "wantClip"; lastOnly: boolean };
