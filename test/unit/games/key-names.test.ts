import assert from "node:assert/strict";
import path from "node:path";
import { drive } from "../../../extension/cli/driver";
import { bindingsOf } from "../../../extension/engine/input/bindings";
import { fillKeyNames } from "../../../extension/engine/input/key-names";
import { withControls } from "../../../extension/simulation/context/key-names";
import { load, ROOT } from "../bundler/project";

/** Each action has a key of the number pad, so all other keys' names are wrong. */
const remap = (actions) => ({
  device: "keyboard",
  mainKeys: Object.fromEntries(
    Object.keys(bindingsOf(actions)).map((action, index) => [action, `Numpad${index % 10}`]),
  ),
});
const DEFAULT_NAMES = /[←→↑↓{}]|\b(Arrows|WASD|Space|Enter|Backspace|[ZXCV])\b/;

/** For each game, the moves that lead through all of its screens that name keys. */
const TOURS = {
  blank: [],
  blocks: [(game) => game.tap("start").tap("start"), (game) => game.tap("select").step(60)],
  platformer: [(game) => game.tap("Enter").step(2)],
  tanks: [
    (game) => {
      game.tap("a").state.round = { ...game.state.round, endsAt: game.tick };
      game.step(120);
    },
  ],
  paddles: [(game) => (game.state.phase = "over")],
};

describe("after a remap, no help or prompt names a default key", () => {
  for (const [name, tour] of Object.entries(TOURS)) {
    it(`in ${name}`, async () => {
      const { code, controls, actions } = await load(path.join(ROOT, "games", name, "game.ts"));
      const texts = [];
      const draw = (state, screen, context) => {
        screen.text = (text) => texts.push(String(text));
        code.draw(state, screen, context);
      };
      const game = drive({ ...code, draw }, { bots: code.bot ? 1 : 0 });
      for (const move of [() => {}, ...tour]) {
        move(game);
        texts.length = 0;
        withControls(remap(actions), () => game.screen);
        // For someone who plays both sides, Paddles reads the arrows themselves, which no remap changes.
        const named = texts.filter((text) => name !== "paddles" || text !== "↑ ↓");
        assert.doesNotMatch(named.join("\n"), DEFAULT_NAMES);
        if (name !== "blank") assert.match(texts.join("\n"), /Num \d/);
      }
      const line = fillKeyNames(controls, actions, remap(actions));
      assert.doesNotMatch(line, DEFAULT_NAMES);
    });
  }
});
