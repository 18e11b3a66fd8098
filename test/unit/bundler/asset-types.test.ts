import assert from "node:assert/strict";
import fs from "node:fs";
import { ASSET_TYPES } from "../../../extension/bundler/asset-types";
import { refusal } from "./project";

describe("the list of asset types", () => {
  const endings = Object.values(ASSET_TYPES).flatMap((type) => type.endings);
  const found = (file, pattern) =>
    Array.from(fs.readFileSync(file, "utf8").matchAll(pattern), ([, ending]) => ending);

  it("is the list of modules in asset-imports.d.ts, but for JSON, which TypeScript reads itself", () => {
    const declared = found("extension/engine/asset-imports.d.ts", /^declare module "\*(.*)"/gm);
    assert.deepEqual([...declared, ".json"].sort(), endings.toSorted());
  });

  it("is the list of imports in docs/assets.md", () => {
    const cells = found("docs/assets.md", /^\| (`\.[^|]*)/gm).join();
    assert.deepEqual(new Set(cells.match(/(?<=`)\.\w+(?=`)/g)), new Set(endings));
  });

  it("is named when a game imports a file of another type", async () => {
    const { message } = await refusal("./notes.txt", { "notes.txt": "" });
    assert.match(
      message,
      /^notes\.txt: a game can import TypeScript, JavaScript, JSON, .* and \w+\.$/,
    );
    for (const { label } of Object.values(ASSET_TYPES))
      assert.ok(message.includes(label.split(",")[0]));
  });
});
