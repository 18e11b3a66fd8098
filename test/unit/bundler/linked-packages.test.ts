import assert from "node:assert/strict";
import fs from "node:fs";
import { watchBuild } from "../../../extension/node/live-build";
import { DIST, until, useScratch } from "../support/scratch";
import { gameSource } from "./project";

const WORD = 'export const word = "built";';

describe("a package that comes and goes", () => {
  const scratch = useScratch();
  let last;

  function watchGame(specifier) {
    const top = `import { word } from "${specifier}";`;
    const entry = scratch.write("game/game.ts", gameSource({ top, update: "state.word = word;" }));
    last = undefined;
    scratch.defer(watchBuild(DIST, entry, (result) => (last = result)));
  }
  const fails = (message) => until(() => message.test(last?.errors[0]?.message ?? ""));
  const remove = (name) => fs.rmSync(scratch.path(name), { recursive: true });

  /** A compiler makes the folders first, and the files a while later. */
  async function compile(file) {
    for (const [index] of file.split("/").slice(0, -1).entries()) {
      fs.mkdirSync(scratch.path(file.split("/", index + 1).join("/")), { recursive: true });
      await builderCatchesUp();
    }
    scratch.write(file, WORD);
    await until(() => last.bundle && last.files.includes(scratch.path(file)));
  }

  /** An edit moves the error down a line, which shows that a build has begun since. */
  async function builderCatchesUp() {
    const { line } = last.errors[0].places[0];
    scratch.write("game/game.ts", `\n${fs.readFileSync(scratch.path("game/game.ts"))}`);
    await until(() => last.errors[0]?.places[0].line > line);
  }

  function link(name) {
    fs.mkdirSync(scratch.path("game/node_modules/@mine"), { recursive: true });
    fs.symlinkSync(scratch.path("kit"), scratch.path(`game/node_modules/${name}`), "junction");
  }

  for (const [specifier, manifest] of [
    ["kit", { main: "dist/esm/words.js" }],
    ["@mine/kit/words", { exports: { "./*": { import: "./dist/esm/*.js" } } }],
    ["kit/dist/esm/words", {}],
  ]) {
    it(`is found as ${specifier} whenever it has been built, also if it was not at the start`, async () => {
      scratch.write("kit/package.json", JSON.stringify(manifest));
      link(/^(@mine\/)?kit/.exec(specifier as string)[0]);
      watchGame(specifier);
      for (let round = 0; round < 2; round++) {
        await fails(/^The package is there, but has no file for/);
        await compile("kit/dist/esm/words.js");
        remove("kit/dist");
      }
    });
  }

  it("is found when the folder that its link leads to is back", async () => {
    link("kit");
    watchGame("kit");
    await fails(/^Cannot find the package "kit"/);
    await compile("kit/index.js");
  });

  it("is found once it has been installed", async () => {
    watchGame("kit");
    await fails(/^Cannot find the package "kit"/);
    await compile("game/node_modules/kit/index.js");
  });

  it("is found through a tsconfig's paths after its folder was cleaned", async () => {
    const paths = { kit: ["../kit/dist/words.js"] };
    scratch.write("game/tsconfig.json", JSON.stringify({ compilerOptions: { paths } }));
    scratch.write("kit/dist/words.js", WORD);
    watchGame("kit");
    assert.deepEqual((await until(() => last)).errors, []);
    remove("kit/dist");
    await fails(/"kit"/);
    await compile("kit/dist/words.js");
  });
});
