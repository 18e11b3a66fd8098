import { OpenGame } from "../../../extension/node/open-game";
import { DIST, until } from "./scratch";

/** Opens a game from its source as the editor does, with real processes and a scratch saves folder. */
export async function openGame(scratch, entry) {
  const builds = [];
  const options = {
    distFolder: DIST,
    savesFolder: scratch.path("saves"),
    onBuild: (result) => builds.push(result),
  };
  const opened = new OpenGame({ entry }, options);
  scratch.defer(() => opened.dispose());
  let [loads, pulls, answered] = [0, 0, 0];
  const game = Object.assign(opened, {
    builds,
    caption: "",
    /** Runs ticks, and resolves with the caption. */
    async step(ticks = 1) {
      opened.supervisor.receive({ type: "pull", id: ++pulls, ticks, events: [] });
      await until(() => answered === pulls);
      return game.caption;
    },
    /** Does something, and waits for the load that follows from it. */
    async after(act) {
      const before = loads;
      await act();
      await until(() => loads > before);
      return game;
    },
  });
  opened.supervisor.on("present", (message) => {
    if (message.type === "reset") loads++;
    game.caption = message.stage?.caption ?? game.caption;
    // The frame that follows a load answers pull 0, and may come right after the one that is awaited.
    answered = Math.max(answered, message.pull ?? 0);
  });
  return game.after(() => {});
}
