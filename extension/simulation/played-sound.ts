import type { ToneEvent } from "../protocol/frame";

export interface PlayedSamples {
  type: "samples";
  pcm: Int16Array;
  rate: number;
  speed: number;
  volume: number;
}

/** With `to`, it is for that player alone. */
export type PlayedSound = (ToneEvent | PlayedSamples) & { to?: number };
