import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { openFile } from "../../../extension/assets/editable/formats";
import { toGrid } from "../../../extension/editing/grid";
import { Backups } from "../../../extension/node/backups";
import { ROOT } from "../bundler/project";
import { useScratch } from "../support/scratch";
import { holds } from "../support/seeded";
import { mapEdit, songEdit, soundEdit, spriteEdit, withCell } from "./arbitraries";

const original = Uint8Array.of(1, 2, 3);
const backupOf = (content, more = {}) => ({
  address: "file:///%E7%B5%B5/hero.png",
  viewType: "sprite",
  original,
  diskHash: "abc",
  content,
  ...more,
});
const row = (...cells) => toGrid(cells.length, 1, Uint32Array.from(cells));

describe("backups of unsaved edits", () => {
  const scratch = useScratch();
  const open = () => new Backups(scratch.path("backups"));
  const read = () => open().readAll(assert.ifError);
  const files = () =>
    fs.readdirSync(scratch.path("backups")).map((name) => scratch.path(`backups/${name}`));

  it("hold the last content after any edits, saves and reloads, and nothing once forgotten", () => {
    const edits = { sprite: spriteEdit(), map: mapEdit, song: songEdit, sound: soundEdit };
    for (const [kind, edit] of Object.entries(edits) as any) {
      const steps = fc.array(fc.tuple(edit, fc.nat(5)), { minLength: 1, maxLength: 6 });
      const property = fc.property(steps, (each: any) => {
        let [backups, backup] = [open(), backupOf(openFile(kind, Buffer.alloc(0)).content)];
        for (const [change, then] of each) {
          backups.keep((backup = { ...backup, content: change(backup.content) }));
          assert.deepEqual(read(), [backup]);
          if (then === 0) [backup] = (backups = open()).readAll(assert.ifError);
          if (then === 1) backup = { ...backup, original: Uint8Array.of(backup.original[0] + 1) };
          if (then === 2) backup = { ...backup, diskHash: `${backup.diskHash}d` };
        }
        backups.forget(backup.address);
        assert.deepEqual(files(), []);
      });
      holds(property, 15);
    }
  });

  it("grow by the size of a stroke, and stay within a few times the document", () => {
    const backups = open();
    const filled = (cell) => toGrid(256, 256, new Uint32Array(256 * 256).fill(cell));
    const size = () => fs.statSync(files()[0]).size;
    backups.keep(backupOf(filled(0)));
    const whole = size();
    backups.keep(backupOf(withCell(filled(0), 9, 1)));
    assert.ok(size() - whole < 200);
    for (let cell = 1; cell < 20; cell++) backups.keep(backupOf(filled(cell)));
    assert.ok(size() < 10 * whole);
    assert.deepEqual(read()[0].content, filled(19));
  });

  it("lose only the last edit if its write is cut short, and go on from there", () => {
    const backups = open();
    for (const cell of [1, 2, 3]) backups.keep(backupOf(row(cell, 0)));
    fs.truncateSync(files()[0], fs.statSync(files()[0]).size - 1);
    assert.deepEqual(read()[0].content, row(2, 0));
    backups.keep(backupOf(row(3, 4)));
    assert.deepEqual(read()[0].content, row(3, 4));
  });

  it("are neither mixed nor removed by a second window", () => {
    const [first, second] = [open(), open()];
    first.keep(backupOf(row(1, 0, 0)));
    second.forget(backupOf(0).address);
    assert.equal(read().length, 1);
    second.keep(backupOf(row(0, 2, 0)));
    first.keep(backupOf(row(1, 0, 3)));
    assert.deepEqual(read()[0].content, row(1, 0, 3));
  });

  it("are set aside and reported once if they cannot be read, and cost no other", () => {
    open().keep(backupOf(row(1)));
    scratch.write("backups/cut.backup", "");
    const problems = [];
    const count = () => open().readAll((error) => problems.push(error)).length;
    assert.deepEqual([count(), count()], [1, 1]);
    assert.equal(problems.length, 1);
    assert.match(problems[0].message, /cut\.backup\.unread cannot be read: the file is cut short/);
  });

  it("of format 1 open whole", () => {
    const fixture = fs.readFileSync(path.join(ROOT, "test/fixtures/backups/format-1.backup"));
    scratch.write("backups/old.backup", fixture);
    assert.deepEqual(read(), [backupOf(row(1, 0xff00ff00, 3))]);
  });
});
