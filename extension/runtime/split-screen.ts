import type { Screen } from "../engine";
import { blankScreen, type Simulation } from "../simulation/simulation";
import { viewersOf } from "./viewers";

export const GAP = 2;

/** Puts the pictures of several viewers into one, two to a row. */
export class SplitScreen {
  private whole: Screen | undefined;

  /** Draws for all who watch a simulation. Undefined if `draw` gives that for any of them. */
  draw(
    simulation: Simulation,
    draw: (viewer: number | undefined) => Screen | undefined,
  ): Screen | undefined {
    const viewers = viewersOf(simulation);
    if (viewers.length === 0) return blankScreen(simulation.world.size ?? simulation.game);
    if (viewers.length === 1) return draw(viewers[0]);
    const rows = Math.ceil(viewers.length / 2);
    for (const [index, viewer] of viewers.entries()) {
      const part = draw(viewer);
      if (!part) return undefined;
      const { width, height, pixels, labels } = part;
      const size = { width: 2 * width + GAP, height: rows * (height + GAP) - GAP };
      const whole = index === 0 ? (this.whole = blankScreen(size, this.whole)) : this.whole!;
      const [left, top] = [(index % 2) * (width + GAP), (index >> 1) * (height + GAP)];
      for (let y = 0; y < height; y++)
        whole.pixels.set(
          pixels.subarray(y * width, (y + 1) * width),
          (top + y) * whole.width + left,
        );
      for (const label of labels) {
        const isInside =
          label.x >= 0 && label.x <= width && label.y > -label.size && label.y < height;
        if (isInside) whole.labels.push({ ...label, x: left + label.x, y: top + label.y });
      }
    }
    return this.whole;
  }
}
