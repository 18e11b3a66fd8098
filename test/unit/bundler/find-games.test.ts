import assert from "node:assert/strict";
import { findGames, readGameEntry } from "../../../extension/bundler/find-games";
import { useScratch } from "../support/scratch";
import { writeProject } from "./project";

describe("reading a game's entry", () => {
  const scratch = useScratch();
  const entry = (fields) =>
    scratch.write(
      "maze/game.ts",
      `import { defineGame } from "framepull";\nexport default defineGame({\n${fields}\n});`,
    );

  it("takes its title with escapes", async () => {
    assert.equal((await readGameEntry(entry('title: "A \\"B\\" \\\\",'))).title, 'A "B" \\');
  });

  it("gives up on a title that is not closed, however many escapes it has", async () => {
    assert.equal((await readGameEntry(entry(`title: "${"\\n".repeat(200)}`))).title, "maze");
  });
});

describe("the search for games", () => {
  const scratch = useScratch();

  it("finds one in a folder with the name of a build's output, but no compiled copy", async () => {
    const titles = {
      "maze/game.ts": "Maze",
      "target/game.ts": "Target",
      "games/build/src/game.ts": "Build",
      "out/game.js": "Out",
      "dist/maze/game.js": "Maze",
      "node_modules/other/game.ts": "Other",
    };
    for (const [file, title] of Object.entries(titles)) {
      scratch.write(
        file,
        `import { defineGame } from "framepull";\nexport default defineGame({ title: "${title}" });`,
      );
    }
    const found = await findGames([scratch.folder]);
    assert.deepEqual(found.map(({ title }) => title).sort(), ["Build", "Maze", "Out", "Target"]);
  });
});

describe("whether a game is for one player", () => {
  for (const [fields, isForOne] of [
    ["{ init }", true],
    ["{ players: 1, init }", true],
    ["{ players: 12 }", false],
    ["{ players: 1 + MORE }", false],
    ["{ ...rules }", false],
    ["rules", false],
  ] as const) {
    it(`is ${isForOne} for ${fields}`, async () => {
      const text = `import { defineGame } from "framepull";\nexport default defineGame(${fields});`;
      assert.equal((await findGames([writeProject({ "game.ts": text })]))[0].isForOne, isForOne);
    });
  }
});
