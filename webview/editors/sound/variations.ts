// Makes up sound effects, and varies them. `random` gives numbers from 0 up to 1.
import type { Tone } from "../../../extension/engine";
import { clamp, lerp } from "../../../extension/engine/geometry";
import { WAVES } from "../../../extension/engine/sound/sound";
import { MAX_SOUND_SECONDS } from "../../../extension/protocol/limits";
import { toTone } from "../../../extension/simulation/context/sound-checks";

export const [LOWEST_HERTZ, HIGHEST_HERTZ] = [20, 8000];

/** Rounds its numbers, so that the file stays readable. */
export function tidy(tone: Tone): Tone {
  const rounded = { ...tone };
  for (const name of ["pitch", "slideTo"] as const) {
    if (typeof tone[name] === "number") rounded[name] = Math.round(tone[name]);
  }
  for (const name of ["duration", "attack", "release", "delay", "volume", "pan"] as const) {
    if (tone[name] !== undefined) rounded[name] = Math.round(tone[name] * 1000) / 1000;
  }
  return rounded;
}

/** It is a slide, a run of notes, or a bang, since most other settings sound like nothing. */
export function randomTones(random: () => number): Tone[] {
  const between = (least: number, most: number): number => least * (most / least) ** random();
  const wave = WAVES[Math.floor(random() * 4)];
  const volume = wave === "square" || wave === "sawtooth" ? 0.3 : 0.6;
  const [kind, pitch, duration] = [random(), between(150, 1400), between(0.08, 0.5)];
  const slide = {
    wave,
    pitch,
    slideTo: pitch * between(0.2, 4),
    duration,
    release: duration * lerp(0.3, 0.9, random()),
    volume,
  };
  if (kind < 0.4) return [tidy(slide)];
  if (kind > 0.7) {
    const noise = { ...slide, wave: "noise", slideTo: pitch * between(0.05, 0.8), volume: 0.5 };
    return [
      noise,
      { ...slide, pitch: between(70, 220), slideTo: between(25, 70), duration: duration * 0.7 },
    ].map(tidy);
  }
  const [count, gap, way] = [
    2 + Math.floor(random() * 4),
    between(0.04, 0.11),
    random() < 0.7 ? 1 : -1,
  ];
  let semitones = 0;
  return Array.from({ length: count }, (_, at) => {
    if (at > 0) semitones += way * [3, 4, 5, 7][Math.floor(random() * 4)];
    return tidy({
      wave,
      pitch: pitch * 2 ** (semitones / 12),
      duration: gap * (at === count - 1 ? 3 : 1.1),
      delay: at * gap,
      volume,
    });
  });
}

/** All tones move alike, so a tune stays that tune. */
export function mutate(tones: readonly Tone[], random: () => number): Tone[] {
  const [higher, slide, longer] = [0.2, 0.25, 0.2].map((most) => (1 + most) ** (2 * random() - 1));
  const hertz = (value: number): number => clamp(value * higher, LOWEST_HERTZ, HIGHEST_HERTZ);
  return tones.map((tone) => {
    const whole = toTone(tone);
    const varied = { ...tone, pitch: hertz(whole.fromHertz) };
    if (tone.slideTo !== undefined) varied.slideTo = hertz(whole.toHertz * slide);
    for (const name of ["duration", "attack", "release", "delay"] as const) {
      if (name === "duration" || tone[name] !== undefined)
        varied[name] = Math.min(whole[name] * longer, MAX_SOUND_SECONDS);
    }
    return tidy(varied);
  });
}
