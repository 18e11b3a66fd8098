import fs from "node:fs";
import path from "node:path";
import { Bundler } from "../../../extension/bundler/bundle";
import { OpenGame } from "../../../extension/node/open-game";
import { ROOT } from "../../setup/shell.mjs";
import type { Row } from "../index";
import { atMost, atMostTimes } from "../rows.mjs";
import { DATA_GAMES, readerOf } from "./games.mjs";
import { entryOf, measure, mediansOf, ownScript, plainScript, scriptOf } from "./rig";

const TURNS = 3;
const MAX_MEMORY_FACTOR = 3;
const MAX_HISTORY_MB = 64;

/** The time to the first frame, with a real builder and game process, whose watchdog limits time and memory. NaN if none comes. */
async function startMs(entry: string): Promise<number> {
  const beganMs = performance.now();
  const options = { distFolder: path.join(ROOT, "dist"), savesFolder: path.dirname(entry) };
  const game = new OpenGame({ entry }, options);
  return new Promise<number>((resolve) => {
    game.supervisor.on("report", (text) => {
      console.error(text);
      resolve(NaN);
    });
    game.supervisor.on("present", ({ type }) => {
      if (type === "frame") resolve(performance.now() - beganMs);
    });
  }).finally(() => game.dispose());
}

/** The first script, and one for each save. */
async function savedScripts(entry: string, top: string, saves: number): Promise<object[]> {
  const bundler = new Bundler(entry);
  const scripts: object[] = [];
  for (let colour = 0; colour <= saves; colour++) {
    fs.writeFileSync(entry, readerOf(top, colour));
    scripts.push(scriptOf(await bundler.build()));
  }
  await bundler.dispose();
  return scripts;
}

export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  const empty = await ownScript(entryOf({ "game.ts": readerOf("const things = [{ x: 0 }];") }));
  for (const [game, make] of Object.entries(DATA_GAMES)) {
    const { top, files, saves } = make();
    const entry = entryOf({ ...files, "game.ts": readerOf(top) });
    const value = await startMs(entry);
    const scripts = await savedScripts(entry, top, saves);
    const [plain, own] = await mediansOf(
      TURNS,
      [await plainScript(entry), scripts[0]].map(
        (script) => () => measure("dataMb", [empty, script]),
      ),
    );
    const historyMb = measure("historyMb", scripts);
    rows.push(
      { name: `${game}, first frame`, value, unit: "ms", target: "it starts", pass: value > 0 },
      atMostTimes(`${game}, memory (baseline: plain esbuild)`, own, "MB", MAX_MEMORY_FACTOR, plain),
      atMost(`${game}, history after ${saves} saves`, historyMb, "MB", MAX_HISTORY_MB),
    );
  }
  return rows;
}
