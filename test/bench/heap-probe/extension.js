// Collects the extension host's garbage, and writes what is left, in MB, into the workspace.
const fs = require("node:fs");
const path = require("node:path");
const v8 = require("node:v8");
const vm = require("node:vm");
const vscode = require("vscode");

exports.activate = () => {
  v8.setFlagsFromString("--expose-gc");
  const collect = vm.runInNewContext("gc");
  vscode.commands.registerCommand("heapProbe.weigh", () => {
    // Buffers are freed by the collection after the one that finds them dead.
    collect();
    collect();
    const { heapUsed, external } = process.memoryUsage();
    const file = path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, "heap.txt");
    fs.writeFileSync(file, String((heapUsed + external) / 2 ** 20));
  });
};
