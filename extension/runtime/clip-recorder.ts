import type { Clip, Frame, Still } from "../protocol/frame";
import { CLIP_SECONDS, MAX_CLIP_BYTES } from "../protocol/limits";

/** Keeps the last seconds of the frames that pass, still deflated. */
export class ClipRecorder {
  /** What is on the screen now, also while the game is paused in its past. */
  current: Still | undefined;
  /** Where the game was last moved to by hand. The frames that passed do not lead up to it. */
  private jumpTick = -Infinity;
  private stills: Still[] = [];
  private bytes = 0;
  private fps = 60;
  private endTick = 0;

  /** Whether `clip` is what led up to the current picture. */
  get isWhole(): boolean {
    return this.jumpTick <= (this.current?.tick ?? 0) - CLIP_SECONDS * this.fps;
  }

  get clip(): Clip {
    const firstTick = this.endTick - CLIP_SECONDS * this.fps;
    const stills = this.stills.map((still) =>
      still.tick < firstTick ? { ...still, tick: firstTick } : still,
    );
    return { fps: this.fps, stills, endTick: this.endTick };
  }

  add({ tick, stage, time, ...changed }: Frame): void {
    if (stage) this.fps = stage.fps;
    const picture = changed.picture ?? this.current?.picture;
    if (!picture) return;
    if (time?.paused && (tick !== this.current?.tick || changed.picture)) this.jumpTick = tick;
    else if (tick < this.jumpTick) this.jumpTick = -Infinity;
    const still = (this.current = {
      tick,
      picture,
      labels: changed.labels ?? this.current?.labels ?? [],
    });
    if (time?.paused) return;

    const { stills } = this;
    // A restart, or playing on from the past, takes back what came after.
    while (stills.length > 0 && stills.at(-1)!.tick >= tick)
      this.bytes -= stills.pop()!.picture.data.length;
    this.endTick = tick + 1;
    if (stills.at(-1)?.picture !== picture || stills.at(-1)?.labels !== still.labels) {
      stills.push(still);
      this.bytes += picture.data.length;
    }
    const firstTick = this.endTick - CLIP_SECONDS * this.fps;
    while (stills.length > 1 && (stills[1].tick <= firstTick || this.bytes > MAX_CLIP_BYTES)) {
      this.bytes -= stills.shift()!.picture.data.length;
    }
  }
}
