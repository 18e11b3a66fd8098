import { listViewers, type Viewer } from "../../protocol/tools/replay";
import { plainText } from "../plain-text";
import { pick } from "../prompts";
import type { ToolCommands } from "./tool-command";

export const REPLAY_COMMANDS: ToolCommands = {
  /** The panel's own list gives its choice. The palette asks. */
  async watchAs(game, given?: { viewer: Viewer }) {
    const choice = game.tools.view("viewers");
    if (!choice) throw new Error("This works in the replay of a game with several players.");
    const items = listViewers(choice).map(([label, viewer]) => ({
      label: plainText(label),
      description: viewer === choice.chosen ? "shown now" : "",
      viewer,
    }));
    const chosen = given ?? (await pick(items, { placeHolder: "Watch the replay as whom?" }));
    if (chosen) await game.supervisor.ask("watchAs", chosen.viewer);
  },
};
