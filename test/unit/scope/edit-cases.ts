import assert from "node:assert/strict";
import { newProject, source, Workshop } from "../support/workshop";

/**
 * Each game plays some ticks, is saved with all its edits at once, and plays `after` more. `update` leaves what is checked
 * in `s.seen`. With no `notice`, there must be none.
 */
export function itFollows(cases) {
  let project;
  before(() => (project = newProject()));
  after(() => project.bundler.dispose());
  for (const [title, parts] of Object.entries(cases)) {
    const {
      top = "",
      init = "{}",
      update,
      draw = "",
      ticks = 3,
      after = 1,
      edits,
      seen,
      notice = /^$/,
    } = parts;
    it(title, async () => {
      let text = source(
        top,
        `init: () => (${init}),\nupdate(s, { tick }) {\n${update}\n},\ndraw(s, screen) {\n${draw}\n}`,
      );
      const shop = (await Workshop.open(text, project)).run(ticks);
      assert.deepEqual(shop.notices, []);
      for (const [from, to] of edits) {
        assert.notEqual(text, (text = text.replaceAll(from, to)), `The game lacks ${from}`);
      }
      await shop.save({ "game.ts": text });
      assert.match(shop.notices.join(), notice);
      assert.deepEqual(shop.run(after).state.seen, seen);
      assert.equal(shop.fault, undefined);
      parts.then?.(shop);
    });
  }
}
