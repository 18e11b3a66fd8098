const fs = require("node:fs");
const path = require("node:path");
const { setFlagsFromString } = require("node:v8");
const { runInNewContext } = require("node:vm");
const vscode = require("vscode");

exports.activate = () =>
  vscode.commands.registerCommand("heapProbe.measure", () => {
    setFlagsFromString("--expose-gc");
    const collect = runInNewContext("gc");
    // The buffers that one collection finds are counted until the next.
    collect();
    collect();
    const { heapUsed, external } = process.memoryUsage();
    const file = path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, "heap.txt");
    fs.writeFileSync(file, String((heapUsed + external) / 2 ** 20));
  });
