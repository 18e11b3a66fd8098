import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { loadScript } from "../../../extension/node/load-script";
import { readSave } from "../../../extension/node/saves/save-file";
import { encodeReplay, readReplay } from "../../../extension/node/sharing/replay-file";
import { replayHeadless } from "../../../extension/processes/game/jobs";
import { MAX_REPLAY_BYTES } from "../../../extension/protocol/limits";
import { recordedRun } from "../../../extension/runtime/recordings";
import { GameError } from "../../../extension/simulation/game-error";
import { Session } from "../../../extension/simulation/session";
import walkerGame from "../../fixtures/format-1/game";
import { bundleOnce } from "../bundler/project";
import { down, TimeTable } from "../rewind/time-table";
import { holds } from "../support/seeded";
import { gameOf } from "../support/table";

const FIXTURES = path.resolve("test/fixtures/format-1");
const FILE = fs.readFileSync(path.join(FIXTURES, "walk.replay"));
const FORMAT_5 = ["start", "snapshot"].map((from) =>
  fs.readFileSync(path.join(FIXTURES, `../format-5/from-${from}.replay`)),
);
const content = (file: Uint8Array = FILE) => JSON.parse(gunzipSync(file).toString());
const zipped = (value) => gzipSync(JSON.stringify(value));
const read = (bytes, size = bytes.length) =>
  readReplay({ name: "a.replay", size, read: async () => bytes });

let walker;
const buildWalker = async () =>
  ({ bundle: walker } = await bundleOnce(path.join(FIXTURES, "game.ts")));

/** A table that shows a recording in place of its own game. With no `parts`, it is one of the game of format 1. */
function view(recording, parts) {
  const table = new TimeTable({});
  const game = parts
    ? gameOf(parts, recording.origin)
    : loadScript({ id: 1, ...walker }, recording.origin);
  table.session = Session.replay(table.options, game, recording);
  table.solo.run(table.session);
  return table;
}

describe("a replay file", () => {
  before(buildWalker);

  it("is written as format 5 was, with this release's version", async () => {
    const { version } = JSON.parse(fs.readFileSync("package.json", "utf8"));
    for (const file of FORMAT_5) {
      const written = content(await encodeReplay(await read(file)));
      assert.deepEqual(written, { ...content(file), version });
    }
  });

  it("is refused wherever it is cut off", async () => {
    for (let length = 2; length < FILE.length; length += 7) {
      await assert.rejects(read(FILE.subarray(0, length)), { message: "a.replay is cut off." });
    }
  });

  for (const [what, bytes, message] of [
    ["nothing", () => Buffer.alloc(0), /is not a Framepull replay/],
    ["text", () => Buffer.from("hello"), /is not a Framepull replay/],
    ["other JSON", () => zipped({ format: 1 }), /is not a Framepull replay/],
    ["a flipped bit", () => FILE.map((byte, i) => byte ^ Number(i === 500)), /is damaged/],
    ["a later format", () => zipped({ ...content(), format: 6 }), /newer Framepull/],
    [
      "format 5 and no version",
      () => zipped({ ...content(FORMAT_5[0]), version: undefined }),
      /is damaged/,
    ],
    [
      "a version that is none",
      () => zipped({ ...content(FORMAT_5[0]), version: "[a](b)" }),
      /is damaged/,
    ],
    ["format 2 and no origin", () => zipped({ ...content(), format: 2 }), /is damaged/],
    ["too few hashes", () => zipped({ ...content(), hashes: "AAAA" }), /is damaged/],
    ["a record past its end", () => zipped({ ...content(), records: [[90, {}]] }), /is damaged/],
    [
      "an unknown key",
      () => zipped({ ...content(), records: [[0, { inputs: [[1, { keys: ["?"] }]] }]] }),
      /is damaged/,
    ],
    ["too many ticks", () => zipped({ ...content(), ticks: 1e12 }), /may have 1,000,000 ticks/],
    [
      "too much once unpacked",
      () => gzipSync(Buffer.alloc(MAX_REPLAY_BYTES + 1), { level: 1 }),
      /64 MB/,
    ],
  ] as const) {
    it(`is refused if it holds ${what}`, () => assert.rejects(read(bytes()), message));
  }

  it("is refused unread if it is oversized", () =>
    assert.rejects(
      readReplay({ name: "a", size: MAX_REPLAY_BYTES + 1, read: assert.fail }),
      /64 MB/,
    ));

  it("with any value changed, is refused, or plays, or stops as a game does", async () => {
    const odd = fc.constantFrom(
      null,
      -1,
      0,
      3,
      1e9,
      0.5,
      "",
      "__proto__",
      "Map",
      [],
      [0],
      [99],
      {},
      ["kept", 0],
    );
    const places = (value) =>
      Object.entries(value).flatMap(([key, child]) => [
        [value, key],
        ...(child && typeof child === "object" ? places(child) : []),
      ]);
    const outcomes = new Set();
    const property = fc.asyncProperty(fc.noBias(fc.nat()), odd, async (place, value) => {
      const file = content();
      const packed = JSON.parse(file.start.json);
      const all = [...places(packed), ...places(file)];
      const [owner, key] = all[place % all.length];
      owner[key] = value;
      if (owner !== file.start && file.start?.json) file.start.json = JSON.stringify(packed);
      try {
        const table = view(await read(zipped(file)))
          .pull(100)
          .seek(20);
        assert.ok(table.failures.every((error) => error instanceof GameError));
        outcomes.add("played");
      } catch (error) {
        assert.match(error.message, /^a\.replay (is|was) |A replay may have|The replay is damaged/);
        outcomes.add("refused");
      }
    });
    await holds(property, 400);
    assert.deepEqual([outcomes.size, Object.keys(Object.prototype)], [2, []]);
  });
});

