import assert from "node:assert/strict";
import fc from "fast-check";
import { anchorOf, locateArt } from "../../../extension/bundler/art-anchor";
import { holds } from "../support/seeded";

const listOf = (frames) =>
  `const walk = [${frames.map((rows) => `Sprite.fromText(\`${rows}\`, K)`)}];`;
const nameAt = (at) => (at === 0 ? "walk" : `walk ${at + 1}`);

/** The name that the frame at `at` has once the list has changed. */
function follow(before, at, after) {
  const anchor = anchorOf(listOf(before), locateArt(listOf(before), nameAt(at)));
  return locateArt(listOf(after), nameAt(at), anchor)?.name;
}

describe("Text art with unsaved strokes", () => {
  it("is found however the frames around it are added, removed and moved", () => {
    const others = fc.shuffledSubarray([..."abcdef"]);
    holds(
      fc.property(others, fc.nat(), others, fc.nat(), (before, from, after, to) => {
        const [was, is] = [from % (before.length + 1), to % (after.length + 1)];
        const found = follow(before.toSpliced(was, 0, "x"), was, after.toSpliced(is, 0, "x"));
        assert.equal(found, nameAt(is));
      }),
    );
  });

  it("is not taken for its twin, and is lost rather than guessed", () => {
    assert.equal(follow(["x", "x"], 1, ["x", "typed"]), "walk 2");
    assert.equal(follow(["x", "x"], 1, ["new", "x", "x"]), "walk 3");
    assert.equal(follow(["a", "x"], 1, ["a", "x", "x"]), "walk 2");
    assert.equal(follow(["a", "x", "b"], 1, ["a", "b"]), undefined);
  });
});
