import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../setup/shell.mjs";
import { editor, openWindow, startEditor } from "./support/editor.mjs";
import { gameSource } from "./support/probe.mjs";
import { findSquare } from "./support/square.mjs";
import { eventually } from "./support/wait.mjs";

describe("the installed VSIX", () => {
  before(startEditor);

  it("holds no tests, source or source maps, and nothing that leads to the checkout", () => {
    const names = fs.readdirSync(editor.extensionFolder, { recursive: true });
    assert.ok(names.includes("dist/extension.js"));
    for (const name of names) {
      assert.doesNotMatch(name, /^(test|extension|webview|games|docs|node_modules)\b|\.map$/);
      const file = path.join(editor.extensionFolder, name);
      assert.ok(!fs.lstatSync(file).isSymbolicLink(), name);
      if (fs.statSync(file).isFile()) assert.ok(!fs.readFileSync(file).includes(ROOT), name);
    }
  });

  it("is served by an editor that asks for its password", async () => {
    const answer = await fetch(`http://127.0.0.1:${editor.port}/`, { redirect: "manual" });
    assert.match(answer.headers.get("location"), /login/);
  });

  it("plays built-in games in Restricted Mode, and runs none of the workspace's", async () => {
    const window = await openWindow({ trusted: false, files: { "mine.ts": gameSource({}) } });
    await window.page.locator(".statusbar").getByText("Restricted Mode").waitFor();
    await window.openFile("mine.ts");
    await window.command("Framepull: Run Current Game");
    await eventually(async () => assert.match((await window.notifications())[0], /trusted/));
    assert.deepEqual(editor.processes(), []);
    assert.equal((await findSquare(await window.play("Square"))).count, 64);
  });
});
