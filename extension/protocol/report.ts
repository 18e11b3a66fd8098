// A report is a replay that an exported page or a test has written. It has no hash for each tick, and opens at its end.
import * as v from "valibot";
import { PullSchema } from "./input-schemas";
import { MAX_CAPTION_LENGTH, MAX_LOG_LENGTH } from "./limits";
import type { Opening, Origin, TickRecord } from "./record";
import { count, text } from "./schemas";

const { device, mainKeys } = PullSchema.entries;

export const ReportSchema = v.object({
  from: v.picklist(["page", "test"]),
  /** What the player's error card said. With `isHang`, the last tick or the picture after it never ended. */
  fault: v.optional(
    v.object({
      heading: text(MAX_CAPTION_LENGTH),
      message: text(MAX_LOG_LENGTH),
      isHang: v.optional(v.boolean()),
    }),
  ),
  /** The state's hash before one tick, which is the same in every build of a game. */
  check: v.optional(v.object({ tick: count(), hash: v.number() })),
  /** What the player played with, which `draw` may ask for. */
  controls: v.optional(v.object({ device: v.unwrap(device), mainKeys: v.unwrap(mainKeys) })),
});

export type Report = v.InferOutput<typeof ReportSchema>;
export type ReportCheck = NonNullable<Report["check"]>;

/** What a Worker tells its page before the game gets it: that a run begins, what `init` is given, or a tick's input. */
export type Heard = { type: "heard" } & (
  { origin: Origin } | { start: Opening } | { tick: number; record: TickRecord }
);
