import assert from "node:assert/strict";
import fc from "fast-check";
import { formatCopy, readCopy } from "../../../extension/runtime/saves/save-copy";
import { formatSave, parseSave } from "../../../extension/runtime/saves/save-format";

const OWNER = { keys: ["id-cave", "file-0123"], title: "Cave" };
const VALUES = new Map([["level", "3"]]);
const read = (text, name = "a.json", size = text.length) =>
  readCopy({ name, size, text: async () => text }, OWNER);

describe("a downloaded save", () => {
  it("loads whole, is a save file too, and is refused if it is cut short", () =>
    fc.assert(
      fc.asyncProperty(fc.dictionary(fc.string(), fc.json()), fc.nat(), async (data, cut) => {
        const values = new Map(Object.entries(data));
        const text = formatCopy(values, OWNER);
        assert.deepEqual([await read(text), parseSave(text)], [values, values]);
        await assert.rejects(read(text.slice(0, cut % (text.length - 1))), /damaged|not a save/);
      }),
      { seed: 1 },
    ));

  it("loads after its game has got an id", async () => {
    assert.deepEqual(await read(formatCopy(VALUES, { keys: ["file-0123"], title: "" })), VALUES);
  });

  it("can be the editor's save file, under that file's name", async () => {
    assert.deepEqual(await read(formatSave(VALUES), "id-cave.json"), VALUES);
    await assert.rejects(read(formatSave(VALUES), "blocks.json"), /call it “id-cave.json”/);
  });

  it("is refused with the cause", async () => {
    const other = formatCopy(VALUES, { keys: ["blocks"], title: "Blocks" });
    await assert.rejects(read(other, "id-cave.json"), /a save of another game, “Blocks”/);
    await assert.rejects(read('{"format":99}'), /newer version/);
    await assert.rejects(read('{"format":3,"data":[]}'), /is damaged/);
    await assert.rejects(read("\x89PNG", "cat.png"), /“cat.png” is not a save/);
    await assert.rejects(read("", "film.mov", 1e9), /too large/);
  });
});
