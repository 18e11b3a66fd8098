import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { openFile, saveFile } from "../../../extension/assets/editable/formats";
import { rewriteJson } from "../../../extension/assets/editable/json-text";
import { relocateMap } from "../../../extension/assets/editable/relocate-map";
import { History } from "../../../extension/editing/history";
import { apply, diff, invert } from "../../../extension/editing/patch";
import { notesOf, putNote, withNotes } from "../../../webview/editors/song/notes";
import { ROOT } from "../bundler/project";
import { holds } from "../support/seeded";
import { applyAll, mapEdit, songEdit, soundEdit, spriteEdit } from "./arbitraries";

const asset = (name) => fs.readFileSync(path.join(ROOT, "games", name));
const windows = (bytes) => Buffer.from(`\ufeff${String(bytes).replaceAll("\n", "\r\n")}`);
const minified = (bytes) => Buffer.from(JSON.stringify(JSON.parse(bytes)));
const forms = (bytes) => [bytes, windows(bytes), minified(bytes), Buffer.alloc(0)];

const KINDS: Record<string, [Buffer[], fc.Arbitrary<any>]> = {
  sprite: [[asset("adventure/hero.png"), Buffer.alloc(0)], spriteEdit()],
  map: [forms(asset("platformer/level.tmj")), mapEdit],
  song: [forms(asset("adventure/cave.song.json")), songEdit],
  sound: [forms(asset("adventure/treasure.sound.json")), soundEdit],
};

for (const [kind, [files, edit]] of Object.entries(KINDS) as any) {
  describe(`any edits of a ${kind}`, () => {
    const cases = [fc.constantFrom(...files), fc.array(edit, { maxLength: 8 })] as const;

    it("are undone to the first document and its very bytes, and redone in any order", () => {
      holds(
        fc.property(...cases, fc.array(fc.nat()), (bytes: any, edits: any[], visits) => {
          const history = new History<any>(openFile(kind, bytes).content);
          const steps = [{ revision: history.revision, content: structuredClone(history.content) }];
          for (const each of edits) {
            const revision = history.add(each(history.content));
            steps.push({ revision, content: structuredClone(history.content) });
            // An edit after an undo begins a branch.
            if (visits.length % 3 === 1) history.goTo(steps[visits[0] % steps.length].revision);
          }
          for (const { revision, content } of [
            ...visits.map((at) => steps[at % steps.length]),
            steps[0],
          ]) {
            history.goTo(revision);
            assert.deepEqual(history.content, content);
          }
          if (bytes.length > 0) assert.deepEqual(saveFile(kind, history.content, bytes), bytes);
        }),
        60,
      );
    });

    it("are saved and opened as the same document", () => {
      holds(
        fc.property(...cases, (bytes: any, edits) => {
          const content = applyAll(openFile(kind, bytes).content, edits);
          const saved = saveFile(kind, content, bytes);
          assert.deepEqual(openFile(kind, saved).content, content);
          if (bytes[0] === 0xef) assert.match(String(saved), /^\ufeff([^\n]*\r\n)+$/);
        }),
        60,
      );
    });
  });
}

describe("a patch", () => {
  it("leads from any value to any other, and back", () => {
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 3 }),
      fc.array(fc.record({ cells: fc.uint32Array({ minLength: 2, maxLength: 3, max: 2 }) })),
    );
    holds(
      fc.property(value, value, (...values) => {
        const [a, b] = structuredClone(values);
        const patch = structuredClone(diff(a, b));
        assert.deepEqual(
          JSON.stringify(diff([apply(a, patch), apply(b, invert(patch))], [b, a])),
          "[]",
        );
      }),
      500,
    );
  });
});

describe("a JSON file", () => {
  it("takes any value, and keeps its text if it has that already", () => {
    holds(
      fc.property(
        fc.json({ maxDepth: 3 }),
        fc.json({ maxDepth: 3 }),
        fc.constantFrom(0, 1, "\t"),
        (a, b, indent) => {
          const text = JSON.stringify(JSON.parse(a), null, indent);
          assert.equal(rewriteJson(text, JSON.parse(text)), text);
          assert.deepEqual(JSON.parse(rewriteJson(text, JSON.parse(b))), JSON.parse(b));
        },
      ),
      500,
    );
  });

  it("keeps what the editor does not understand, down to how it is written", () => {
    const text =
      '{ "id": 12345678901234567890,\n  "tracks": [ {"notes": "Bb4 - .  |  - C4",  "mine": [1.50, "\\u00e9"]} ] }';
    const song: any = openFile("song", Buffer.from(text)).content;
    const track = withNotes(
      song.tracks[0],
      putNote(notesOf(song.tracks[0]), { step: 2, steps: 1, pitch: 61 }),
    );
    const saved = saveFile("song", { ...song, tracks: [track] }, Buffer.from(text));
    assert.equal(String(saved), text.replace(".  |  -", "C#5  |  ."));
  });

  it("that is new has a line for each tone, and for each track's notes", () => {
    const linesOf = (kind, content = openFile(kind, Buffer.alloc(0)).content) =>
      String(saveFile(kind, content, Buffer.alloc(0)))
        .split("\n")
        .map((line) => line.trim());
    const tone = {
      wave: "sawtooth",
      pitch: 1812,
      slideTo: 7040,
      duration: 0.122,
      volume: 0.25,
      attack: 0.005,
      release: 0.058,
      delay: 0.359,
      pan: -0.5,
    };
    assert.equal(
      linesOf("sound", { tones: [tone, tone] }).filter((line) => /wave.*pan/.test(line)).length,
      2,
    );
    assert.equal(linesOf("song").filter((line) => line.startsWith('"notes"')).length, 3);
    assert.ok(linesOf("map").includes('"objects": []'));
  });

  it("is refused with its cause", () => {
    for (const [kind, text, cause] of [
      ["song", '{\n"tracks": [],,', /not valid JSON, in line 2/],
      ["song", '{ "tracks": [{ "notes": "C4 H4" }] }', /tracks.0.notes is wrong. Step 2 is "H4"/],
      ["sound", '{ "tones": [{ "duration": 11 }] }', /tones.0.duration is wrong/],
      ["sound", Buffer.from([0x7b, 0xe9, 0x7d]), /not UTF-8/],
      ["map", "[]", /not a Tiled map/],
      ["sprite", "GIF89a", /not a PNG/],
    ] as any) {
      assert.throws(() => openFile(kind, Buffer.from(text)), cause);
    }
  });

  it("that is a map keeps its references when it is saved in another folder", () => {
    const properties = [
      { name: "a", type: "file", value: "a.txt" },
      { name: "b", type: "class", value: { image: "b" } },
    ];
    const map = {
      tilesets: [{ source: "t.tsx" }, { source: "C:/u.tsx" }],
      layers: [{ image: "sky.png", properties }],
    };
    assert.equal(
      String(relocateMap(Buffer.from(JSON.stringify(map)), (file) => `../${file}`)),
      JSON.stringify(map).replace(/(t\.tsx|sky\.png|a\.txt)/g, "../$1"),
    );
  });
});
