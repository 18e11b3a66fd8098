import assert from "node:assert/strict";
import fc from "fast-check";
import { newProject, Workshop } from "../support/workshop";
import { edit, edited, HARMLESS, modelPictures } from "./generated-edits";
import { patchBetween, playAlike, refactored, refactoring } from "./refactorings";
import { END, GAME, picturesUntil } from "./refactorings-game";

const { SEED = "1", EDITS = "14" } = process.env;

describe("A generated edit that changes behaviour", () => {
  let project;
  before(() => (project = newProject()));
  after(() => project.bundler.dispose());

  it("gives the right state or a notice, also with refactorings in the same save", async function () {
    this.timeout(60_000 + 2000 * Number(EDITS));
    const original = { "game.ts": GAME };
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: 25 }),
      fc.array(edit, { minLength: 1, maxLength: 3 }),
      fc.array(fc.oneof(refactoring(), refactoring(["rename"])), { maxLength: 2 }),
      async (tick, edits, refactorings) => {
        const { text, model } = edited(edits);
        const files = refactorings.reduce(refactored, { "game.ts": text });
        const shop = await (await Workshop.open(original, project)).run(tick).save(files);
        const isHarmless = !refactorings[0] && edits.every(([name]) => HARMLESS.includes(name));
        // An error in the game is no notice of what the save could not do.
        const isTold = shop.supervisor.board.status.notices.some(({ kind }) => kind === "reload");
        if (isTold && !isHarmless) return;
        try {
          assert.deepEqual(shop.notices, []);
          assert.deepEqual(picturesUntil(shop, END), modelPictures(model, tick, END));
        } catch (error) {
          fc.pre(await playAlike(project, { "game.ts": text }, files));
          assert.fail(`At tick ${tick}:\n${patchBetween(original, files)}\n${error.message}`);
        }
      },
    );
    const options = { seed: Number(SEED), numRuns: Number(EDITS), unbiased: true };
    await fc.assert(property, { ...options, endOnFailure: true, includeErrorInReport: true });
  });
});
