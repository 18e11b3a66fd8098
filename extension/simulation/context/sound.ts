import type { Effect, Samples, Sound, SoundEffects, SoundFile, Tone, Tones } from "../../engine";
import * as limits from "../../protocol/limits";
import type { Loop, PlayedSound } from "../../protocol/sounds";
import { checkChoice, checkRange, checkText, checkWhole } from "../checks";
import { bytesOf } from "../state/contents";
import { hashBytes } from "../state/hash-bytes";
import type { Effects, TickScope } from "../world";
import { createMusic } from "./music";
import { fileOf, toPan, toPcm, toTone, toVolume } from "./sound-checks";
import { EFFECTS } from "./sound-effects";

const EFFECT_NAMES = Object.keys(EFFECTS) as Effect[];

/** What `play` has been given, with the name that it goes by. */
type Playable = { id: string } & (
  { tones: readonly Tone[] } | { file: string } | { pcm: Int16Array; rate: number }
);

export function createSound(scope: TickScope): Sound {
  /** How many sounds each listener has had in the tick that `counted` belongs to. */
  const counts = new Map<number | undefined, number>();
  let counted: Effects | undefined;

  const identify = (sound: Effect | Tones | SoundFile | Samples): Playable => {
    if (typeof sound !== "object" || sound === null) {
      return { id: sound, tones: EFFECTS[checkChoice("An effect", sound, EFFECT_NAMES)] };
    }
    if ("tones" in sound) {
      const { tones } = sound;
      checkWhole("The number of tones in an effect", tones?.length, 0, limits.MAX_TONES);
      const hash = hashBytes(new TextEncoder().encode(JSON.stringify(tones)));
      return { id: `tones ${(hash >>> 0).toString(36)}`, tones };
    }
    const file = fileOf(scope, sound);
    if (file) return { id: file, file };
    const [pcm, { rate }] = [toPcm(sound as Samples), sound as Samples];
    return { id: `samples ${((hashBytes(bytesOf(pcm)) + rate) >>> 0).toString(36)}`, pcm, rate };
  };

  const effectsFor = (to: number | undefined): SoundEffects => {
    const emit = (sound: PlayedSound): void => {
      if (counted !== scope.effects) counts.clear();
      counted = scope.effects;
      const count = counts.get(to) ?? 0;
      if (count >= limits.MAX_SOUNDS_PER_TICK && sound.type !== "stop") return;
      counts.set(to, count + 1);
      if (to !== undefined) sound.to = to;
      counted.sounds.push(sound);
    };

    /** A loop of the same name goes on unbroken, with the new settings. */
    const keepLooping = (
      playable: Playable,
      settings: Pick<Loop, "name" | "volume" | "speed" | "pan">,
    ): void => {
      const { loops } = scope.world;
      const at = loops.findIndex((each) => each.to === to && each.name === settings.name);
      if (loops[at]?.sound === playable.id) return void Object.assign(loops[at], settings);
      if (at < 0 && loops.filter((each) => each.to === to).length >= limits.MAX_LOOPS) {
        throw new RangeError(
          `${limits.MAX_LOOPS} sounds are looping, which is the limit. End some with sound.stop.`,
        );
      }
      loops[at < 0 ? loops.length : at] = {
        ...settings,
        to,
        sound: playable.id,
        source: sourceOf(playable),
      };
      scope.effects.played.push(settings.name);
    };

    return {
      play(sound, options = {}) {
        const playable = identify(sound);
        const speed = checkRange(
          "A sound's speed",
          options.speed ?? 1,
          limits.MIN_SOUND_SPEED,
          limits.MAX_SOUND_SPEED,
        );
        const [volume, pan] = [toVolume(options.volume ?? 1), toPan(options.pan ?? 0)];
        const name = checkName(options.name ?? playable.id);
        if (options.loop) return keepLooping(playable, { name, volume, speed, pan });
        scope.effects.played.push(name);
        const voice = pan === 0 ? { name } : { name, pan };
        if ("tones" in playable) {
          for (const tone of playable.tones) emit({ ...toTone(tone, speed, volume), ...voice });
        } else if ("file" in playable)
          emit({ type: "file", file: playable.file, speed, volume, ...voice });
        else
          emit({
            type: "samples",
            pcm: playable.pcm,
            rate: playable.rate,
            speed,
            volume,
            ...voice,
          });
      },
      stop(sound) {
        const name =
          sound === undefined
            ? sound
            : typeof sound === "string"
              ? checkName(sound)
              : identify(sound).id;
        const { world } = scope;
        const ends = (loop: Loop): boolean =>
          (to ?? loop.to) === loop.to && (name ?? loop.name) === loop.name;
        world.loops = world.loops.filter((loop) => !ends(loop));
        emit({ type: "stop", name });
      },
      tone: (tone) => emit(toTone(tone)),
      noise: (tone) => emit(toTone({ ...tone, wave: "noise" })),
    };
  };

  // Spreading the music's controls would read `musicTime` now.
  return Object.assign(createMusic(scope), effectsFor(undefined), {
    to: (player: number) =>
      effectsFor(checkWhole("A player's id", player, 1, Number.MAX_SAFE_INTEGER)),
  });
}

function checkName(name: string): string {
  return checkText("A sound's name", name, limits.MAX_SOUND_NAME_LENGTH);
}

function sourceOf(playable: Playable): Loop["source"] {
  if ("tones" in playable) return { tones: playable.tones.map((tone) => toTone(tone)) };
  return "file" in playable
    ? { file: playable.file }
    : { pcm: bytesOf(playable.pcm), rate: playable.rate };
}
