import { jobError, runJob } from "../runner/run-job";
import { exportHtml } from "../runner/sharing/export-html";
import { writeWhole } from "../runner/write-whole";
import { buildGame, DIST_FOLDER, findGame } from "./find-game";

export async function exportGame(name: string, { out }: { out: string }): Promise<void> {
  const source = await findGame(name);
  // A game that cannot even start is reported now, with its line, not by whoever opens the file.
  const readable = await buildGame(source);
  const { failure } = await runJob(DIST_FOLDER, readable, { type: "run", ticks: 0, seed: 0 });
  if (failure) throw jobError(failure, readable);
  await writeWhole(out, await exportHtml(DIST_FOLDER, source, await buildGame(source, true)));
}
