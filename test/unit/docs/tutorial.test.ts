import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { writeGame } from "../../../extension/bundler/templates";
import { build, load, ROOT, writeProject } from "../bundler/project";
import { listings } from "../support/listings";
import { Table } from "../support/table";

const TUTORIAL = "docs/tutorial.md";

describe("The tutorial", () => {
  const steps = listings(TUTORIAL, "ts");
  let folder, entry;

  beforeEach(async () => {
    folder = path.join(writeProject({}), "star-chase");
    entry = await writeGame(path.join(ROOT, "dist"), "blank", folder, "Star Chase");
  });

  it("passes the type check that New Game sets up", () => {
    const files = Object.fromEntries(steps.map((code, index) => [`step-${index}.ts`, code]));
    writeProject({ ...files, "game.test.mjs": listings(TUTORIAL, "js")[0] }, folder);
    const { config } = ts.readConfigFile(path.join(folder, "tsconfig.json"), ts.sys.readFile);
    const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
    assert.equal(fileNames.length, 5);
    const program = ts.createProgram(fileNames, {
      ...options,
      skipLibCheck: false,
      skipDefaultLibCheck: true,
    });
    assert.deepEqual(
      ts.getPreEmitDiagnostics(program).map(({ messageText }) => messageText),
      [],
    );
  });

  it("keeps the state through every save, with no warning or notice", async () => {
    const blank = await load(entry);
    const table = new Table({ ...blank.code, width: blank.width, height: blank.height });
    table.pull(10, [{ type: "down", key: "left" }]).pull(1, [{ type: "up", key: "left" }]);
    for (const code of steps) {
      assert.deepEqual((await build({ "game.ts": code })).warnings, []);
      fs.writeFileSync(entry, code);
      table.session.reload(await load(entry));
      const screen = table.pull().session.draw(undefined);
      assert.notEqual(screen.getPixel(108, 128), screen.getPixel(128, 128));
    }
    assert.deepEqual([table.failures, table.all("notice")], [[], []]);
    const { x, vx, score, mines } = table.state;
    assert.deepEqual([x, vx, score, mines], [108, 0, 0, []]);
  });
});
