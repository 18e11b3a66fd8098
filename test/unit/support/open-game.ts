import { OpenGame } from "../../../extension/node/open-game";
import { DIST, until } from "./scratch";

/** Opens a game from its source as the editor does, with real processes and a scratch saves folder. */
export async function openGame(scratch, entry) {
  const builds = [];
  let [loads, pulls, answered, isOvertaken] = [0, 0, 0, false];
  const options = {
    distFolder: DIST,
    savesFolder: scratch.path("saves"),
    onBuild: (result) => builds.push(result),
    onLoad: () => (isOvertaken = true),
  };
  const opened = new OpenGame({ entry }, options);
  scratch.defer(() => opened.dispose());
  const game = Object.assign(opened, {
    builds,
    caption: "",
    /** The name under which a page keeps its remaps. */
    remapName: "",
    /** Runs ticks, and resolves with the caption. */
    async step(ticks = 1) {
      const before = loads;
      isOvertaken = false;
      opened.supervisor.receive({ type: "pull", id: ++pulls, ticks, events: [] });
      // A load that follows a pull at once drops it. A page then pulls again, and so does this.
      await until(() => answered === pulls || (isOvertaken && loads > before));
      return answered === pulls ? game.caption : game.step(ticks);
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
    game.remapName = message.stage?.game ?? game.remapName;
    // The frame that follows a load answers pull 0, and may come right after the one that is awaited.
    answered = Math.max(answered, message.pull ?? 0);
  });
  return game.after(() => {});
}
