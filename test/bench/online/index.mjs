// Online play between exported pages, beside the same game under `framepull serve`. All of it runs in network namespaces.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Internet } from "../../editor/online/internet.mjs";
import { node } from "../../setup/shell.mjs";
import { measureFpsBriefly, median, medianOf } from "../measure.mjs";
import { nowMs } from "../probes.mjs";
import { shown, sum } from "../relay/rig.mjs";
import { atLeast, atMost } from "../rows.mjs";
import { crowdRows } from "./crowd.mjs";
import { exportGames } from "./games.mjs";
import { inPage, newBrowser, openPage, served, whilePlaying } from "./matches.mjs";

const [MAX_JOIN_MS, MAX_KEY_FRAMES, MIN_FPS] = [2000, 2, 57];
const [MAX_TAKEOVER_MS, MAX_GROWTH_KB] = [5000, 150];
const SLOW_LINK = { roundTripMs: 150, jitterMs: 30, loss: 0.02 };
const FRAME_MS = 1000 / 60;
/** The game has seven seats for guests, and keeps that of a guest whose page is closed. */
const [QUICK_JOINS, SLOW_JOINS] = [2, 5];
const [PRESSES, LOADS] = [15, 7];

/** When the page first put a picture, after a time of its own clock, with so many people in it. */
async function pictureMs(page, afterMs, [fewest, most = fewest]) {
  const find = ([afterMs, fewest, most]) =>
    window.seen.pictures.find(
      ({ atMs, people }) => atMs > afterMs && people >= fewest && people <= most,
    )?.atMs;
  return (await page.waitForFunction(find, [afterMs, fewest, most], { polling: 100 })).jsonValue();
}

/** From a key to the first picture in which the player's wrestler has turned. */
function keyFrames(page) {
  return medianOf(PRESSES, async (index) => {
    const isLeft = index % 2 === 0;
    await page.keyboard.press(isLeft ? "ArrowLeft" : "ArrowRight", { delay: 100 });
    await sleep(200 + (index * FRAME_MS) / PRESSES);
    const latencyMs = await page.evaluate((isLeft) => {
      const { keys, pictures } = window.seen;
      const keyMs = keys.at(-1);
      const turn = pictures.find(({ atMs, facesLeft }) => atMs > keyMs && facesLeft === isLeft);
      return (turn?.atMs ?? Infinity) - keyMs;
    }, isLeft);
    return latencyMs / FRAME_MS;
  });
}

/** Guests join one at a time, each in a page with nothing cached. The last one plays, through the slow link. */
async function measureGuest(rig, hold) {
  const home = await rig.net.addHome();
  const [own, browser] = await Promise.all([newBrowser(rig), home.chromium()]);
  const match = await hold(rig, "sumo", own);
  let [page, count] = [undefined, 0];
  const join = async () => {
    await page?.close();
    page = await match.enter(`Guest ${++count}`, browser);
    const pressMs = await page.evaluate(() => window.seen.clicks.at(-1));
    // The solo game has one person.
    return (await pictureMs(page, pressMs, [2, Infinity])) - pressMs;
  };
  const quickMs = await medianOf(QUICK_JOINS, join);
  await home.slowDown(SLOW_LINK);
  const slowMs = await medianOf(SLOW_JOINS, join);
  await page.locator("#area").focus();
  // The other player's keys make the guest roll back.
  const feel = await whilePlaying([match.first], { fights: false }, async () => {
    const fps = await measureFpsBriefly(page);
    await page.keyboard.press("ArrowRight", { delay: 100 });
    return { fps, frames: await keyFrames(page) };
  });
  await match.close();
  return { quickMs, slowMs, ...feel };
}

async function guestRows(rig) {
  const [own, base] = [await measureGuest(rig, inPage), await measureGuest(rig, served)];
  const row = (check, name, figure, unit, limit) =>
    check(`online Sumo: ${name} (baseline: serve)`, own[figure], unit, limit, {
      baseline: base[figure],
    });
  return [
    row(atMost, "Join to first frame, quick link", "quickMs", "ms", MAX_JOIN_MS),
    row(atMost, "Join to first frame, slow link", "slowMs", "ms", MAX_JOIN_MS),
    row(atMost, "key to own movement, slow link", "frames", "frames", MAX_KEY_FRAMES),
    row(atLeast, "a guest's pictures, slow link", "fps", "fps", MIN_FPS),
  ];
}

/** Until the guest who does not take over shows the ring without the old host, which only a new host's tick can bring about. */
async function takeoverMs(rig, removeHost) {
  const [own, ...others] = await Promise.all([0, 1, 2].map(() => newBrowser(rig)));
  const match = await inPage(rig, "sumo", own);
  await match.enter("Heir", others[0]);
  const page = await match.enter("Other", others[1]);
  await pictureMs(page, 0, [3]);
  // The guests link up with the heir meanwhile.
  await sleep(1500);
  const originMs = await page.evaluate(() => performance.timeOrigin);
  const session = await match.first.context().newCDPSession(match.first);
  const startMs = nowMs() - originMs;
  await removeHost(own, session);
  const endMs = await pictureMs(page, startMs, [2]);
  await match.close();
  return endMs - startMs;
}

async function takeoverRows(rig) {
  const ways = {
    // Playwright's own `close` would end the page without its pagehide.
    "closes its tab": (_, session) => session.send("Page.close"),
    "is killed": (browser) => browser.kill(),
  };
  const rows = [];
  for (const [way, removeHost] of Object.entries(ways)) {
    const name = `online Sumo: the host ${way}, to another guest's next frame`;
    rows.push(atMost(name, await takeoverMs(rig, removeHost), "ms", MAX_TAKEOVER_MS));
  }
  return rows;
}

async function pageRows(rig) {
  const pages = ["with-online.html", "without-online.html"];
  const [withKb, withoutKb] = pages.map(
    (name) => fs.statSync(path.join(rig.folder, name)).size / 1000,
  );
  const browser = await newBrowser(rig);
  const times = pages.map(() => []);
  for (let load = 0; load < LOADS; load++) {
    for (const [index, name] of pages.entries()) {
      const page = await openPage(browser, rig.net.web.url(name));
      times[index].push(await pictureMs(page, 0, [0, Infinity]));
      await page.close();
    }
  }
  await rig.net.closeHomes();
  const [withMs, withoutMs] = times.map(median);
  return [
    atMost("exported Sumo: what online adds", withKb - withoutKb, "kB", MAX_GROWTH_KB),
    { ...shown("exported Sumo (baseline: without online)", withKb, "kB"), baseline: withoutKb },
    {
      ...shown("exported Sumo: loading to first frame (baseline: without online)", withMs, "ms"),
      baseline: withoutMs,
    },
  ];
}

/** These figures suffer from any other work on the machine, so the table says how much there was. */
async function busyCores() {
  const idleMs = () => sum(os.cpus().map(({ times }) => times.idle));
  const [beforeMs, startMs] = [idleMs(), performance.now()];
  await sleep(500);
  return os.cpus().length - (idleMs() - beforeMs) / (performance.now() - startMs);
}

export async function run() {
  node(["esbuild.js"]);
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "framepull-bench-")));
  let net;
  try {
    await exportGames(folder);
    net = await Internet.start(folder);
    const [rows, busy] = [[], [await busyCores()]];
    for (const measure of [guestRows, crowdRows, takeoverRows, pageRows]) {
      rows.push(...(await measure({ net, folder })));
      busy.push(await busyCores());
    }
    return [
      ...rows,
      shown("online: other work on the machine, at most", Math.max(...busy), "cores"),
    ];
  } finally {
    await net?.close();
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
