import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median } from "../measure.mjs";
import { atLeast, atMost } from "../rows.mjs";
import { withRig } from "./rig.mjs";

const SECONDS = 180;
const LEAVERS_PER_SECOND = 10;

export function run() {
  return withRig(async (rig) => {
    const server = await rig.serve();
    const readGuests = await rig.guests(server, {
      count: 500,
      leaversPerSecond: LEAVERS_PER_SECOND,
    });
    const samples = [];
    while (samples.length < SECONDS) {
      await sleep(1000);
      samples.push(server.processes());
    }
    const rows = ["game-process", "relay", "cli"].flatMap((name) => {
      const isIt = ({ command }) => command.includes(path.join(rig.dist, `${name}.js`));
      const megabytes = samples.map((processes) => processes.find(isIt).rssMb);
      const growth =
        median(megabytes.slice(-SECONDS / 3)) - median(megabytes.slice(SECONDS / 3, -SECONDS / 3));
      return [
        atMost(`soak: ${name}, peak memory`, Math.max(...megabytes), "MB", 200),
        atMost(`soak: ${name}, growth in the last minute`, growth, "MB", 5),
      ];
    });
    return [...rows, atLeast("soak: guests who came", (await readGuests()).made, "", 2000)];
  });
}
