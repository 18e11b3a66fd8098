import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { openFile, saveFile } from "../../../extension/assets/editable/formats";
import { renumber } from "../../../webview/editors/map/renumber";
import { writeProject } from "../bundler/project";
import { differenceFromTiled, importMap } from "./real-tiled";
import { mapOf, sheetOf } from "./sheets";

describe("a map whose tileset's picture has been widened", () => {
  it("looks in Tiled as it does in a game, once the new tiles are added", async () => {
    const cut = { margin: 1, spacing: 2 };
    const pictures = { "a.png": sheetOf(5, 3, cut), "b.png": sheetOf(2, 1, {}, 1) };
    const folder = writeProject({ "old.tmj": mapOf(3, 2, cut), ...pictures });
    const [old, renumbered] = ["old.tmj", "new.tmj"].map((name) => path.join(folder, name));
    // Tiled's editor offers to adjust the tiles of such a map. Its rasterizer cannot ask, and scrambles them.
    assert.ok((await differenceFromTiled(old)) > 0);

    const bytes = fs.readFileSync(old);
    const { tilesets } = await importMap(old);
    const content = renumber(openFile("map", bytes).content, tilesets[0], tilesets);
    fs.writeFileSync(renumbered, saveFile("map", content, bytes));
    assert.equal(await differenceFromTiled(old, { judged: renumbered }), 0);
    assert.equal(await differenceFromTiled(renumbered), 0);
  });
});
