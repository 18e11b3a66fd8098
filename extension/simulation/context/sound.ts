import type { Sound, SoundEffects } from "../../engine";
import * as limits from "../../protocol/limits";
import type { Loop, PlayedSound } from "../../protocol/sounds";
import { checkRange, checkText, checkWhole } from "../checks";
import type { Effects, TickScope } from "../world";
import { createMusic } from "./music";
import { identify, sourceOf, type Playable, type Source } from "./playable";
import { toPan, toTone, toVolume } from "./sound-checks";

export function createSound(scope: TickScope): Sound {
  /** How many sounds each listener has had in the tick that `counted` belongs to. */
  const counts = new Map<number | undefined, number>();
  let counted: Effects | undefined;

  const nameOf = (sound: string | Source): string =>
    typeof sound === "string" ? checkName(sound) : identify(scope, sound).name;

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
      sound: Source,
      playable: Playable,
      settings: Pick<Loop, "name" | "volume" | "speed" | "pan">,
    ): void => {
      const { loops, tick } = scope.world;
      const own = loops.filter((each) => each.to === to);
      const last =
        own.find(({ name }) => name === settings.name) ??
        own.find(({ mayBeEdited, askedAt }) => mayBeEdited && askedAt === tick - 1);
      if (!last && own.length >= limits.MAX_LOOPS) {
        throw new RangeError(
          `${limits.MAX_LOOPS} sounds are looping, which is the limit. End some with sound.stop.`,
        );
      }
      const isSame = last?.sound === playable.id;
      loops[last ? loops.indexOf(last) : loops.length] = {
        ...settings,
        to,
        sound: playable.id,
        source: isSame ? last.source : sourceOf(playable),
        effect: scope.game.scope.pathOf(sound),
        hasOwnName: settings.name !== playable.name,
        askedAt: tick,
      };
      if (!isSame) scope.effects.played.push(settings.name);
    };

    return {
      play(sound, options = {}) {
        const playable = identify(scope, sound);
        const speed = checkRange(
          "A sound's speed",
          options.speed ?? 1,
          limits.MIN_SOUND_SPEED,
          limits.MAX_SOUND_SPEED,
        );
        const [volume, pan] = [toVolume(options.volume ?? 1), toPan(options.pan ?? 0)];
        const name = checkName(options.name ?? playable.name);
        if (options.loop) return keepLooping(sound, playable, { name, volume, speed, pan });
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
        const name = sound === undefined ? undefined : nameOf(sound);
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
