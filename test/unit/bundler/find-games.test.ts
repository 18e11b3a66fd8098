import assert from "node:assert/strict";
import { readGameEntry } from "../../../extension/bundler/find-games";
import { useScratch } from "../support/scratch";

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
