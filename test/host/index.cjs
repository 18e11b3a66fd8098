// The entry of the suite that runs inside the extension host, in code-server and on the desktop.
const fs = require("node:fs");
const path = require("node:path");
const Mocha = require("mocha");
const vscode = require("vscode");

exports.run = async () => {
  const mocha = new Mocha({ timeout: 60_000, failZero: true });
  for (const name of fs.readdirSync(__dirname)) {
    if (name.endsWith(".test.cjs")) mocha.addFile(path.join(__dirname, name));
  }
  const results = [];
  const failures = await new Promise((resolve) => {
    mocha
      .run(resolve)
      .on("pass", (test) => results.push({ title: test.title }))
      .on("fail", (test, error) => results.push({ title: test.title, error: error.stack }));
  });
  // test/editor/host.test.mjs reports these as tests of its own.
  const workspace = vscode.workspace.workspaceFolders[0].uri.fsPath;
  fs.writeFileSync(path.join(workspace, "results.json"), JSON.stringify(results));
  if (failures > 0) throw new Error(`${failures} tests failed in the extension host.`);
};
