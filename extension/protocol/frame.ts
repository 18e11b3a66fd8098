import type { Label, Wave } from "../engine";

export const WAVES: Wave[] = ["square", "triangle", "sawtooth", "sine", "noise"];

export interface ToneEvent {
  type: "tone";
  wave: Wave;
  fromHertz: number;
  toHertz: number;
  /** This and the other times are in seconds. */
  duration: number;
  attack: number;
  release: number;
  delay: number;
  volume: number;
}

/** How many sample buffers a presenter keeps, so that a repeated sound travels once. */
export const SAMPLE_SLOTS = 32;

export interface SamplesEvent {
  type: "samples";
  slot: number;
  /** 16-bit little-endian values. Absent when the slot holds them already. */
  pcm?: Uint8Array;
  rate: number;
  speed: number;
  volume: number;
}

export type SoundEvent = ToneEvent | SamplesEvent;

export interface Music {
  stepSeconds: number;
  tracks: { notes: string; wave: Wave; volume: number }[];
}

export interface Dialog {
  id: number;
  text: string;
  buttons: string[];
}

/** What lasts from frame to frame. A presenter that loads late needs this and a picture. */
export interface Stage {
  caption: string;
  controls: string;
  fps: number;
  /** Set where frames come less often than ticks. */
  pullRate?: number;
  dialog: Dialog | null;
  music: Music | null;
}

/** A deflated framebuffer. */
export interface Picture {
  width: number;
  height: number;
  /** The size of its palette, or 0 if it has none. */
  colors: number;
  data: Uint8Array;
}

export interface Frame {
  type: "frame";
  /** The last pull that this frame answers. */
  pull: number;
  tick: number;
  /** Absent when no pixel changed. */
  picture?: Picture;
  /** Absent when unchanged. */
  stage?: Stage;
  /** Absent when unchanged. */
  labels?: Label[];
  /** For a solo game: the ticks that can be gone to, whether it is held at one, and the seek that this answers. */
  time?: { first: number; end: number; paused: boolean; isReplay: boolean; seekTarget?: number };
  sounds: SoundEvent[];
  updateMs: number;
  drawMs: number;
}

/** What was on the screen from a tick on. */
export interface Still {
  tick: number;
  picture: Picture;
  labels: Label[];
}

/** Pictures in the order of their ticks. */
export interface Clip {
  fps: number;
  stills: Still[];
  /** The tick after the last one shown. */
  endTick: number;
}
