import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { openWindow } from "../editor/support/editor.mjs";
import { until } from "../editor/support/wait.mjs";
import { ROOT } from "../setup/shell.mjs";
import { soundFile } from "../unit/sound/sox.mjs";
import { PHYSICS_GAMES } from "./games.mjs";
import { median, medianOf } from "./measure.mjs";
import { nowMs, readMemory, recordColours } from "./probes.mjs";
import { growthRows } from "./rows.mjs";

const [SMALL_LINES, LARGE_LINES] = [2000, 20_000];
const RULE_LINES = 10;
const RULES_PER_MODULE = 20;
const SAVES = 21;
const RESTARTS = 5;
const [FEW_RELOADS, MANY_RELOADS] = [10, 500];
const REST_MS = 300;

const [MAX_SMALL_MS, MAX_LARGE_MS, MAX_PHYSICS_MS] = [50, 150, 100];
const MAX_EXTRA_SAVE_MS = 50;
const MAX_MUSIC_MS = 10;

const range = (length) => Array.from({ length }, (_, index) => index);

/** Runs in the window. It resolves with the time of the first display frame in which no tab has unsaved changes. */
function whenSaved() {
  return new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (document.querySelector(".tab.dirty")) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.timeOrigin + performance.now()));
    }).observe(document.querySelector(".tabs-container"), { attributes: true, subtree: true });
  });
}

const rule = (n) => `export function rule${n}(body: { x: number; y: number; speed: number }): void {
  const pull = Math.sin(body.y / ${n + 2}) * body.speed;
  if (body.x + pull > 250) {
    body.x = ${(n % 200) + 10};
  } else {
    body.x += Math.abs(pull);
  }
  body.y = 10 + ((body.y + ${n}) % 240);
}
`;

/** A game of so many lines, in modules of 200, all of which run. Its entry ends in its colour. */
function sizedGame(window, lines, top = "") {
  const modules = range(lines / RULE_LINES / RULES_PER_MODULE);
  for (const m of modules) {
    const rules = range(RULES_PER_MODULE).map((n) => rule(m * RULES_PER_MODULE + n));
    window.writeFile(`lines-${lines}/rules-${m}.ts`, rules.join("\n"));
  }
  const source = (colour) => `import { defineGame } from "framepull";${top}
${modules.map((m) => `import * as rules${m} from "./rules-${m}";`).join("\n")}
const RULES = [${modules.map((m) => `rules${m}`)}].flatMap(Object.values);
export default defineGame({
  init: () => ({ bodies: Array.from({ length: 200 }, (_, y) => ({ x: 10, y: y + 10, speed: 1 })) }),
  update({ bodies }, { tick, sound }) {
    ${top && "sound.music(theme);"}
    bodies.forEach((body, n) => RULES[(tick + n) % RULES.length](body));
  },
  draw({ bodies }, screen) {
    screen.clear(COLOUR);
    for (const { x, y } of bodies) screen.fillRect(x, y, 2, 2, 0xffffff);
  },
});
const COLOUR = ${colour}`;
  return new EditedGame(window, `lines-${lines}/game.ts`, source);
}

/** A game whose background colour is changed at each save. */
class EditedGame {
  #colour = 1;

  constructor(window, entry, sourceIn) {
    Object.assign(this, { window, entry, sourceIn });
  }

  #source() {
    return this.sourceIn(this.#colour);
  }

  async #drawnAt() {
    const read = () => this.panel.frame.evaluate((colour) => window.drawnAt[colour], this.#colour);
    return until(read);
  }

  /** Asking the page takes time from it, so that starts late. */
  async #timeFrom(startMs) {
    await sleep(REST_MS);
    return (await this.#drawnAt()) - startMs;
  }

