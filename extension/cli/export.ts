import { newGameId } from "../bundler/definition";
import { checkNotSource } from "../node/check-not-source";
import { exportPage, NO_ID, NOT_ONLINE, pageFile } from "../node/sharing/export-page";
import { writeWhole } from "../node/write-whole";
import { DIST_FOLDER, findGame } from "./find-game";

export async function exportGame(
  name: string,
  { out, rewind = false }: { out: string; rewind?: boolean },
): Promise<void> {
  const source = await findGame(name);
  const { html, id, title, files, warnings, isSoloOnly } = await exportPage(
    DIST_FOLDER,
    source,
    rewind,
  );
  for (const warning of warnings) console.error(warning);
  await checkNotSource(out, {
    distFolder: DIST_FOLDER,
    gameFiles: files,
    workspace: [process.cwd()],
  });
  await writeWhole(out, pageFile(out, html));
  if (isSoloOnly) console.error(NOT_ONLINE);
  if ("entry" in source && id === undefined) {
    console.error(`${NO_ID} Add this line to defineGame:\n  id: "${newGameId(title)}",`);
  }
}
