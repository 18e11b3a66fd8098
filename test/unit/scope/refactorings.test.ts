import assert from "node:assert/strict";
import fc from "fast-check";
import { newProject, Workshop } from "../support/workshop";
import { patchBetween, playAlike, refactored, refactoring } from "./refactorings";
import { END, GAME, picturesUntil } from "./refactorings-game";

const { SEED = "1", REFACTORINGS = "8" } = process.env;

describe("A refactoring that keeps behaviour", () => {
  let project;
  before(() => (project = newProject()));
  after(() => project.bundler.dispose());

  it("leaves the pictures as in an undisturbed run, with no notice", async function () {
    this.timeout(60_000 + 2000 * Number(REFACTORINGS));
    const original = { "game.ts": GAME };
    const undisturbed = picturesUntil(await Workshop.open(original, project), END);
    // A save has one refactoring, or several renames. Some ticks go before it.
    const steps = fc.oneof(
      { arbitrary: fc.tuple(refactoring()), weight: 3 },
      fc.array(refactoring(["rename"]), { minLength: 1, maxLength: 5 }),
    );
    const saves = fc.array(fc.tuple(fc.integer({ min: 0, max: 11 }), steps), {
      minLength: 3,
      maxLength: 3,
    });

    const property = fc.asyncProperty(saves, async (all) => {
      const shop = await Workshop.open(original, project);
      let story = "";
      const playTo = async (tick) => {
        const [from, notices] = [shop.tick, shop.notices];
        const pictures = notices.length > 0 ? [] : picturesUntil(shop, tick);
        try {
          assert.deepEqual([...notices, ...shop.notices], []);
          assert.deepEqual(pictures, undisturbed.slice(from, tick));
        } catch (error) {
          fc.pre(await playAlike(project, original, shop.files));
          assert.fail(story + error.message);
        }
      };
      for (const [ticks, chosen] of all) {
        await playTo(shop.tick + ticks);
        const files = chosen.reduce(refactored, { ...shop.files });
        story += `At tick ${shop.tick}:\n${patchBetween(shop.files, files)}\n`;
        await shop.save(files);
      }
      await playTo(END);
    });
    const options = { seed: Number(SEED), numRuns: Number(REFACTORINGS), unbiased: true };
    await fc.assert(property, { ...options, endOnFailure: true, includeErrorInReport: true });
  });
});