  async #pressedAt(key) {
    await this.window.keyboard.press(key);
    return this.window.page.evaluate(() => window.pressedAt);
  }

  #write() {
    this.#colour++;
    this.window.writeFile(this.entry, this.#source());
  }

  async run() {
    this.panel = await this.window.run(this.entry, this.#source());
    await sleep(5 * REST_MS);
  }

  async reload() {
    this.#write();
    await this.#drawnAt();
  }

  writeToPixelsMs() {
    const startMs = nowMs();
    this.#write();
    return this.#timeFrom(startMs);
  }

  async saveKeyToPixelsMs() {
    const { keyboard } = this.window;
    await keyboard.press("Control+End");
    await keyboard.insertText(" + 1");
    this.#colour++;
    await sleep(REST_MS);
    return this.#timeFrom(await this.#pressedAt("Control+s"));
  }

  /** The same edit and the same key, in a copy of the entry that no game is built from. */
  async unwatchedSaveMs() {
    const { window } = this;
    await window.keyboard.press("Control+End");
    await window.keyboard.insertText(" + 1");
    await sleep(REST_MS);
    const saved = window.page.evaluate(whenSaved);
    const startMs = await this.#pressedAt("Control+s");
    await sleep(REST_MS);
    return (await saved) - startMs;
  }

  async openUnwatchedCopy() {
    this.window.writeFile("unwatched/copy.ts", this.#source());
    await this.window.openFile("unwatched/copy.ts");
  }

  /** With a new panel, builder and game process. The time to close the old ones is left out. */
  async restartMs() {
    const { window } = this;
    await window.reset();
    await window.openFile(this.entry);
    await window.highlightInPalette("Framepull: Run Current Game");
    await sleep(REST_MS);
    let startMs;
    this.panel = await window.newPanel(async () => {
      startMs = await this.#pressedAt("Enter");
      await sleep(REST_MS);
    });
    return this.#timeFrom(startMs);
  }
}

async function measureTimes(window, lines) {
  const game = sizedGame(window, lines);
  await game.run();
  await window.tab("game.ts").click();
  const key = await medianOf(SAVES, () => game.saveKeyToPixelsMs());
  const write = await medianOf(SAVES, () => game.writeToPixelsMs());
  await game.openUnwatchedCopy();
  const unwatched = await medianOf(SAVES, () => game.unwatchedSaveMs());
  const restart = await medianOf(RESTARTS, () => game.restartMs());
  await window.reset();
  return { key, unwatched, write, restart };
}

async function measurePhysics(window, name) {
  const game = new EditedGame(window, `${name}/game.ts`, PHYSICS_GAMES[name]);
  fs.mkdirSync(path.join(window.workspace, name, "node_modules"), { recursive: true });
  fs.cpSync(
    path.join(ROOT, "node_modules", name),
    path.join(window.workspace, name, "node_modules", name),
    { recursive: true },
  );
  await game.run();
  const write = await medianOf(SAVES, () => sleep(REST_MS).then(() => game.writeToPixelsMs()));
  const restart = await medianOf(RESTARTS, () => game.restartMs());
  await window.reset();
  return { write, restart };
}

/** The two take turns, so that a busy machine slows both alike. */
async function measureMusic(window) {
  const ogg = soundFile("ogg", "synth 180 pinknoise", { rate: 44_100, channels: 2 });
  window.writeFile(`lines-${SMALL_LINES}/theme.ogg`, ogg);
  const times = [[], []];
  for (let round = 0; round < 6; round++) {
    const game = sizedGame(
      window,
      SMALL_LINES,
      round % 2 ? 'import theme from "./theme.ogg";' : "",
    );
    await game.run();
    // Music is heard only after a click.
    await game.panel.canvas.click();
    await sleep(10 * REST_MS);
    for (let save = 0; save < SAVES / 2; save++)
      times[round % 2].push(await game.writeToPixelsMs());
    await window.reset();
  }
  const [baseline, value] = times.map(median);
  const name = `file written to pixels, with a three-minute OGG of ${(ogg.length / 1e6).toFixed(1)} MB (baseline: without)`;
  return {
    name,
    value,
    unit: "ms",
    baseline,
    target: `≤ baseline + ${MAX_MUSIC_MS}`,
    pass: value <= baseline + MAX_MUSIC_MS,
  };
}

async function measureMemory(window) {
  const game = sizedGame(window, SMALL_LINES);
  await game.run();
  const after = async (reloads) => {
    while (reloads-- > 0) await game.reload();
    await sleep(REST_MS);
    return readMemory();
  };
  const few = await after(FEW_RELOADS);
  const many = await after(MANY_RELOADS - FEW_RELOADS);
  return growthRows(few, many, `after ${MANY_RELOADS} reloads (baseline: after ${FEW_RELOADS})`);
}

export async function run() {
  const window = await openWindow();
  await window.page.addInitScript(recordColours);
  await window.page.evaluate(() => {
    const note = ({ timeStamp }) => (globalThis.pressedAt = performance.timeOrigin + timeStamp);
    addEventListener("keydown", note, true);
  });
  const small = await measureTimes(window, SMALL_LINES);
  const large = await measureTimes(window, LARGE_LINES);
  const physics = [];
  for (const name of Object.keys(PHYSICS_GAMES))
    physics.push([name, await measurePhysics(window, name)]);
  const music = await measureMusic(window);
  const memory = await measureMemory(window);
  await window.close();

  const written = (game, { write, restart }, limit) => ({
    name: `file written to pixels, ${game} (baseline: full restart)`,
    value: write,
    unit: "ms",
    baseline: restart,
    target: `≤ ${limit}`,
    pass: write <= limit,
  });
  const key = {
    name: "Ctrl+S to pixels, 2,000 lines (baseline: saving a file that no game watches)",
    value: small.key,
    unit: "ms",
    baseline: small.unwatched,
    target: `≤ baseline + ${MAX_EXTRA_SAVE_MS}`,
    pass: small.key <= small.unwatched + MAX_EXTRA_SAVE_MS,
  };
  return [
    written("2,000 lines", small, MAX_SMALL_MS),
    written("20,000 lines", large, MAX_LARGE_MS),
    ...physics.map(([name, times]) => written(`200 bodies in ${name}`, times, MAX_PHYSICS_MS)),
    music,
    key,
    ...memory,
  ];
}
