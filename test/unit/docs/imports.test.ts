import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";

describe("the source's imports", () => {
  it("run in no circle, not even through types", () => {
    const files = ["extension", "webview"]
      .flatMap((folder) =>
        fs.readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name)),
      )
      .filter((file) => /\.tsx?$/.test(file));
    const importsOf = (file) =>
      ts
        .preProcessFile(fs.readFileSync(file, "utf8"))
        .importedFiles.map(({ fileName }) => path.join(path.dirname(file), fileName))
        .flatMap((target) => [`${target}.ts`, `${target}.tsx`, path.join(target, "index.ts")])
        .filter((target) => files.includes(target));
    const done = new Set();
    const visit = (file, route) => {
      assert.ok(!route.includes(file), [...route, file].join(" → "));
      if (!done.has(file)) for (const next of importsOf(file)) visit(next, [...route, file]);
      done.add(file);
    };
    for (const file of files) visit(file, []);
    assert.ok(done.size > 200);
  });
});
