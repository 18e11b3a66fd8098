import type { Bundle } from "../../protocol/runtime-messages";
import { inlinePage } from "../inline-page";
import type { GameSource } from "../game-source";
import { placeKey } from "../saves/save-paths";

export const NO_ID =
  "This game has no id, so its players lose their saved data when you export it from another folder.";

/** One page that plays a game by itself. A source game's bundle must have been built for export. */
export function exportHtml(
  distFolder: string,
  source: GameSource,
  { code }: Bundle,
): Promise<string> {
  return inlinePage(distFolder, {
    script: "export.js",
    // The game's code is data, since no escaping makes every script safe inside a script element.
    allow: { scripts: "'unsafe-eval'" },
    data: { code, placeKey: placeKey(source) },
  });
}
