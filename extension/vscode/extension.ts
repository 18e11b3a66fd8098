import * as vscode from "vscode";
import type { TimeAction } from "../protocol/presenter-messages";
import { debugCurrentGame, runCurrentGame } from "./commands/current-game";
import { newGame } from "./commands/new-game";
import { playGame } from "./commands/play-game";
import { AssetEditors } from "./editors/asset-editors";
import { editAsset, editTextArt, newAsset } from "./editors/commands";
import { registerSourceHelp } from "./editors/source-help";
import { markGameFiles } from "./game-files";
import { reportDuplicateIds, writeNewId } from "./game-ids";
import { getStarted, isFirstStart, openManual } from "./manual";
import { MatchCommands } from "./match/host-match";
import { joinMatch } from "./match/join-match";
import { Panels } from "./panels";
import { showError } from "./plain-text";
import { keepOptionsIn } from "./settings";
import { openReplay, registerReplayEditor } from "./sharing/open-replay";
import { exportGame, saveGif, saveReplay, saveScreenshot } from "./sharing/save-commands";
import { registerStateView } from "./state-view";
import { registerToolCommands } from "./tools/commands";
import { stepNumbers } from "./tools/step-numbers";
import { WorkspaceGames } from "./workspace-games";

let panels: Panels | undefined;

export function activate(context: vscode.ExtensionContext): void {
  keepOptionsIn(context.globalState);
  const open = (panels = new Panels(context));
  const workspace = new WorkspaceGames((move) => open.followMove(move));
  const editors = new AssetEditors(open);
  context.subscriptions.push(
    workspace,
    reportDuplicateIds(workspace),
    markGameFiles(open),
    registerStateView(open),
    registerToolCommands(open),
    registerReplayEditor(open),
    editors,
    registerSourceHelp(open),
  );
  const control = (action: TimeAction): void =>
    open.requireSolo().supervisor.receive({ type: "time", action });
  /** For a command that a game's tab has in its menu. */
  const onTab = (run: (panels: Panels) => unknown) => async (argument: unknown) => {
    await open.focusMenuOwner(argument);
    return run(open);
  };
  const host = new MatchCommands(open);
  const commands: Record<string, (argument?: unknown, other?: unknown) => unknown> = {
    getStarted: () => getStarted(context),
    openManual: (page) => openManual(context.extensionUri, page),
    playGame: (id) => playGame(open, id),
    stopGame: onTab(() => open.requireCurrent().stop()),
    restartGame: () => open.requireCurrent().restart(),
    togglePause: () => control("toggle"),
    stepBack: () => control("back"),
    stepForward: () => control("forward"),
    saveScreenshot: onTab(saveScreenshot),
    saveGif: onTab(saveGif),
    saveReplay: onTab(saveReplay),
    openReplay: (uri) => openReplay(open, uri),
    exportHtml: onTab(() => exportGame(open, "page")),
    exportZip: onTab(() => exportGame(open, "zip")),
    writeNewId: (uri) => writeNewId(uri as vscode.Uri),
    hostMatch: () => host.hostMatch(),
    joinMatch: () => joinMatch(open, false),
    watchMatch: () => joinMatch(open, true),
    matchMenu: () => host.current.showMenu(),
    previewMatch: (uri) => host.previewMatch(uri),
    copyInvite: () => host.current.inviting.copy(),
    showInvite: () => host.current.inviting.show(),
    useTunnel: () => host.current.inviting.useTunnel(),
    openToNetwork: () => host.current.inviting.openToNetwork(),
    addBot: () => host.current.addBot(),
    removePlayer: () => host.current.removePlayer(),
    endMatch: () => host.current.end(),
    increaseNumber: () => stepNumbers(open.services.numbers, 1),
    decreaseNumber: () => stepNumbers(open.services.numbers, -1),
    newGame: () => newGame(open),
    editSprite: (uri) => editAsset("sprite", uri),
    editMap: (uri) => editAsset("map", uri),
    editSound: (uri) => editAsset("sound", uri),
    editSong: (uri) => editAsset("song", uri),
    editArt: (uri, name) => editTextArt(uri as vscode.Uri, name as string),
    newSprite: () => newAsset("sprite", open, editors.formats, context.workspaceState),
    newMap: () => newAsset("map", open, editors.formats, context.workspaceState),
    newSound: () => newAsset("sound", open, editors.formats, context.workspaceState),
    newSong: () => newAsset("song", open, editors.formats, context.workspaceState),
    runCurrentGame: (uri) => runCurrentGame(open, uri),
    debugCurrentGame: (uri) => debugCurrentGame(open, uri),
  };
  for (const [name, run] of Object.entries(commands)) {
    const command = vscode.commands.registerCommand(`framepull.${name}`, async (...args) => {
      try {
        await run(...args);
      } catch (error) {
        showError(error);
      }
    });
    context.subscriptions.push(command);
  }
  void isFirstStart(context.globalStorageUri.fsPath).then((first) => first && getStarted(context));
}

/** VS Code waits for this, which lets the last saves reach the disk. */
export function deactivate(): Promise<void> | undefined {
  return panels?.dispose();
}
