import * as vscode from "vscode";
import type { GamePanel } from "../game-panel";
import type { Panels } from "../panels";
import { runTool, type ToolCommands } from "./tool-command";
import { PICTURE_COMMANDS } from "./picture-commands";
import { REPLAY_COMMANDS } from "./replay-commands";
import { TUNING_COMMANDS } from "./tuning-commands";
import { VALUE_COMMANDS } from "./values-commands";

const COMMANDS: ToolCommands = {
  ...VALUE_COMMANDS,
  ...PICTURE_COMMANDS,
  ...TUNING_COMMANDS,
  ...REPLAY_COMMANDS,
};

/** A command acts on the current game, unless it comes from a panel's own page. */
export function registerToolCommands(panels: Panels): vscode.Disposable {
  const run = (name: string, game: GamePanel | undefined, args: unknown[]): Promise<void> =>
    runTool(() => COMMANDS[name](game ?? panels.requireSolo(), ...(args as never[])));
  return vscode.Disposable.from(
    ...Object.keys(COMMANDS).map((name) =>
      vscode.commands.registerCommand(`framepull.${name}`, (...args) => run(name, undefined, args)),
    ),
    panels.onToolCommand(
      ({ game, name, args }) => Object.hasOwn(COMMANDS, name) && run(name, game, args),
    ),
  );
}
