// The driver's published types include these, so they are not inferred from a schema.
import type { Playback } from "../engine/sound/playback";
import type { Tone, Track, Wave } from "../engine/sound/sound";

interface Voice {
  /** What it goes by in `sound.stop`: the name of its effect or its file, unless the game has chosen one. */
  name?: string;
  /** From -1, left, to 1, right. */
  pan?: number;
}

/** A tone with its defaults filled in, and its pitches in hertz. */
export interface ToneEvent extends Voice, Required<Omit<Tone, "pitch" | "slideTo" | "pan">> {
  type: "tone";
  wave: Wave;
  fromHertz: number;
  toHertz: number;
}

export interface PlayedSamples extends Voice {
  type: "samples";
  pcm: Int16Array;
  rate: number;
  speed: number;
  volume: number;
}

export interface FileEvent extends Voice {
  type: "file";
  file: string;
  speed: number;
  volume: number;
}

/** Ends the effects of one name, or all of them. */
export interface StopEvent {
  type: "stop";
  name?: string;
}

/** With `to`, it is for that player alone. */
export type PlayedSound = (ToneEvent | PlayedSamples | FileEvent | StopEvent) & { to?: number };

/** An effect that plays again and again. */
export interface Loop extends Required<Voice> {
  volume: number;
  speed: number;
  to?: number;
  /** Tells what it plays. In a frame, `source` is absent if a loop of the last list had the same `sound`. */
  sound: string;
  source?: { tones: ToneEvent[] } | { pcm: Uint8Array; rate: number } | { file: string };
}

export interface SongPiece {
  stepSeconds: number;
  tracks: (Required<Omit<Track, "name">> & { wave: Wave })[];
}

export type Music = Playback & (SongPiece | { file: string });

/** An imported sound. Its asset is `bytes` long. */
export interface SoundFileInfo {
  file: string;
  hash: string;
  bytes: number;
  seconds: number;
  rate: number;
  channels: number;
  /** Set for an MP3 that does not say how much silence its encoder has added. */
  isPadded?: boolean;
  /** The streams of a chained OGG, by their offsets in the inflated asset. */
  links?: { start: number; end: number; seconds: number }[];
}
