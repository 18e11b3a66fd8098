// The frame rate of a host with seven guests, with its processor slowed.
import { setTimeout as sleep } from "node:timers/promises";
import { shown } from "../relay/rig.mjs";
import { atLeast } from "../rows.mjs";
import { inPage, newBrowser, served, whilePlaying } from "./matches.mjs";
import { becomePuppet, watchLink } from "./puppet.mjs";
import { measureSlowdowns, SLOWABLE, slowThread, slowWorkers } from "./slow-cpu.mjs";

const [GUESTS, MIN_FPS] = [7, 57];
const [SETTLE_MS, SPAN_MS] = [500, 2500];
const CROWDS = { Sumo: "sumo", Tanks: "tanks", "Sumo with frames": "sumo-frames" };

/** Runs in the page. It counts the pictures of the coming span. */
async function countFps(spanMs) {
  const { pictures } = window.seen;
  const [before, startMs] = [pictures.length, performance.now()];
  await new Promise((resolve) => setTimeout(resolve, spanMs));
  return (1000 * (pictures.length - before)) / (performance.now() - startMs);
}

/** Returns a function that gives the share of a core that the page's thread, and the rest of its process, have used since. */
async function watchProcessor(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const read = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  };
  const before = await read();
  return async () => {
    const after = await read();
    const percent = (name) =>
      (100 * (after[name] - before[name])) / (after.Timestamp - before.Timestamp);
    return { thread: percent("ThreadTime"), rest: percent("ProcessTime") - percent("ThreadTime") };
  };
}

/** The guests are windows of one browser, which has one core. */
async function measureCrowd(rig, hold, game) {
  const [own, browser] = await Promise.all([newBrowser(rig), newBrowser(rig, { core: 0 })]);
  const match = await hold(rig, game, own, { prepare: SLOWABLE });
  const { first } = match;
  const guests = [];
  for (let seat = 0; seat < GUESTS; seat++) {
    const page = await match.enter(`Guest ${seat + 1}`, browser, { prepare: watchLink });
    // A guest pulls from the host until its sandbox has started.
    const type = game.endsWith("frames") ? "pull" : "input";
    await page.waitForFunction((type) => window.last?.message.type === type, type);
    await page.evaluate(becomePuppet, seat);
    guests.push(page);
  }
  const received = () => Promise.all(guests.map((page) => page.evaluate(() => window.received)));
  const measure = async (slow) => {
    await slow?.(first);
    await sleep(SETTLE_MS);
    const used = await watchProcessor(first);
    const before = await received();
    const fps = await first.evaluate(countFps, SPAN_MS);
    const counts = (await received()).map((count, seat) => count - before[seat]);
    return { fps, sent: (1000 * Math.min(...counts)) / SPAN_MS, ...(await used()) };
  };
  const result = await whilePlaying([first], { fights: true }, async () => [
    await measure(),
    await measure(slowThread),
    await measure(slowWorkers),
  ]);
  await match.close();
  return result;
}

export async function crowdRows(rig) {
  const { thread, plainWorker, worker } = await measureSlowdowns(await newBrowser(rig));
  await rig.net.closeHomes();
  const rows = [
    shown("slowed CPU: a sum on the page's thread takes", thread, "×"),
    {
      ...shown("slowed CPU: a sum in a Worker takes (baseline: by Chromium alone)", worker, "×"),
      baseline: plainWorker,
    },
  ];
  for (const [name, game] of Object.entries(CROWDS)) {
    const own = await measureCrowd(rig, inPage, game);
    const base = await measureCrowd(rig, served, game);
    for (const [index, slowed] of ["nothing", "its thread", "thread and Worker"].entries()) {
      const title = `online ${name}: host of ${GUESTS}, ${slowed} slowed (baseline: a guest of serve)`;
      rows.push(atLeast(title, own[index].fps, "fps", MIN_FPS, { baseline: base[index].fps }));
    }
    rows.push(
      shown(`online ${name}: messages to each guest, all slowed`, own[2].sent, "a second"),
      shown(`online ${name}: the host's thread, not slowed`, own[0].thread, "% of a core"),
      shown(`online ${name}: its Workers and WebRTC, not slowed`, own[0].rest, "% of a core"),
    );
  }
  return rows;
}
