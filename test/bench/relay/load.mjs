import { setTimeout as sleep } from "node:timers/promises";
import { atLeast, atMost } from "../rows.mjs";
import { percentile, shown, sum, watch, withRig } from "./rig.mjs";

const WARM_UP_MS = 8000;
const SECONDS = 20;
const TICK_MS = +(1000 / 60).toFixed(1);

async function measure(rig, server, count, afterWarmUp) {
  const readGuests = await rig.guests(server, { count });
  await sleep(WARM_UP_MS);
  await afterWarmUp?.();
  const { corePercent, rates } = await watch(server, readGuests, SECONDS);
  return { corePercent, rates, meanBytes: sum(rates("bytes")) / count };
}

async function compare(rig, count) {
  const ours = await measure(rig, await rig.serve(), count, () => rig.takeTicks());
  const ticks = await rig.takeTicks();
  await rig.stopAll();
  const floor = await measure(rig, await rig.baseline("floor"), count);
  await rig.stopAll();
  const json = await measure(rig, await rig.baseline("json"), count);
  await rig.stopAll();

  const against = (name, unit, value, baseline, share, target) => {
    return { name, unit, value, baseline, target, pass: value <= share * baseline };
  };
  const rows = [
    atLeast("ticks a second", percentile(ours.rates("beats"), 0.5), "", 59),
    atLeast("views a second, the worst guest", Math.min(...ours.rates("views")), "", 14.5),
    atMost(
      "four ticks and their views, 99th percentile",
      percentile(ticks, 0.99),
      "ms",
      4 * TICK_MS,
    ),
    against(
      "host CPU, against the floor",
      "% of a core",
      ours.corePercent,
      floor.corePercent,
      2.5,
      "≤ 2.5×",
    ),
    against("host CPU, against JSON", "% of a core", ours.corePercent, json.corePercent, 1, "less"),
    atMost("to the busiest guest", Math.max(...ours.rates("bytes")), "B/s", 3000),
    against("to a guest, against JSON", "B/s", ours.meanBytes, json.meanBytes, 1 / 3, "≤ a third"),
  ];
  // The targets are for a full match. The small one is there to compare.
  return rows.map((row) => ({
    ...row,
    name: `${count} players: ${row.name}`,
    ...(count < 500 && { target: "", pass: true }),
  }));
}

/** Someone has said no to the code, and takes every frame, so ticks run one at a time. */
async function withFrameGuest(rig) {
  const server = await rig.serve();
  await rig.guests(server, { count: 1, frames: true });
  const { corePercent } = await measure(rig, server, 499, () => rig.takeTicks());
  const ticks = await rig.takeTicks();
  const name = "500 players, one of whom takes frames";
  return [
    atMost(`${name}: a tick, 99th percentile`, percentile(ticks, 0.99), "ms", TICK_MS),
    shown(`${name}: host CPU`, corePercent, "% of a core"),
  ];
}

export function run() {
  return withRig(async (rig) => {
    rig.timeTicks();
    return [
      ...(await compare(rig, 50)),
      ...(await compare(rig, 500)),
      ...(await withFrameGuest(rig)),
    ];
  });
}
