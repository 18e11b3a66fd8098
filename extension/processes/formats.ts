// The entry of the process that opens and saves the editors' files. A large one would stall the extension host.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { openFile, saveFile } from "../assets/editable/formats";
import { relocateMap } from "../assets/editable/relocate-map";
import { readScenery } from "../assets/editable/scenery";
import { loadZstd } from "../assets/tiled/cells";
import { locatorFor } from "../bundler/source-files";
import type { FormatJobs } from "../node/format-process";
import { pathFrom } from "../paths/paths";
import { answer, settled, type Request } from "../protocol/requests";
import { endWithOwner } from "./lifeline";

const jobs: FormatJobs = {
  open: openFile,
  save: saveFile as FormatJobs["save"],
  relocate: (bytes, from, to) => relocateMap(bytes, (path) => pathFrom(to, resolve(from, path))),
  scenery(references, path) {
    const files: string[] = [];
    const locate = locatorFor(path, (file) => files.push(file));
    try {
      return { files, ...readScenery(references, path, { locate, read: readFileSync }) };
    } catch (error) {
      return { files, paths: [], problem: (error as Error).message };
    }
  },
  // Loading esbuild would delay every file that is opened.
  sources: async (entry) => (await import("../bundler/list-sources")).listSources(entry),
};

endWithOwner();
process.on("message", async (request: Request<FormatJobs>) => {
  await loadZstd();
  process.send!(await settled(answer(jobs, request)), () => {});
});
