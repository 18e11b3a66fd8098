import { randomUUID } from "node:crypto";
import { once } from "node:events";
import * as vscode from "vscode";
import type { GamePanel } from "./game-panel";

const debugged = new WeakSet<GamePanel>();

/** Opens the game's inspector port for as long as VS Code's debugger is attached to it. */
export async function attachDebugger(game: GamePanel, distFolder: string): Promise<void> {
  if (debugged.has(game)) return;
  debugged.add(game);
  const { supervisor } = game;
  const marker = randomUUID();
  const isOurs = (session: vscode.DebugSession | undefined): boolean =>
    session?.configuration.framepull === marker;

  const listeners = vscode.Disposable.from(
    // The debugger makes a child session for the process. Once that has its breakpoints, the code
    // is loaded again with its source map, so even a breakpoint in init is reached.
    vscode.debug.registerDebugAdapterTrackerFactory("pwa-node", {
      createDebugAdapterTracker: (session) => ({
        onDidSendMessage({ type, command }) {
          const configured = type === "response" && command === "configurationDone";
          if (configured && isOurs(session.parentSession) && !session.name.startsWith("[worker")) {
            supervisor.reload(false);
          }
        },
      }),
    }),
    vscode.debug.onDidTerminateDebugSession((session) => isOurs(session) && detach()),
  );
  const detach = (): void => {
    listeners.dispose();
    if (debugged.delete(game)) supervisor.setDebugging(false);
  };

  supervisor.setDebugging(true);
  const opened = once(supervisor, "inspecting");
  const [port] = await Promise.race([opened, once(supervisor, "died"), game.closed.then(() => [])]);
  const started =
    port !== undefined &&
    (await vscode.debug.startDebugging(undefined, {
      type: "node",
      request: "attach",
      name: "Framepull game",
      address: "127.0.0.1",
      port,
      framepull: marker,
      resolveSourceMapLocations: null,
      outFiles: [],
      pauseForSourceMap: true,
      autoAttachChildProcesses: false,
      skipFiles: ["<node_internals>/**", `${distFolder}/**`],
    }));
  if (started) return;
  detach();
  throw new Error("The debugger could not attach to the game. Try again.");
}
