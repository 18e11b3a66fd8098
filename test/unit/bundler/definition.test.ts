import assert from "node:assert/strict";
import { idEdit, newGameId, readDefinition } from "../../../extension/bundler/definition";
import { gameOf } from "../support/table";

function withId(source) {
  const edit = idEdit(source, "new");
  return edit && source.slice(0, edit.start) + edit.text + source.slice(edit.end);
}

describe("a game's definition, as text", () => {
  it("has only the fields of the game itself", () => {
    const { fields } = readDefinition(`const bat = { id: "no" };
      export default defineGame<{ id: () => string }>({
        // id: "no",
        init: () => ({ id: "no", text: \`\${{ id: "no" }.id}\`, closer: /}/ }),
        update(state) { state.title = { title: "no" }; },
        "title": 'Yes',
        controls: "no" + more,
        description: \`Yes, too\`
      });`);
    assert.deepEqual(
      Array.from(fields, ([name, { text }]) => [name, text]),
      [
        ["init", undefined],
        ["update", undefined],
        ["title", "Yes"],
        ["controls", undefined],
        ["description", "Yes, too"],
      ],
    );
  });

  for (const [before, after] of [
    ["defineGame({\n  init,\n})", 'defineGame({\n  id: "new",\n  init,\n})'],
    [
      "defineGame({ // Mine\r\n\tinit,\r\n})",
      'defineGame({ // Mine\r\n\tid: "new",\r\n\tinit,\r\n})',
    ],
    ["defineGame({ init,\n  draw })", 'defineGame({ id: "new", init,\n  draw })'],
    ["defineGame({ init, id: 'old' })", 'defineGame({ init, id: "new" })'],
    ["defineGame({ id: GAME_ID })", undefined],
    ["defineGame({ ...shared })", 'defineGame({ id: "new", ...shared })'],
    ["defineGame({ id: 'old' as const })", 'defineGame({ id: "new" as const })'],
    ["/*\ndefineGame({})\n*/ defineGame({})", '/*\ndefineGame({})\n*/ defineGame({ id: "new",})'],
    ["defineGame(game)", undefined],
  ]) {
    it(`${after ? "gets" : "gets no"} id in ${JSON.stringify(before)}`, () => {
      assert.equal(withId(before), after);
    });
  }

  it("gets a valid id of its own under any title", () => {
    const ids = ["Star Chase", "Star Chase", "跳ぶ", "../x", "long ".repeat(40)].map(newGameId);
    assert.equal(new Set(ids.map((id) => gameOf({ id }).id)).size, 5);
    assert.match(ids[0], /^star-chase-[0-9a-f]{10}$/);
  });
});
