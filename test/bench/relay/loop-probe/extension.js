// Measures how late the extension host's timers are, and writes the result into the workspace.
const { monitorEventLoopDelay } = require("node:perf_hooks");
const { setTimeout: sleep } = require("node:timers/promises");
const vscode = require("vscode");

const SECONDS = 15;

exports.activate = () =>
  vscode.commands.registerCommand("loopProbe.measure", async () => {
    const delays = monitorEventLoopDelay({ resolution: 1 });
    await sleep(1000);
    delays.enable();
    await sleep(1000 * SECONDS);
    delays.disable();
    const file = vscode.Uri.joinPath(vscode.workspace.workspaceFolders[0].uri, "delay.txt");
    await vscode.workspace.fs.writeFile(file, Buffer.from(String(delays.percentile(99) / 1e6)));
  });
