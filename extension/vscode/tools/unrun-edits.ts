import { basename } from "node:path";
import { isSame } from "../../editing/patch";
import { includesPath } from "../../paths/paths";
import type { UnrunEdit } from "../../protocol/tools/tuning";
import type { GamePanel } from "../game-panel";

function findUnrunEdit({ supervisor, services, files }: GamePanel): UnrunEdit | undefined {
  const { fault, buildErrors, notices } = supervisor.board.status;
  if (buildErrors.length > 0) return { cause: "build" };
  if (fault?.fatal) return { cause: "gone" };
  if (fault && supervisor.isBehind) return { cause: "load" };
  if (notices.some(({ kind }) => kind === "held")) return { cause: "held" };
  const unsaved = services.numbers.withUnsavedCode(files).map(({ fileName }) => basename(fileName));
  return unsaved.length > 0 ? { cause: "unsaved", files: unsaved } : undefined;
}

/** Tells a panel's page when the game is not running the source that the author sees. */
export function watchUnrunEdits(game: GamePanel): void {
  const { supervisor, tools, services } = game;
  const update = (): void => {
    const edit = findUnrunEdit(game);
    if (!isSame(edit, tools.view("unrunEdit"))) tools.show("unrunEdit", edit);
  };
  supervisor.on("present", ({ type }) => type === "status" && update());
  game.built.event(update);
  tools.onDidChange((name) => name ?? update());
  const edits = services.numbers.onDidChange(
    ({ uri }) => includesPath(game.files, uri.fsPath) && update(),
  );
  game.onDidClose(() => edits.dispose());
}
