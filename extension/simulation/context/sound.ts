import {
  clamp,
  type Effect,
  type Samples,
  type Song,
  type Sound,
  type SoundEffects,
  type Tone,
} from "../../engine";
import { noteToHertz, parseTrack } from "../../engine/sound/notes";
import { WAVES } from "../../engine/sound/sound";
import type { Music } from "../../protocol/frame";
import * as limits from "../../protocol/limits";
import type { PlayedSamples, PlayedSound, ToneEvent } from "../../protocol/sounds";
import { checkChoice, checkRange, checkWhole } from "../checks";
import type { Effects, TickScope } from "../world";
import { EFFECTS } from "./sound-effects";

const EFFECT_NAMES = Object.keys(EFFECTS) as Effect[];

export function createSound(scope: TickScope): Sound {
  /** How many sounds each listener has had in the tick that `counted` belongs to. */
  const counts = new Map<number | undefined, number>();
  let counted: Effects | undefined;

  const effectsFor = (to: number | undefined): SoundEffects => {
    const emit = (sound: PlayedSound): void => {
      if (counted !== scope.effects) counts.clear();
      counted = scope.effects;
      const count = counts.get(to) ?? 0;
      if (count >= limits.MAX_SOUNDS_PER_TICK) return;
      counts.set(to, count + 1);
      if (to !== undefined) sound.to = to;
      counted.sounds.push(sound);
    };
    return {
      play(sound, { volume = 1, speed = 1 } = {}) {
        checkRange("A sound's speed", speed, limits.MIN_SOUND_SPEED, limits.MAX_SOUND_SPEED);
        if (typeof sound === "object") return emit(toSamples(sound, speed, toVolume(volume)));
        const effect = checkChoice("An effect", sound, EFFECT_NAMES);
        for (const tone of EFFECTS[effect]) emit(toTone(tone, speed, toVolume(volume)));
      },
      tone: (tone) => emit(toTone(tone)),
      noise: (tone) => emit(toTone({ ...tone, wave: "noise" })),
    };
  };

  return {
    ...effectsFor(undefined),
    to: (player) => effectsFor(checkWhole("A player's id", player, 1, Number.MAX_SAFE_INTEGER)),
    music(song) {
      scope.world.music = toMusic(song, scope.world.music);
    },
    stopMusic() {
      scope.world.music = null;
    },
  };
}

/** Games compute volumes and pitches, so one that is out of range is clamped, not fatal. */
function toVolume(volume: number): number {
  return clamp(checkRange("A volume", volume, -Infinity, Infinity), 0, 1);
}

function toHertz(pitch: number | string, speed: number): number {
  const hertz = typeof pitch === "string" ? noteToHertz(pitch) : pitch;
  return clamp(
    checkRange("A pitch", hertz, -Infinity, Infinity) * speed,
    limits.MIN_HERTZ,
    limits.MAX_HERTZ,
  );
}

function toTone(tone: Tone, speed: number = 1, loudness: number = 1): ToneEvent {
  const { pitch = "A4", slideTo = pitch, duration = 0.15, release = duration / 2 } = tone;
  const seconds = (name: string, value: number): number =>
    checkRange(`A tone's ${name}, in seconds,`, value, 0, limits.MAX_SOUND_SECONDS) / speed;
  return {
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
}

function toSamples({ data, rate }: Samples, speed: number, volume: number): PlayedSamples {
  checkRange("A sample rate", rate, limits.MIN_SAMPLE_RATE, limits.MAX_SAMPLE_RATE);
  checkRange("The length of samples, in seconds,", data.length / rate, 0, limits.MAX_SOUND_SECONDS);
  const pcm = new Int16Array(data.length);
  for (let i = 0; i < pcm.length; i++) pcm[i] = Math.max(-1, Math.min(1, data[i])) * 32767;
  return { type: "samples", pcm, rate, speed, volume };
}

function toMusic({ tempo = 120, stepsPerBeat = 2, tracks }: Song, playing: Music | null): Music {
  checkRange("A song's tempo", tempo, limits.MIN_TEMPO, limits.MAX_TEMPO);
  checkWhole("A song's stepsPerBeat", stepsPerBeat, 1, limits.MAX_STEPS_PER_BEAT);
  checkWhole("The number of tracks", tracks.length, 1, limits.MAX_TRACKS);
  return {
    stepSeconds: 60 / tempo / stepsPerBeat,
    tracks: tracks.map(({ notes, wave = "square", volume = 0.3 }, index) => {
      if (notes !== playing?.tracks[index]?.notes) {
        checkWhole(
          "The number of steps in a track",
          parseTrack(notes).length,
          1,
          limits.MAX_TRACK_STEPS,
        );
      }
      return { notes, wave: checkChoice("A wave", wave, WAVES), volume: toVolume(volume) };
    }),
  };
}
