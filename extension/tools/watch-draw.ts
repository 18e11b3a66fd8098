import type { Screen } from "../engine";
import type { Simulation } from "../simulation/simulation";

/** A call that `draw` makes on its screen. `run` carries it out, on the real `screen`. */
export interface ScreenCall {
  screen: Screen;
  method: string;
  args: unknown[];
  run(): unknown;
}

/** Draws a picture, and hands each of the game's calls on the screen to `watch`, which returns what the game gets. */
export function watchDraw(
  simulation: Simulation,
  viewer: number | undefined,
  watch: (call: ScreenCall) => unknown,
): Screen {
  const get = (screen: Screen, method: string): unknown => {
    const member: unknown = Reflect.get(screen, method);
    if (typeof member !== "function" || method === "constructor") return member;
    return (...args: unknown[]) =>
      watch({ screen, method, args, run: () => member.apply(screen, args) });
  };
  return simulation.draw(viewer, (screen) => new Proxy(screen, { get }));
}
