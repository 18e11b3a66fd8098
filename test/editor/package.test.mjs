import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../setup/shell.mjs";
import { editor, startEditor } from "./support/editor.mjs";

describe("the installed VSIX", () => {
  before(startEditor);

  it("holds no tests, source or source maps, and nothing that leads to the checkout", () => {
    const names = fs.readdirSync(editor.extensionFolder, { recursive: true });
    assert.ok(names.includes("dist/extension.js"));
    for (const name of names) {
      assert.doesNotMatch(name, /^(test|extension|webview|games|node_modules)\b|\.map$/);
      const file = path.join(editor.extensionFolder, name);
      assert.ok(!fs.lstatSync(file).isSymbolicLink(), name);
      if (fs.statSync(file).isFile()) assert.ok(!fs.readFileSync(file).includes(ROOT), name);
    }
  });

  it("is served by an editor that asks for its password", async () => {
    const answer = await fetch(`http://127.0.0.1:${editor.port}/`, { redirect: "manual" });
    assert.match(answer.headers.get("location"), /login/);
  });
});
