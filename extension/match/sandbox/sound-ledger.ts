import type { PlayedSound } from "../../protocol/sounds";

/** A correction moves a sound by no more than this. One that is further from any that was heard is a new one. */
const MOVED_SECONDS = 0.3;
/** A sound that a correction brings to light later than this would only confuse. */
const LATEST_SECONDS = 1;

/** A sound of some tick. */
export interface TimedSound {
  tick: number;
  sound: PlayedSound;
}

interface Entry {
  tick: number;
  /** What it sounded like, from the most exact likeness to the loosest. */
  likenesses: string[];
  /** Whether a tick as it now stands has made it. */
  isClaimed: boolean;
}

/** Remembers what a rollback guest has heard, so that ticks that run again play only the sounds that they did not before. */
export class SoundLedger {
  private entries: Entry[] = [];

  constructor(private readonly fps: number) {}

  /** The ticks from this one on will run again. */
  reopen(tick: number): void {
    for (const entry of this.entries) entry.isClaimed &&= entry.tick < tick;
  }

  /** Returns those of the sounds that have not been heard. */
  settle(made: TimedSound[], nowTick: number): PlayedSound[] {
    const oldest = nowTick - LATEST_SECONDS * this.fps;
    let fresh = made.map((each) => ({ ...each, likenesses: likenessesOf(each.sound) }));
    // The same tick and sound come first, so that no sound takes the place of one that has not moved.
    for (const [likeness, reach] of [
      [0, 0],
      [0, MOVED_SECONDS],
      [1, MOVED_SECONDS],
    ]) {
      fresh = fresh.filter(({ tick, likenesses }) => {
        const heard = this.entries.find(
          (entry) =>
            !entry.isClaimed &&
            entry.likenesses[likeness] === likenesses[likeness] &&
            Math.abs(entry.tick - tick) <= reach * this.fps,
        );
        return !heard || !Object.assign(heard, { tick, isClaimed: true });
      });
    }
    this.entries = this.entries.filter(({ tick }) => tick >= oldest);
    fresh = fresh.filter(({ tick }) => tick >= oldest);
    for (const { tick, likenesses } of fresh)
      this.entries.push({ tick, likenesses, isClaimed: true });
    return fresh.map(({ sound }) => sound);
  }
}

/** Games vary a sound's pitch and volume with the state, so a correction may change those. */
function likenessesOf(sound: PlayedSound): string[] {
  if (sound.type === "stop") return [`stop ${sound.name}`, `stop ${sound.name}`];
  const shape =
    sound.type === "tone"
      ? [sound.wave, sound.duration, sound.attack, sound.release, sound.delay]
      : sound.type === "file"
        ? [sound.file]
        : [sound.pcm.length, sound.rate];
  const colour = sound.type === "tone" ? [sound.fromHertz, sound.toHertz] : [sound.speed];
  return [`${shape} ${colour} ${sound.volume} ${sound.pan}`, `${shape}`];
}
