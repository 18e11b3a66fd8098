import { setTimeout as sleep } from "node:timers/promises";
import { atLeast, atMost } from "../rows.mjs";
import { shown, sum, watch, withRig } from "./rig.mjs";

export function run() {
  return withRig(async (rig) => {
    const server = await rig.serve();
    await sleep(2000);
    const empty = await watch(server, undefined, 10);
    const readGuests = await rig.guests(server, { count: 16, frames: true });
    await sleep(5000);
    const { corePercent, rates } = await watch(server, readGuests, 20);
    return [
      atMost("an empty match", empty.corePercent, "% of a core", 1),
      atLeast(
        "16 frame guests: frames a second, the worst",
        Math.min(...rates("frames")),
        "fps",
        29.5,
      ),
      shown("16 frame guests: of those, with new pixels", sum(rates("pictures")) / 16, "fps"),
      atMost("16 frame guests: host CPU", corePercent, "% of a core", 50),
      atMost("16 frame guests: to the busiest", Math.max(...rates("bytes")) / 1000, "KB/s", 400),
    ];
  });
}
