import type { PictureQueries } from "../protocol/tools/picture";
import { DebugDrawer } from "./debug-drawer";
import { PixelPicker } from "./pick-pixel";
import { profileTick } from "./profile-tick";
import { SlowTicks } from "./slow-ticks";
import type { Toolbox } from "./toolbox";

export function pictureTools(toolbox: Toolbox): PictureQueries {
  const picker = new PixelPicker(toolbox);
  const debug = new DebugDrawer(toolbox);
  const slowTicks = new SlowTicks(toolbox);
  return {
    pickPixel: (point) => picker.pick(point),
    toggleDebugDrawing: () => debug.toggle(),
    goToSlowTick: (direction) => slowTicks.goTo(direction),
    profileTick: () => profileTick(toolbox),
  };
}
