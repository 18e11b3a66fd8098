import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { PACKAGES_SCRIPT } from "../../node/source-places";
import type { GamePanel } from "../game-panel";
import { showError } from "../plain-text";
import { SHOW_BOXES } from "./author-terms";
import { DebuggedGame } from "./debugged-game";

const debugged = new WeakSet<GamePanel>();

const ATTACH = {
  type: "node",
  request: "attach",
  name: "Framepull game",
  address: "127.0.0.1",
  // The game's scripts alone have source maps. Looking for the engine's would print errors.
  resolveSourceMapLocations: ["**/framepull-game-*.js"],
  outFiles: [],
  pauseForSourceMap: true,
  autoAttachChildProcesses: false,
  showAsyncStacks: false,
  // What a game logs goes to the output channel.
  internalConsoleOptions: "neverOpen",
  ...SHOW_BOXES,
};

/**
 * Opens the game's inspector port for as long as VS Code's debugger is attached to it. With
 * `restart`, the game starts anew once breakpoints are set, so that its first ticks reach them.
 */
export async function attachDebugger(
  game: GamePanel,
  distFolder: string,
  restart: boolean,
): Promise<void> {
  if (debugged.has(game)) return;
  debugged.add(game);
  const { supervisor } = game;
  const marker = randomUUID();
  const isOurs = (session: vscode.DebugSession | undefined): boolean =>
    session?.configuration.framepull === marker;

  const ownTracker: vscode.DebugAdapterTracker = {
    onWillReceiveMessage({ command }) {
      if (command === "restart") restart = true;
    },
  };
  // The debugger makes a child session for the process, and another at its own Restart. Once that
  // has its breakpoints, the code is loaded again with its source map.
  const childTracker = (session: vscode.DebugSession): vscode.DebugAdapterTracker => {
    game.debugged?.dispose();
    return (game.debugged = new DebuggedGame(session, game, () => {
      supervisor.reload(restart);
      restart = false;
    }));
  };
  // Only the end of its process gets a game out of an endless loop, and that ends the session too.
  let isReplaced = false;
  const onReplaced = (): void => void (isReplaced = true);
  supervisor.on("replaced", onReplaced);
  const listeners = vscode.Disposable.from(
    vscode.debug.registerDebugAdapterTrackerFactory("pwa-node", {
      createDebugAdapterTracker(session) {
        if (isOurs(session.parentSession)) return childTracker(session);
        return isOurs(session) ? ownTracker : undefined;
      },
    }),
    vscode.debug.onDidTerminateDebugSession((session) => {
      if (!isOurs(session)) return;
      detach();
      if (isReplaced) attachDebugger(game, distFolder, false).catch(showError);
    }),
  );
  const detach = (): void => {
    listeners.dispose();
    supervisor.off("replaced", onReplaced);
    game.debugged?.dispose();
    game.debugged = undefined;
    if (debugged.delete(game)) supervisor.closeInspector();
  };

  // A process that is stuck in a loop cannot open its port, but the one that follows it can.
  const opening = supervisor
    .openInspector()
    .catch(() => supervisor.openInspector())
    .catch(() => undefined);
  const port = await Promise.race([opening, game.closed.then(() => "closed" as const)]);
  if (port === "closed") return detach();
  const skipFiles = ["<node_internals>/**", `${distFolder}/**`, `**/${PACKAGES_SCRIPT}`];
  const configuration = { ...ATTACH, port, skipFiles, framepull: marker };
  if (port && (await vscode.debug.startDebugging(undefined, configuration))) return;
  detach();
  throw new Error("The debugger could not attach to the game. Try again.");
}
