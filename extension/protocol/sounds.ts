// The driver's published types include these, so they are not inferred from a schema.
import type { Tone } from "../engine/sound/sound";

/** A tone with its defaults filled in, and its pitches in hertz. */
export interface ToneEvent extends Required<Omit<Tone, "pitch" | "slideTo">> {
  type: "tone";
  fromHertz: number;
  toHertz: number;
}

export interface PlayedSamples {
  type: "samples";
  pcm: Int16Array;
  rate: number;
  speed: number;
  volume: number;
}

/** With `to`, it is for that player alone. */
export type PlayedSound = (ToneEvent | PlayedSamples) & { to?: number };
