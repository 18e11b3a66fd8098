import assert from "node:assert/strict";
import { allCells, toGrid } from "../../../extension/editing/grid";
import { addFrame, deleteFrame } from "../../../webview/editors/sprite/frame-edits";
import { Frames } from "../../../webview/editors/sprite/frames";

/** Rows of digits, with "/" between them. Each pixel is a frame, and 0 is empty. The result ends with the current frame's place. */
function edited(art, edit, ...args) {
  const rows = art.split("/");
  const cells = Uint32Array.from(rows.join(""), (digit) => Number(digit) << 24);
  const before = toGrid(rows[0].length, rows.length, cells);
  const { sheet, box } = edit(before, new Frames(before, { width: 1, height: 1 }), ...args);
  const digits = Array.from(allCells(sheet), (pixel) => pixel >>> 24).join("");
  return `${digits.match(new RegExp(`.{${sheet.width}}`, "g"))!.join("/")} at ${box.x},${box.y}`;
}

describe("The frames of a sheet", () => {
  it("are added within their row, or at the end if that is full, and no other row changes its numbers", () => {
    assert.equal(edited("120", addFrame, 0, false), "1020 at 1,0");
    assert.equal(edited("1/2", addFrame, 0, true), "1/1/2 at 0,1");
    assert.equal(edited("120/345", addFrame, 0, true), "112/345 at 1,0");
    assert.equal(edited("120/345", addFrame, 4, false), "120/345/000 at 0,2");
    assert.equal(edited("120/345", addFrame, 2, false), "120/345/000 at 0,2");
    assert.equal(edited("123/400/000", addFrame, 1, true), "123/420/000 at 1,1");
  });

  it("are deleted within their row, and only a strip shrinks", () => {
    assert.equal(edited("120", deleteFrame, 2), "12 at 1,0");
    assert.equal(edited("1/2/3", deleteFrame, 1), "1/3 at 0,1");
    assert.equal(edited("120/345", deleteFrame, 0), "200/345 at 0,0");
    assert.equal(edited("120/345", deleteFrame, 3), "120/450 at 0,1");
    assert.equal(edited("120/340", deleteFrame, 3), "120/400 at 0,1");
  });
});
