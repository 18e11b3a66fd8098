import type { Inflate } from "../assets/picture-codec/decoder";
import type { Clip, Frame, Picture, Series, Still } from "../protocol/frame";
import { CLIP_SECONDS, MAX_CLIP_BYTES } from "../protocol/limits";
import { SeriesRecorder } from "./series-recorder";

/** A picture counts for at least this much, which limits how many a screenshot may have to decode. */
const MIN_PICTURE_BYTES = 16 * 1024;

interface Kept extends Omit<Still, "series"> {
  recorder: SeriesRecorder | undefined;
  /** The bytes of all the pictures before its own. */
  offset: number;
}

/** Keeps the last seconds of the frames that pass, still deflated. */
export class ClipRecorder {
  private shown: Kept | undefined;
  /** Where the game was last moved to by hand. The frames that passed do not lead up to it. */
  private jumpTick = -Infinity;
  private stills: Kept[] = [];
  private bytes = 0;
  private fps = 60;
  private endTick = 0;

  /** `inflate` is for a platform that has a quicker one than the decoder's own. */
  constructor(private readonly inflate?: Inflate) {}

  /** What is on the screen now, also while the game is paused in its past. */
  get current(): Still | undefined {
    return this.shown && withSeries([this.shown])[0];
  }

  /** Whether `clip` is what led up to the current picture. */
  get isWhole(): boolean {
    return this.jumpTick <= (this.shown?.tick ?? 0) - CLIP_SECONDS * this.fps;
  }

  get clip(): Clip {
    const firstTick = this.endTick - CLIP_SECONDS * this.fps;
    const stills = withSeries(this.stills);
    for (const still of stills) still.tick = Math.max(still.tick, firstTick);
    return { fps: this.fps, stills, endTick: this.endTick };
  }

  add({ tick, stage, time, picture, labels }: Frame): void {
    if (stage) this.fps = stage.fps;
    const { shown, stills } = this;
    const kept = picture ? this.keep(picture, time?.paused) : shown;
    if (!kept) return;
    if (time?.paused && (tick !== shown?.tick || picture)) this.jumpTick = tick;
    else if (tick < this.jumpTick) this.jumpTick = -Infinity;
    const still = (this.shown = { ...kept, tick, labels: labels ?? shown?.labels ?? [] });

    if (!time?.paused) {
      // A restart, or playing on from the past, takes back what came after.
      while (stills.length > 0 && stills.at(-1)!.tick >= tick) stills.pop();
      this.endTick = tick + 1;
      if (stills.at(-1)?.picture !== still.picture || stills.at(-1)?.labels !== still.labels)
        stills.push(still);
    }
    const firstTick = this.endTick - CLIP_SECONDS * this.fps;
    while (stills[1]?.tick <= firstTick || this.bytes - stills[0]?.offset > MAX_CLIP_BYTES)
      stills.shift();
    const oldest = stills[0] ?? still;
    oldest.recorder?.dropBefore(oldest.picture, picture?.data.length ?? 0);
  }

  /** A picture of a paused game is in no clip, and takes room only if later ones may build on it. */
  private keep(picture: Picture, isPaused: boolean = false): Omit<Kept, "tick" | "labels"> {
    const { changes, data } = picture;
    const offset = this.bytes;
    if (changes || !isPaused) this.bytes += Math.max(data.length, MIN_PICTURE_BYTES);
    const recorder =
      changes && ((changes.step > 0 && this.shown?.recorder) || new SeriesRecorder(this.inflate));
    recorder?.add(picture);
    return { picture, recorder, offset };
  }
}

/** Stills of one series share one copy of it. */
function withSeries(stills: Kept[]): Still[] {
  const copies = new Map<SeriesRecorder, Series>();
  return stills.map(({ tick, picture, labels, recorder }) => {
    if (!recorder) return { tick, picture, labels };
    if (!copies.has(recorder)) copies.set(recorder, recorder.series);
    return { tick, picture, labels, series: copies.get(recorder) };
  });
}
