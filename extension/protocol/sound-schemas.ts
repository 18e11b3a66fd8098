import * as v from "valibot";
import { parseTrack } from "../engine/sound/notes";
import { WAVES } from "../engine/sound/sound";
import * as limits from "./limits";
import { bytes, count, list, range, text, whole } from "./schemas";
import type { FileEvent, Loop, Music, SoundFileInfo, StopEvent, ToneEvent } from "./sounds";

const wave = v.picklist(WAVES);
const volume = range(0, 1);
const pan = range(-1, 1);
const speed = range(limits.MIN_SOUND_SPEED, limits.MAX_SOUND_SPEED);
const rate = range(limits.MIN_SAMPLE_RATE, limits.MAX_SAMPLE_RATE);
const hertz = range(limits.MIN_HERTZ, limits.MAX_HERTZ);
/** An effect that is played slowly lasts longer. */
const seconds = range(0, limits.MAX_SOUND_SECONDS / limits.MIN_SOUND_SPEED);
const name = text(limits.MAX_SOUND_NAME_LENGTH);
const voice = { name: v.optional(name), pan: v.optional(pan), volume };
/** 16-bit little-endian values. */
const pcm = v.pipe(
  bytes(2 * limits.MAX_SAMPLE_RATE * limits.MAX_SOUND_SECONDS),
  v.check(({ length }) => length % 2 === 0),
);

const ToneSchema = v.object({
  type: v.literal("tone"),
  wave,
  fromHertz: hertz,
  toHertz: hertz,
  duration: seconds,
  attack: seconds,
  release: seconds,
  delay: seconds,
  ...voice,
});

const SamplesSchema = v.object({
  type: v.literal("samples"),
  slot: count(limits.SAMPLE_SLOTS - 1),
  /** Absent when the slot holds them already. */
  pcm: v.optional(pcm),
  rate,
  speed,
  ...voice,
});

export type SamplesEvent = v.InferOutput<typeof SamplesSchema>;
export type SoundEvent = ToneEvent | SamplesEvent | FileEvent | StopEvent;

export const SoundEventSchema: v.GenericSchema<SoundEvent> = v.variant("type", [
  ToneSchema,
  SamplesSchema,
  v.object({ type: v.literal("file"), file: name, speed, ...voice }),
  v.object({ type: v.literal("stop"), name: voice.name }),
]);

export const LoopSchema: v.GenericSchema<Loop> = v.object({
  name,
  sound: name,
  volume,
  speed,
  pan,
  to: v.optional(count()),
  source: v.optional(
    v.union([
      v.object({ tones: list(ToneSchema, limits.MAX_SOUNDS_PER_TICK) }),
      v.object({ pcm, rate }),
      v.object({ file: name }),
    ]),
  ),
});

function isTrack(notes: string): boolean {
  try {
    const steps = parseTrack(notes).length;
    return steps > 0 && steps <= limits.MAX_TRACK_STEPS;
  } catch {
    return false;
  }
}

const notes = v.pipe(text(32 * limits.MAX_TRACK_STEPS), v.check(isTrack));
const tick = range(-1e12, 1e12);
const playback = {
  volume,
  loop: v.boolean(),
  loopStart: range(0, limits.MAX_SOUND_FILE_SECONDS + 1),
  startTick: tick,
  endTick: v.optional(tick),
  isPaused: v.optional(v.boolean()),
  fade: v.optional(v.object({ from: volume, startTick: tick, endTick: tick })),
};

export const MusicSchema: v.GenericSchema<Music> = v.union([
  v.object({
    ...playback,
    stepSeconds: range(60 / limits.MAX_TEMPO / limits.MAX_STEPS_PER_BEAT, 60 / limits.MIN_TEMPO),
    tracks: list(v.object({ notes, wave, volume }), limits.MAX_TRACKS),
  }),
  v.object({ ...playback, file: name }),
]);

const fileSeconds = range(0, limits.MAX_SOUND_FILE_SECONDS + 1);

export const SoundFileSchema: v.GenericSchema<SoundFileInfo> = v.object({
  file: name,
  hash: text(64),
  bytes: whole(1, limits.MAX_WAV_BYTES * 2),
  seconds: fileSeconds,
  rate,
  channels: whole(1, 2),
  isPadded: v.optional(v.boolean()),
  links: v.optional(
    list(v.object({ start: count(), end: count(), seconds: fileSeconds }), limits.MAX_OGG_LINKS),
  ),
});

/** A piece of a sound file's asset, which a pull has asked for. */
export const SoundPartSchema = v.object({
  hash: text(64),
  offset: count(),
  bytes: bytes(limits.MAX_SOUND_PART_BYTES),
});
