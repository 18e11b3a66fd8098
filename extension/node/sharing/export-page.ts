import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { zipSync } from "fflate";
import { version } from "../../../package.json";
import { encodeIcon } from "../../assets/icon";
import type { Drafts } from "../drafts";
import { listBuiltInGames, type GameSource } from "../game-source";
import { inlinePage, SANDBOX_POLICY } from "../inline-page";
import { buildGame } from "../live-build";
import { jobError, runJob } from "../run-job";
import { placeKeys } from "../saves/save-paths";
import { connectPolicy, onlineData } from "./online-data";
import { codeHash, publicName } from "./replay-file";

export const NO_ID =
  "This game has no id, so its players lose their saved data when you export it from another folder.";

export const NOT_ONLINE =
  "This game takes several players, but its page cannot be played online. To give it Play Online, add this line to defineGame: online: true,";

/** The icon shows the game after this many ticks, by when a title has faded in. */
const ICON_TICKS = 60;

/** One page that plays a game by itself. */
export interface ExportedPage {
  html: string;
  id: string | undefined;
  title: string;
  /** All that the game is built from. */
  files: string[];
  /** The warnings of its build, as text. */
  warnings: string[];
  /** Set for a game of several players that does not say whether it is `online`. */
  isSoloOnly: boolean;
}

/** With `rewind`, the page has the editor's toolbar. It has the unsaved edits in `drafts`. Rejects if the game does not build or start. */
export async function exportPage(
  distFolder: string,
  source: GameSource,
  rewind: boolean,
  drafts?: Drafts,
): Promise<ExportedPage> {
  const [{ bundle: readable, files, warnings }, { bundle }] = await Promise.all([
    buildGame(distFolder, source, { drafts }),
    buildGame(distFolder, source, { purpose: "export", drafts }),
  ]);
  const run = (ticks: number): ReturnType<typeof runJob> =>
    runJob(distFolder, readable, { ticks, seed: 0 });
  // A game that cannot even start is reported now, with its line, not by whoever opens the file. One that fails later may still be sent to a tester.
  const later = await run(ICON_TICKS).catch(() => undefined);
  const {
    failure,
    id,
    title,
    description,
    players = 1,
    online,
    still,
  } = later?.still ? later : await run(0);
  if (failure) throw jobError(failure, readable);

  const { needsFont } =
    "builtIn" in source
      ? (await listBuiltInGames(distFolder)).find(({ id }) => id === source.builtIn)!
      : bundle;
  const plainWorker = needsFont || players > 1 ? "worker-with-font.js" : "worker.js";
  const [mainFile, workerFile] = (
    online ? ["export-online.js", "worker-online.js"] : ["export.js", plainWorker]
  ).map((name) => join(distFolder, "webview", name));
  const [page, worker, ...licences] = await Promise.all([
    readPacked(mainFile),
    readPacked(workerFile),
    ...(online ? [workerFile, mainFile] : [workerFile]).map((file) =>
      readFile(`${file}.LEGAL.txt`, "utf8"),
    ),
  ]);
  const assets = Object.entries(bundle.assets ?? {}).map(([hash, bytes]) => [
    hash,
    Buffer.from(bytes).toString("base64"),
  ]);
  const room = online
    ? onlineData(online, id ?? title, [
        bundle.code,
        Object.keys(bundle.assets ?? {}).sort(),
        page,
        worker,
      ])
    : undefined;
  const directives = ["worker-src blob:; img-src data:", ...(room ? [connectPolicy(room)] : [])];
  const html = await inlinePage(distFolder, {
    script: "export-start.js",
    styles: room && "online.css",
    about: { title, description, icon: encodeIcon(still!) },
    // The game's code is data, since no escaping makes every script safe inside a script element.
    allow: {
      scripts: room ? SANDBOX_POLICY.scripts : "'unsafe-eval'",
      directives: directives.join("; "),
    },
    data: {
      code: bundle.code,
      assets,
      placeKeys: placeKeys(source),
      page,
      worker,
      licences: shorten(licences.join("\n")),
      rewind,
      online: room,
      // A report is played on the editor's build, so it names that, and not the one in the page.
      about: { version, game: { id, title, name: publicName(source), code: codeHash(readable) } },
    },
  });
  return { html, id, title, files, warnings, isSoloOnly: players > 1 && online === undefined };
}

async function readPacked(file: string): Promise<string> {
  return deflateRawSync(await readFile(file), { level: 9 }).toString("base64");
}

/** Keeps each copyright and each licence. It drops the names and links of source files and the marks of comments, and says nothing twice. */
function shorten(licences: string): string {
  const apache = /Licensed under the Apache License[^]*?limitations under the License\./g;
  const first = licences.search(apache);
  const comments = licences
    .replace(apache, (text, at) =>
      at === first ? text : "Licensed under the Apache License, Version 2.0, as above.",
    )
    .replace(/^\S+\.js:\n/gm, "")
    .replace(/\{@link [^}]*\}/g, "")
    .split(/^ *(?:\/\*\*|\*\/|\* ## Notice|\* ```(?:text)?)$/m)
    .map((comment) => comment.replace(/^ *\* ?/gm, "").trim());
  return [...new Set(comments)].filter(Boolean).join("\n\n");
}

/** What to write for a page. A name that ends in `.zip` gets the archive that itch.io takes. */
export function pageFile(name: string, html: string): Uint8Array | string {
  return /\.zip$/i.test(name) ? zipSync({ "index.html": Buffer.from(html) }) : html;
}
