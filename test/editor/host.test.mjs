import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Test } from "mocha";
import { ROOT } from "../setup/shell.mjs";
import { openWindow, startEditor } from "./support/editor.mjs";
import { eventually } from "./support/wait.mjs";

const SUITE_MS = 80_000;

describe("inside the extension host", function () {
  let results;

  before(async () => {
    const { workspace } = await openWindow({
      extensions: [(await startEditor()).extensionFolder],
      hostTests: path.join(ROOT, "test/host/index.cjs"),
    });
    const file = path.join(workspace, "results.json");
    results = await eventually(() => JSON.parse(fs.readFileSync(file, "utf8")), SUITE_MS);
    for (const { title, error } of results) {
      this.addTest(new Test(title, () => assert.ok(!error, error)));
    }
  });

  it("the suite runs to its end", () => assert.notEqual(results.length, 0));
});
