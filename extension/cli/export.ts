import { newGameId } from "../bundler/definition";
import { exportPage, NO_ID, pageFile } from "../node/sharing/export-page";
import { checkNotSource, writeWhole } from "../node/write-whole";
import { DIST_FOLDER, findGame } from "./find-game";

export async function exportGame(
  name: string,
  { out, rewind = false }: { out: string; rewind?: boolean },
): Promise<void> {
  const source = await findGame(name);
  const { html, id, title, files } = await exportPage(DIST_FOLDER, source, rewind);
  checkNotSource(out, files);
  await writeWhole(out, pageFile(out, html));
  if ("entry" in source && id === undefined) {
    console.error(`${NO_ID} Add this line to defineGame:\n  id: "${newGameId(title)}",`);
  }
}
