import type { Frame } from "../protocol/frame";
import type { Pull } from "../protocol/input-schemas";
import {
  MAX_LOOPS,
  MAX_SOUND_FILES,
  MAX_SOUND_PART_BYTES,
  MAX_SOUNDS_PER_FRAME,
  SAMPLE_SLOTS,
} from "../protocol/limits";
import type { SamplesEvent } from "../protocol/sound-schemas";
import type { Loop, PlayedSamples, PlayedSound } from "../protocol/sounds";
import type { GameAssets } from "../simulation/game-assets";

type FrameSounds = Pick<Frame, "sounds" | "loops" | "soundFiles" | "soundPart">;

const LOOP_FIELDS = ["name", "sound", "volume", "speed", "pan", "to"] as const;

/** What one presenter is to hear, and what of that it has been sent. */
export class SoundSender {
  /** The part of a sound file that the presenter has asked for. */
  want: Pull["want"];
  maxPartBytes = MAX_SOUND_PART_BYTES;
  private queued: PlayedSound[] = [];
  private slots: Int16Array[] = [];
  private nextSlot = 0;
  private loops: Loop[] = [];
  private sentLoops: Loop[] | undefined;
  private assets: GameAssets | undefined;
  private listedAssets: GameAssets | undefined;

  get hasQueued(): boolean {
    return this.queued.length > 0;
  }

  /** For a presenter that may have nothing. One that has sound files keeps them, since it asks for those itself. */
  reset(): void {
    this.slots = [];
    this.nextSlot = 0;
    this.sentLoops = this.listedAssets = undefined;
  }

  queue(sound: PlayedSound): void {
    if (this.queued.push(sound) > MAX_SOUNDS_PER_FRAME) this.queued.shift();
  }

  /** Takes the loops that are for all, or for a player whom this presenter `hears`. With `assets`, it serves their sound files. */
  follow(loops: Loop[], hears: (player: number) => boolean, assets?: GameAssets): void {
    if (loops.length > 0 || this.loops.length > 0)
      this.loops = loops.filter(({ to }) => to === undefined || hears(to)).slice(0, 2 * MAX_LOOPS);
    this.assets = assets;
  }

  take(): FrameSounds {
    const { assets, want, loops, sentLoops } = this;
    const frame: FrameSounds = {
      sounds: this.queued
        .splice(0)
        .map((sound) => (sound.type === "samples" ? this.toEvent(sound) : sound)),
    };
    if (this.hasOtherLoops) {
      frame.loops = loops.map(({ name, sound, volume, speed, pan, to, source }) => {
        const isKnown = sentLoops?.some((sent) => sent.sound === sound);
        return { name, sound, volume, speed, pan, to, source: isKnown ? undefined : source };
      });
      this.sentLoops = frame.loops;
    }
    if (assets && assets !== this.listedAssets) {
      frame.soundFiles = Array.from(assets.sounds.values(), ({ info }) => info).slice(
        0,
        MAX_SOUND_FILES,
      );
      this.listedAssets = assets;
    }
    // A guest who is sent pictures may have the sounds, but none of the other assets.
    if (want && assets && [...assets.sounds.values()].some(({ info }) => info.hash === want.hash)) {
      const { hash, offset, length } = want;
      const bytes = assets.deflated[hash].subarray(
        offset,
        offset + Math.min(length, this.maxPartBytes),
      );
      frame.soundPart = { hash, offset, bytes: new Uint8Array(bytes) };
    }
    this.want = undefined;
    return frame;
  }

  get hasOtherLoops(): boolean {
    const { loops, sentLoops } = this;
    return (
      loops.length !== sentLoops?.length ||
      loops.some((loop, at) => LOOP_FIELDS.some((field) => loop[field] !== sentLoops[at][field]))
    );
  }

  private toEvent({ pcm, ...rest }: PlayedSamples): SamplesEvent {
    const known = this.slots.findIndex(
      (held) => held.length === pcm.length && held.every((value, i) => value === pcm[i]),
    );
    if (known >= 0) return { ...rest, slot: known };
    const slot = this.nextSlot++ % SAMPLE_SLOTS;
    this.slots[slot] = pcm;
    return { ...rest, slot, pcm: new Uint8Array(pcm.buffer) };
  }
}
