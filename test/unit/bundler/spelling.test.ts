import assert from "node:assert/strict";
import fs from "node:fs";
import { PNG } from "pngjs";
import { listSources } from "../../../extension/bundler/list-sources";
import { openGame } from "../support/open-game";
import { useScratch } from "../support/scratch";
import { build, bundleOnce, gameSource, imported } from "./project";

const nfd = (name) => name.normalize("NFD");
const picture = (width) => PNG.sync.write(new PNG({ width, height: 1 }));
const mapOf = (image) =>
  JSON.stringify({
    orientation: "orthogonal",
    ...{ width: 1, height: 1, tilewidth: 1, tileheight: 1 },
    layers: [],
    tilesets: [{ firstgid: 1, name: "", image, tilewidth: 1, tileheight: 1 }],
  });

describe("a file whose name is spelled otherwise than its import", () => {
  const scratch = useScratch();

  it("is built, listed and reloaded", async () => {
    const files = {
      [nfd("ボス.png")]: picture,
      "Art/Hero.png": picture,
      [nfd("パーツ/Ñ.ts")]: (width) => `export default { width: ${width} };`,
      [nfd("タイル/地面ブロック.png")]: picture,
    };
    const paths = Object.entries(files).map(([name, make]) => scratch.write(name, make(1)));
    scratch.write("level.tmj", mapOf("タイル/地面ブロック.PNG"));
    const top = `import a from "./ボス.png"; import b from "./art/hero.png"; import c from "./パーツ/ñ"; import map from "./Level.tmj";`;
    const update =
      "window.setCaption([a, b, c, map.tilesets[0].sprite].map(({ width }) => width).join(''));";
    const entry = scratch.write("game.ts", gameSource({ top, update }));
    const game = await openGame(scratch, entry);
    const captions = [await game.step()];
    for (const [name, make] of Object.entries(files))
      captions.push(await (await game.after(() => scratch.write(name, make(2)))).step());
    assert.deepEqual(captions, ["1111", "2111", "2211", "2221", "2222"]);
    for (const listed of [game.builds.at(-1).files, await listSources(entry)])
      assert.deepEqual(
        paths.filter((path) => !listed.includes(path)),
        [],
      );

    // Finder renames a file to NFD, and Git back to NFC.
    await game.after(() => fs.renameSync(paths[0], scratch.path("ボス.png")));
    await game.after(() => scratch.write("ボス.png", picture(3)));
    assert.equal(await game.step(), "3222");
  });

  it("builds to the same script as the right spelling, with its tsconfig", async () => {
    const codeOf = async (from) => {
      const { bundle, warnings } = await build({
        "tsconfig.json": { compilerOptions: { useDefineForClassFields: false } },
        "Foes/Bat.ts": "export class Bat { hp = 1 }",
        "game.ts": gameSource({ top: `import { Bat } from "${from}";`, state: "new Bat()" }),
      });
      assert.deepEqual(warnings, []);
      return bundle.code;
    };
    const right = await codeOf("./Foes/Bat");
    for (const from of ["./foes/bat", "./Foes/bat.js", "./FOES/../foes/BAT.TS"])
      assert.equal(await codeOf(from), right);
  });

  it("is found through an alias of the tsconfig", async () => {
    const files = {
      "tsconfig.json": { compilerOptions: { paths: { "@art/*": ["./art/*"] } } },
      [nfd("art/ボス.png")]: picture(2),
      "art/Hero.png": picture(3),
    };
    assert.equal((await imported("@art/ボス.png", files)).width, 2);
    assert.equal((await imported("@art/hero.png", files)).width, 3);
  });

  it("is found when its name has an apostrophe", async () => {
    const files = { [nfd("Zoë's hat.png")]: picture(2) };
    assert.equal((await imported("./Zoë's hat.png", files)).width, 2);
  });

  describe("beside one that differs only in case", () => {
    const twins = {
      "Hero.png": picture(2),
      "hero.png": picture(3),
      "Foe.ts": "",
      "foe.ts": "",
      "Art/a.png": picture(1),
      "art/a.png": picture(1),
    };
    const errorsOf = async (...imports) => {
      const top = imports.map((to) => `import "${to}";`).join("");
      const { errors } = await build({ ...twins, "game.ts": gameSource({ top }) });
      return errors.map(({ message }) => message);
    };
    before(function () {
      if (process.platform !== "linux") this.skip();
    });

    it("is found by its exact name alone", async () => {
      assert.equal((await imported("./Hero.png", twins)).width, 2);
      assert.equal((await imported("./hero.png", twins)).width, 3);
      assert.deepEqual(await errorsOf("./HERO.png"), [
        "HERO.png: this may mean Hero.png or hero.png. Name one of them exactly.",
      ]);
    });

    it("is never given in the other's place", async () => {
      const clash = (names) =>
        `A game cannot import both ${names}, since they differ only in case. Rename one of them.`;
      assert.deepEqual(await errorsOf("./hero.png", "./Hero.png"), [
        clash("Hero.png and hero.png"),
      ]);
      assert.deepEqual(await errorsOf("./Foe", "./foe"), [clash("Foe.ts and foe.ts")]);
      assert.deepEqual(await errorsOf("./Art/a.png", "./art/a.png"), [
        clash("Art/a.png and art/a.png"),
      ]);
    });
  });

  it("changes no string that only looks like an import", async () => {
    const text = `import "./hero.png"`;
    const source = `import "./hero.png"; export default ['${text}', Array.from("./hero.png").join("")];`;
    const value = await imported("./text", { "text.ts": source, "Hero.png": picture(1) });
    assert.deepEqual([...value], [text, "./hero.png"]);
  });

  it("has its errors reported under its real name", async () => {
    const file = scratch.write("Foe.ts", "export const = 1;");
    const { errors } = await bundleOnce(
      scratch.write("game.ts", gameSource({ top: 'import "./foe";' })),
    );
    assert.equal(errors[0].places[0].file, file);
  });
});
