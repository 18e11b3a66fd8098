import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Bundle } from "../../protocol/script";
import type { GameSource } from "../game-source";
import { inlinePage } from "../inline-page";
import { placeKey } from "../saves/save-paths";

export const NO_ID =
  "This game has no id, so its players lose their saved data when you export it from another folder.";

/** One page that plays a game by itself. A source game's bundle must have been built for export. */
export async function exportHtml(
  distFolder: string,
  source: GameSource,
  { code, assets = {} }: Bundle,
): Promise<string> {
  const worker = await readFile(join(distFolder, "webview", "worker.js"), "utf8");
  const encoded = Object.entries(assets).map(([hash, bytes]) => [
    hash,
    Buffer.from(bytes).toString("base64"),
  ]);
  return inlinePage(distFolder, {
    script: "export.js",
    // The game's code is data, since no escaping makes every script safe inside a script element.
    allow: { scripts: "'unsafe-eval'", directives: "worker-src blob:" },
    data: { code, assets: encoded, placeKey: placeKey(source), worker },
  });
}
