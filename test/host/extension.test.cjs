const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");

const extension = vscode.extensions.getExtension("framepull.framepull");
const { executeCommand } = vscode.commands;
const { tabGroups } = vscode.window;

const gameTabs = () =>
  tabGroups.all
    .flatMap((group) => group.tabs)
    .filter((tab) => tab.input instanceof vscode.TabInputWebview)
    .map((tab) => tab.label);

async function showsGames(labels) {
  const { becomes } = await import("../editor/support/wait.mjs");
  await becomes(gameTabs, labels);
}

async function runGame(name, fields) {
  const file = path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, name);
  fs.writeFileSync(
    file,
    `import { defineGame } from "framepull";
    export default defineGame({ init: () => ({}), draw() {}, ${fields} });`,
  );
  await executeCommand("framepull.runCurrentGame", vscode.Uri.file(file));
}

describe("the extension", () => {
  afterEach(() => executeCommand("workbench.action.closeAllEditors"));

  it("registers each command that its manifest names", async () => {
    await extension.activate();
    const registered = await vscode.commands.getCommands();
    const named = extension.packageJSON.contributes.commands.map(({ command }) => command);
    assert.ok(named.includes("framepull.playGame"));
    assert.deepEqual(
      named.filter((command) => !registered.includes(command)),
      [],
    );
  });

  it("opens built-in games by id, and Stop Game ends the one in front", async () => {
    await executeCommand("framepull.playGame", "square");
    await executeCommand("framepull.playGame", "blocks");
    await showsGames(["Square", "Blocks"]);
    await executeCommand("framepull.stopGame");
    await showsGames(["Square"]);
  });

  it("opens nothing for an id that is no game's", async () => {
    await executeCommand("framepull.playGame", "chess");
    await executeCommand("framepull.playGame", "square");
    await showsGames(["Square"]);
  });

  it("builds a workspace's game, and the page pulls its ticks", async () => {
    const update = "update(_, { tick, window }) { if (tick === 10) window.setCaption('Ten'); }";
    await runGame("counter.ts", update);
    await showsGames(["Ten"]);
  });
});
