import assert from "node:assert/strict";
import fs from "node:fs";
import { listBuiltInGames, readBuiltInGame } from "../../../extension/node/game-source";
import { loadScript } from "../../../extension/node/load-script";
import { codeHash } from "../../../extension/node/sharing/replay-file";
import { Driver } from "../../../extension/simulation/driver";
import { DIST } from "../support/scratch";

describe("the released builds of the built-in games", () => {
  const files = fs.readdirSync("build/released-games");

  it("include today's, so that today's replays will play in every later release", async () => {
    for (const { id } of await listBuiltInGames(DIST)) {
      const file = `${id}-${codeHash(await readBuiltInGame(DIST, id)).slice(0, 16)}.js.gz`;
      assert.ok(files.includes(file), `${id} has changed. Run: node build/release-games.js`);
    }
  });

  for (const file of files) {
    it(`include ${file}, which its hash selects and today's engine runs`, async () => {
      const [, id, hash] = /^(.*)-(\w+)\.js\.gz$/.exec(file);
      const bundle = await readBuiltInGame(DIST, id, hash);
      assert.equal(codeHash(bundle).slice(0, 16), hash);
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
