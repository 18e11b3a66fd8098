import { newGameId } from "../bundler/definition";
import { buildGame } from "../node/live-build";
import { jobError, runJob } from "../node/run-job";
import { exportHtml, NO_ID } from "../node/sharing/export-html";
import { checkNotSource, writeWhole } from "../node/write-whole";
import { DIST_FOLDER, findGame } from "./find-game";

export async function exportGame(name: string, { out }: { out: string }): Promise<void> {
  const source = await findGame(name);
  // A game that cannot even start is reported now, with its line, not by whoever opens the file.
  const { bundle: readable, files } = await buildGame(DIST_FOLDER, source);
  checkNotSource(out, files);
  const job = { ticks: 0, seed: 0 };
  const { failure, id, title } = await runJob(DIST_FOLDER, readable, job);
  if (failure) throw jobError(failure, readable);
  const { bundle } = await buildGame(DIST_FOLDER, source, "export");
  await writeWhole(out, await exportHtml(DIST_FOLDER, source, bundle));
  if ("entry" in source && id === undefined) {
    console.error(`${NO_ID} Add this line to defineGame:\n  id: "${newGameId(title)}",`);
  }
}
