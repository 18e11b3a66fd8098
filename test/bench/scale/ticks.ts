import type { Row } from "../index";
import { atMostTimes } from "../rows.mjs";
import { TICK_GAMES } from "./games.mjs";
import { entryOf, measure, mediansOf, ownScript, plainScript } from "./rig";

const TURNS = 3;
const [MAX_IN_EDITOR, MAX_IN_EXPORT] = [1.5, 1.2];

export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [game, files] of Object.entries(TICK_GAMES)) {
    const entry = entryOf(files);
    const scripts = [
      await plainScript(entry),
      await ownScript(entry),
      await ownScript(entry, true),
    ];
    const [plain, inEditor, inExport] = await mediansOf(
      TURNS,
      scripts.map((script) => () => measure("tickMs", [script])),
    );
    const name = (where) => `a tick with ${game}, ${where} (baseline: plain esbuild)`;
    rows.push(
      atMostTimes(name("in the editor"), inEditor, "ms", MAX_IN_EDITOR, plain),
      atMostTimes(name("in an export"), inExport, "ms", MAX_IN_EXPORT, plain),
    );
  }
  return rows;
}
