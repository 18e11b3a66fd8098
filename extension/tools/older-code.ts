// The past keeps the code that ran then. This says where a paused picture owes something to that code, and replaces it.
import type { ToolViews } from "../protocol/tools";
import type { LoadedGame } from "../simulation/loaded-game";
import type { Session } from "../simulation/session";
import type { Toolbox } from "./toolbox";

function isOlder(game: LoadedGame, { version }: Session): boolean {
  return game.scope.script.text !== version.game.scope.script.text;
}

function olderCodeAt(session: Session): ToolViews["olderCode"] | undefined {
  if (isOlder(session.simulation.game, session)) return "drawn";
  const before = session.timeline.checkpoints.findLast(({ tick }) => tick < session.tick);
  return before && isOlder(before.version.game, session) ? "played" : undefined;
}

export function watchOlderCode(toolbox: Toolbox): void {
  let shown: ToolViews["olderCode"] | undefined;
  toolbox.on("frame", () => {
    const now = toolbox.solo.isStill ? olderCodeAt(toolbox.session) : undefined;
    if (now !== shown) toolbox.show("olderCode", (shown = now));
  });
}

/** Throws while the newest source does not load, since the last code that did would pass for it. */
export function requireNewestCode(session: Session): void {
  if (session.status === "suspended")
    throw new Error("The newest code does not load. Save a fix first.");
}

/** Goes to a tick, and gives the game the newest code there. The recorded input stays, and runs under that code. */
export function seekWithNewestCode(session: Session, tick: number): void {
  session.recover();
  session.seek(tick);
  const { game, isDraft } = session.version;
  try {
    if (session.isRunning && session.simulation.game !== game) session.reload(game, isDraft);
  } catch (error) {
    session.fail(error);
  }
}

export function playAgain({ session, solo }: Toolbox, seconds: number = Infinity): void {
  requireNewestCode(session);
  const { tick, version } = session;
  seekWithNewestCode(session, tick - seconds * version.game.fps);
  solo.pauseAt(session.isRunning ? tick : session.tick);
}
