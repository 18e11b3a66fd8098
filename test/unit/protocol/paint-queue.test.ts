import assert from "node:assert/strict";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { PaintQueue } from "../../../webview/paint-queue";
import { holds } from "../support/seeded";

/** Given how many pictures arrive before each paint, the number of the picture that each paints. */
function paints(arrivals, isRunning = true) {
  const queue = new PaintQueue(() => {});
  let last = 0;
  return arrivals.map((count) => {
    while (count-- > 0) queue.push({ picture: ++last });
    return queue.take(isRunning).picture;
  });
}

describe("the paint queue", () => {
  it("paints steady pictures at once, and fills a gap with one that came early", () => {
    assert.deepEqual(paints([1, 1, 1]), [1, 2, 3]);
    assert.deepEqual(paints([1, 0, 2, 1, 0, 2, 0]), [1, undefined, 2, 3, 4, 5, 6]);
  });

  it("gives up a reserve that is not needed, and keeps none for a game that stands still", () => {
    assert.equal(paints([2, ...Array(200).fill(1)]).at(-1), 202);
    assert.deepEqual(paints([3], false), [3]);
  });

  it("gives up its reserve for the answer to a key", () => {
    const queue = new PaintQueue(() => {});
    for (const picture of [1, 2]) queue.push({ picture });
    queue.hurry();
    assert.equal(queue.take(true).picture, 2);
  });

  it("is never more than one picture behind, and loses no labels", () => {
    const change = fc.record({ picture: fc.boolean(), labels: fc.boolean() });
    holds(
      fc.property(fc.array(fc.array(change, { maxLength: 4 })), (arrivals) => {
        const queue = new PaintQueue(() => {});
        const states = [{ picture: undefined, labels: undefined }];
        let shown = states[0];
        const apply = (before, { picture = before.picture, labels = before.labels }) => ({
          picture,
          labels,
        });
        for (const changes of [...arrivals, []]) {
          for (const { picture, labels } of changes) {
            const [yes, no] = [states.length, undefined];
            const frame = { picture: picture ? yes : no, labels: labels ? yes : no };
            states.push(apply(states.at(-1), frame));
            queue.push(frame);
          }
          shown = apply(shown, queue.take(true));
          assert.ok(states.slice(-2).some((state) => isDeepStrictEqual(state, shown)));
        }
        assert.deepEqual(shown, states.at(-1));
      }),
    );
  });
});
