// Tells the kinds of sound apart that `sound.play` takes.
import type { Effect, Samples, SoundFile, Tone, Tones } from "../../engine";
import { MAX_TONES } from "../../protocol/limits";
import type { Loop } from "../../protocol/sounds";
import { checkChoice, checkWhole } from "../checks";
import { bytesOf } from "../state/contents";
import { hashBytes } from "../state/hash-bytes";
import type { TickScope } from "../world";
import { fileOf, toPcm, toTone } from "./sound-checks";
import { EFFECTS } from "./sound-effects";

const EFFECT_NAMES = Object.keys(EFFECTS) as Effect[];

export type Source = Effect | Tones | SoundFile | Samples;

/** `id` tells what is heard. `name` is what it goes by, which is the id where it has no other. */
export type Playable = { id: string; name: string } & (
  { tones: readonly Tone[] } | { file: string } | { pcm: Int16Array; rate: number }
);

export function identify(scope: Pick<TickScope, "game">, sound: Source): Playable {
  if (typeof sound !== "object" || sound === null)
    return {
      id: sound,
      name: sound,
      tones: EFFECTS[checkChoice("An effect", sound, EFFECT_NAMES)],
    };
  if ("tones" in sound) {
    const { tones } = sound;
    checkWhole("The number of tones in an effect", tones?.length, 0, MAX_TONES);
    const hash = hashBytes(new TextEncoder().encode(JSON.stringify(tones)));
    const id = `tones ${(hash >>> 0).toString(36)}`;
    return { id, name: sound.file ?? id, tones };
  }
  const file = fileOf(scope, sound);
  if (file) return { id: file, name: file, file };
  const pcm = toPcm(sound as Samples);
  const { rate } = sound as Samples;
  const id = `samples ${((hashBytes(bytesOf(pcm)) + rate) >>> 0).toString(36)}`;
  return { id, name: id, pcm, rate };
}

export function sourceOf(playable: Playable): Loop["source"] {
  if ("tones" in playable) return { tones: playable.tones.map((tone) => toTone(tone)) };
  return "file" in playable
    ? { file: playable.file }
    : { pcm: bytesOf(playable.pcm), rate: playable.rate };
}
