// A guest runs the host's code in a sandbox. The page around it may be of another release, so these are part of the protocol.
import * as v from "valibot";
import { FrameSchema } from "./frame";
import { GuestInputSchema } from "./guest-messages";
import type { Pull } from "./input-schemas";
import { MAX_SNAPSHOT_BYTES } from "./limits";
import type { Packet } from "./relay-messages";
import { bytes, count, text } from "./schemas";
import type { Assets } from "./script";

/** One version of a game's code, with all its parts deflated. */
export interface GameProgram {
  id: number;
  script: Uint8Array;
  assets: Assets;
}

/** All that a sandbox runs. `runtime` is the script of its Worker. */
export interface Program extends GameProgram {
  runtime: Uint8Array;
}

/** Tells a page to run this, or with no program, to take frames. */
export interface Run {
  type: "run";
  program?: Program;
}

export type ToSandbox = ({ type: "load" } & GameProgram) | Packet | Pull | { type: "handOver" };

export const FromSandboxSchema = v.variant("type", [
  FrameSchema,
  GuestInputSchema,
  /** It wants the host's state. It says so once it has loaded, and after a drift. */
  v.object({ type: v.literal("sync"), driftedAt: v.optional(count()) }),
  /** It has started from the host's state, and wants to hear again which keys are down. */
  v.object({ type: v.literal("reset") }),
  /** The answer to `handOver`. It goes straight into another sandbox. */
  v.object({
    type: v.literal("state"),
    origin: v.object({ seed: v.number(), startMs: v.number() }),
    start: v.object({
      json: text(MAX_SNAPSHOT_BYTES),
      buffers: v.array(bytes(MAX_SNAPSHOT_BYTES)),
    }),
  }),
  v.object({ type: v.literal("failed") }),
]);

export type FromSandbox = v.InferOutput<typeof FromSandboxSchema>;
