import type { Frame } from "../../extension/protocol/frame";
import { element } from "../dom";

const PERIOD_MS = 500;

/** The overlay of frames a second, the game's times and the size of its frames. */
export class StatsOverlay {
  readonly root = element("div", { id: "stats", hidden: true }, "measuring…");
  private sums = { frames: 0, shown: 0, updateMs: 0, drawMs: 0, bytes: 0 };
  private sinceMs: number | undefined;
  private fresh = false;

  received({ updateMs, drawMs, picture }: Frame): void {
    const { sums } = this;
    sums.frames++;
    sums.updateMs += updateMs;
    sums.drawMs += drawMs;
    sums.bytes += picture?.data.length ?? 0;
    this.fresh = true;
  }

  /** Begins a new period, as after a pause. */
  restart(nowMs?: number): void {
    this.sums = { frames: 0, shown: 0, updateMs: 0, drawMs: 0, bytes: 0 };
    this.sinceMs = nowMs;
  }

  painted(nowMs: number): void {
    if (this.sinceMs === undefined) return this.restart(nowMs);
    if (this.fresh) this.sums.shown++;
    this.fresh = false;
    const { frames, shown, updateMs, drawMs, bytes } = this.sums;
    const elapsedMs = nowMs - this.sinceMs;
    if (elapsedMs < PERIOD_MS || frames === 0) return;
    this.root.textContent = [
      `${Math.round((shown * 1000) / elapsedMs)} fps`,
      `update ${(updateMs / frames).toFixed(2)} ms`,
      `draw ${(drawMs / frames).toFixed(2)} ms`,
      `${Math.round(bytes / frames).toLocaleString("en")} bytes a frame`,
    ].join("\n");
    this.restart(nowMs);
  }
}
