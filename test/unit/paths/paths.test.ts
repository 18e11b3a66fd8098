import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { posix, win32 } from "node:path";
import fc from "fast-check";
import { relocateMap } from "../../../extension/assets/editable/relocate-map";
import { IMPORTERS } from "../../../extension/bundler/asset-modules";
import { keysOfPaths } from "../../../extension/node/saves/save-paths";
import { DiskNames, isSameFile, realPath } from "../../../extension/paths/on-disk";
import { pathRules } from "../../../extension/paths/paths";
import { useScratch } from "../support/scratch";
import { holds } from "../support/seeded";

const [windows, mac, linux] = (["win32", "darwin", "linux"] as const).map(pathRules);
const [NFC, NFD] = ["ボス", "ボス".normalize("NFD")];

describe("paths", () => {
  it("are the same in each spelling that their system takes for one", () => {
    const answers = (a, b) => [windows, mac, linux].map((rules) => rules.isSamePath(a, b));
    assert.deepEqual(answers("/Art/Hero.png", "/art/hero.png"), [true, true, false]);
    assert.deepEqual(answers(`/${NFC}.png`, `/${NFD}.png`), [false, true, false]);
    assert.deepEqual(answers("/a/b/../c/", "/a/c"), [true, true, true]);
    assert.ok(windows.isSamePath("C:\\Games\\É.ts", "c:/games/é.ts"));
    assert.ok(!windows.isSamePath("C:\\game.ts", "D:\\game.ts"));
  });

  it("lead from one to another whatever the case of the drive, and to another drive whole", () => {
    for (const [rules, folder, path, way] of [
      [windows, "C:\\Games\\hop\\maps", "c:\\games\\Hop\\Art\\tiles.png", "../Art/tiles.png"],
      [windows, "c:\\", "C:\\tiles.png", "tiles.png"],
      [windows, "c:\\games", "D:\\art\\tiles.png", "D:/art/tiles.png"],
      [windows, "\\\\NAS\\games\\hop", "\\\\nas\\games\\tiles.png", "../tiles.png"],
      [windows, "\\\\nas\\games\\hop", "\\\\nas\\art\\tiles.png", "//nas/art/tiles.png"],
      [windows, "c:\\İ\\a", "c:\\İ\\b", "../b"],
      [mac, `/Users/me/${NFC}/maps`, `/users/me/${NFD}/tiles.png`, "../tiles.png"],
      [linux, "/games/hop", "/games/Hop/tiles.png", "../Hop/tiles.png"],
    ] as const)
      assert.equal(rules.pathFrom(folder, path), way);
  });

  it("lie within a folder only below it", () => {
    const paths = [
      "c:\\hop",
      "c:\\HOP\\a.ts",
      "c:\\hop\\..a",
      "c:\\hopper",
      "c:\\",
      "d:\\hop\\a.ts",
    ];
    assert.deepEqual(
      paths.map((path) => windows.isWithin("C:\\hop", path)),
      [true, true, true, false, false, false],
    );
  });

  it("give a way that Node follows back to the same file", () => {
    const names = fc.array(fc.constantFrom("a", "A", "ab", "..a", "a b", NFC, NFD), {
      maxLength: 4,
    });
    for (const [rules, { resolve }, roots] of [
      [windows, win32, ["c:\\", "C:\\", "d:\\", "\\\\nas\\a\\", "\\\\NAS\\b\\"]],
      [mac, posix, ["/"]],
      [linux, posix, ["/"]],
    ] as const) {
      const path = fc
        .tuple(fc.constantFrom(...roots), names)
        .map(([root, rest]) => resolve(root, ...rest));
      holds(
        fc.property(path, path, (from, to) =>
          rules.isSamePath(resolve(from, rules.pathFrom(from, to)), to),
        ),
      );
    }
  });

  it("stay right in a map that is saved in another folder, or on another drive", () => {
    const map = Buffer.from(JSON.stringify({ tilesets: [{ image: "../art/tiles.png" }] }));
    const imageIn = (folder) => {
      const move = (path) => windows.pathFrom(folder, win32.resolve("C:\\hop\\maps", path));
      return JSON.parse(String(relocateMap(map, move))).tilesets[0].image;
    };
    assert.deepEqual(["c:\\hop", "d:\\copy"].map(imageIn), [
      "art/tiles.png",
      "C:/hop/art/tiles.png",
    ]);
  });

  it("do not give away the folders of a sound on another drive", async () => {
    const wav = Buffer.from(
      "5249464626000000" +
        "57415645666d7420100000000100010044ac00008858010002001000" +
        "64617461020000000000",
      "hex",
    );
    const file = windows.pathFrom("c:\\hop", "d:\\private\\jump.wav");
    assert.match(await IMPORTERS.sound(wav, file, {}), /"file":"\w+\/jump\.wav"/);
  });
});

describe("files on disk", () => {
  const scratch = useScratch();

  it("are found in the wrong case and in either normalisation", () => {
    const file = scratch.write(`Art/${NFD}.png`, "");
    const disk = new DiskNames();
    assert.equal(disk.find(scratch.path(`art/${NFC}.PNG`)), file);
    assert.equal(disk.find(scratch.path("art/new/hero.png")), undefined);
    assert.equal(disk.spell(scratch.path("art/New/hero.png")), scratch.path("Art/New/hero.png"));
  });

  it("are not guessed at where two names differ only in case", function () {
    const files = ["hero.png", "Hero.png"].map((name) => scratch.write(name, ""));
    if (fs.readdirSync(scratch.folder).length < 2) this.skip();
    const disk = new DiskNames();
    assert.deepEqual(
      [...files, scratch.path("HERO.png")].map((file) => disk.find(file)),
      [...files, undefined],
    );
  });

  it("are the same through a link, and have a real path when they are gone", () => {
    const [file, other] = ["real/a.ts", "real/b.ts"].map((name) => scratch.write(name, ""));
    fs.symlinkSync(scratch.path("real"), scratch.path("link"), "junction");
    fs.linkSync(file, scratch.path("hard.ts"));
    assert.deepEqual(
      [scratch.path("link/a.ts"), scratch.path("hard.ts"), other, scratch.path("gone")].map(
        (path) => isSameFile(file, path),
      ),
      [true, true, false, false],
    );
    assert.equal(
      realPath(scratch.path("link/gone/a.ts")),
      realPath(scratch.path("real/gone/a.ts")),
    );
  });
});

describe("the save of a game with no id", () => {
  const keyOf = (path) => `file-${createHash("sha256").update(path).digest("hex").slice(0, 16)}`;

  for (const [system, rules, inEditor, inTerminal] of [
    ["Windows", windows, "c:\\nowhere\\game.ts", "C:\\nowhere\\game.ts"],
    ["macOS", mac, `/nowhere/${NFC}/game.ts`, `/nowhere/${NFD}/game.ts`],
  ] as const) {
    it(`has one key on ${system}, and is still found under the key of either spelling`, () => {
      for (const [entry, other] of [
        [inEditor, inTerminal],
        [inTerminal, inEditor],
      ])
        assert.deepEqual(keysOfPaths([entry], entry, rules), {
          key: keyOf(inEditor),
          sought: [entry, other].map(keyOf),
        });
    });
  }

  it("goes by the disk's spelling where a terminal has typed the folder in another case", () => {
    const { key, sought } = keysOfPaths(["C:\\GAMES\\game.ts"], "c:\\Games\\game.ts", windows);
    assert.deepEqual(
      [sought[0], sought[1], key],
      ["C:\\GAMES\\game.ts", "c:\\Games\\game.ts", "c:\\Games\\game.ts"].map(keyOf),
    );
  });
});
