import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { listBuiltInGames, readBuiltInGame } from "../../../extension/node/game-source";
import { loadScript } from "../../../extension/node/load-script";
import { codeHash } from "../../../extension/node/sharing/replay-file";
import { Driver } from "../../../extension/simulation/driver";
import { DIST } from "../support/scratch";

const ARCHIVE = "build/released-games";

describe("the released builds of the built-in games", () => {
  const { version: current } = JSON.parse(fs.readFileSync("package.json", "utf8"));
  const archived = (file) => ({
    code: gunzipSync(fs.readFileSync(`${ARCHIVE}/${file}`)).toString(),
  });
  const files = fs
    .readdirSync(ARCHIVE)
    .flatMap((version) =>
      fs.readdirSync(`${ARCHIVE}/${version}`).map((name) => `${version}/${name}`),
    );

  it("include today's, so that today's replays will play in every later release", async () => {
    for (const { id } of await listBuiltInGames(DIST)) {
      assert.equal(
        codeHash(archived(`${current}/${id}.js.gz`)),
        codeHash(await readBuiltInGame(DIST, id)),
        `${id} has changed. Run: node build/release-games.js`,
      );
    }
  });

  it("are kept for each version in the changelog, and for no other", () => {
    const headings = fs.readFileSync("CHANGELOG.md", "utf8").match(/(?<=^## )[\d.]+/gm);
    assert.deepEqual(fs.readdirSync(ARCHIVE).sort(), headings.sort());
  });

  for (const file of files) {
    it(`include ${file}, which its hash selects and today's engine runs`, async () => {
      const hash = codeHash(archived(file));
      const bundle = await readBuiltInGame(DIST, path.basename(file, ".js.gz"), hash);
      assert.equal(codeHash(bundle), hash);
      const game = new Driver((origin) => loadScript({ id: 1, ...bundle }, origin), {})
        .tap("start")
        .step(30);
      assert.ok(game.screen.pixels.some(Boolean));
    });
  }

  it("give way to today's build for a hash that is unknown, or is a path", async () => {
    const today = await readBuiltInGame(DIST, "square");
    for (const hash of ["00", "/../../square"]) {
      assert.deepEqual(await readBuiltInGame(DIST, "square", hash), today);
    }
  });
});