describe("a replay in a panel", () => {
  before(buildWalker);

  it("plays to its end, takes no input, saves nothing, and begins again", async () => {
    const table = view(await read(FILE)).pull(10, [down("left")]);
    assert.deepEqual([table.state.walker.x, table.frame.time.end], [10, 90]);
    assert.deepEqual([table.pull(500).tick, table.frame.time.paused], [90, true]);
    assert.deepEqual(
      [table.seek(25).state.walker.x, table.press("toggle").pull(30).state.walker.x],
      [25, 20],
    );
    assert.equal(table.pull(500).press("forward").press("toggle").tick, 0);
    assert.deepEqual([table.all("save"), table.all("notice")], [[], []]);
  });

  it("has, in format 4, every hash that it had but those of its camera", async () => {
    const { bundle } = await bundleOnce(path.join(FIXTURES, "../format-4/game.ts"));
    const butCamera = ({ outlines }) =>
      outlines.map(([, parts]) => parts.filter(([name]) => /^state\.(?!camera)\w+$/.test(name)));
    for (const from of ["start", "snapshot"]) {
      const old = await read(
        fs.readFileSync(path.join(FIXTURES, `../format-4/from-${from}.replay`)),
      );
      const { recording, failure } = replayHeadless({
        script: { id: 1, ...bundle },
        recording: { ...old, hashes: [], outlines: [] },
      });
      assert.equal(failure, undefined);
      assert.deepEqual(butCamera(recording), butCamera(old));
    }
  });

  it("holds the ticks since the code changed, and the one that threw", () => {
    const parts = { init: () => ({ n: 0 }), update: (state) => assert.ok(++state.n < 60) };
    const recording = recordedRun(new TimeTable(parts).run(20).reload(parts).run(50).session);
    const table = view(recording, parts).pull(500);
    assert.deepEqual([table.frame.time.first, table.state.n, table.failures[0].tick], [20, 59, 59]);
  });
});

describe("a save file of format 1", () => {
  it("is read by its game", async () => {
    const saved = await readSave(path.join(FIXTURES, "save.json"));
    const values = Object.fromEntries([...saved].map(([key, json]) => [key, JSON.parse(json)]));
    const { best, name } = new TimeTable(walkerGame, values).state;
    assert.deepEqual([best, name], [12, "名前"]);
  });
});
