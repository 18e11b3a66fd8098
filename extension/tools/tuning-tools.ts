import type { TuningQueries } from "../protocol/tools/tuning";
import { Bookmark } from "./bookmark";
import { Loop } from "./loop";
import { playAgain, watchOlderCode } from "./older-code";
import type { Toolbox } from "./toolbox";

export function tuningTools(toolbox: Toolbox): TuningQueries {
  const [loop, bookmark] = [new Loop(toolbox), new Bookmark(toolbox)];
  watchOlderCode(toolbox);
  return {
    toggleLoop: () => loop.toggle(),
    markLoop: (end) => loop.mark(end),
    bookmark: () => bookmark.set(),
    removeBookmark: () => bookmark.remove(),
    passBookmark: () => bookmark.pass(),
    playAgain: (seconds) => playAgain(toolbox, seconds),
  };
}
