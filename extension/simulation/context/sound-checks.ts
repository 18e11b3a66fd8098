// Turns what a game asks to hear into sounds with all their fields, or says what is wrong with it.
import { clamp, type Samples, type SoundFile, type Tone, type Tones } from "../../engine";
import { noteToHertz } from "../../engine/sound/notes";
import { WAVES } from "../../engine/sound/sound";
import * as limits from "../../protocol/limits";
import type { ToneEvent } from "../../protocol/sounds";
import { checkChoice, checkRange } from "../checks";
import type { TickScope } from "../world";

/** Games compute volumes, pans and pitches, so one that is out of range is clamped, not fatal. */
function clamped(name: string, value: number, min: number, max: number): number {
  return clamp(checkRange(name, value, -Infinity, Infinity), min, max);
}

export const toVolume = (volume: number): number => clamped("A volume", volume, 0, 1);
export const toPan = (pan: number): number => clamped("A pan", pan, -1, 1);

function toHertz(pitch: number | string, speed: number): number {
  const hertz = typeof pitch === "string" ? noteToHertz(pitch) : pitch;
  return clamp(clamped("A pitch", hertz, 0, Infinity) * speed, limits.MIN_HERTZ, limits.MAX_HERTZ);
}

export function toTone(tone: Tone, speed: number = 1, loudness: number = 1): ToneEvent {
  const { pitch = "A4", slideTo = pitch, duration = 0.15, release = duration / 2 } = tone;
  const seconds = (name: string, value: number): number =>
    checkRange(`A tone's ${name}, in seconds,`, value, 0, limits.MAX_SOUND_SECONDS) / speed;
  const event: ToneEvent = {
    type: "tone",
    wave: checkChoice("A wave", tone.wave ?? "square", WAVES),
    fromHertz: toHertz(pitch, speed),
    toHertz: toHertz(slideTo, speed),
    duration: seconds("duration", duration),
    attack: seconds("attack", tone.attack ?? 0.005),
    release: seconds("release", release),
    delay: seconds("delay", tone.delay ?? 0),
    volume: toVolume(tone.volume ?? 0.5) * loudness,
  };
  if (tone.pan) event.pan = toPan(tone.pan);
  return event;
}

export function toPcm({ data, rate }: Samples): Int16Array {
  if (!data)
    throw new TypeError(
      "A sound is an effect's name, an imported file, { tones } or { data, rate }.",
    );
  checkRange("A sample rate", rate, limits.MIN_SAMPLE_RATE, limits.MAX_SAMPLE_RATE);
  checkRange("The length of samples, in seconds,", data.length / rate, 0, limits.MAX_SOUND_SECONDS);
  const pcm = new Int16Array(data.length);
  for (let i = 0; i < pcm.length; i++) pcm[i] = Math.max(-1, Math.min(1, data[i])) * 32767;
  return pcm;
}

/** The `file` of an imported sound. A copy of a WAV may have other `data` or another `rate`, and is then samples like any others. */
export function fileOf({ game }: Pick<TickScope, "game">, sound: unknown): string | undefined {
  const { file, data, tones } = (sound ?? {}) as Partial<SoundFile & Samples & Tones>;
  if (typeof file !== "string" || tones) return undefined;
  return !data || game.assets.sounds.get(file)?.value === sound ? file : undefined;
}
