import assert from "node:assert/strict";
import fc from "fast-check";
import { isGamepadKey } from "../../../extension/engine/input/keys";
import { keymapOf, onDevice, optionsButton, remap } from "../../../webview/input/keymap";
import { Options } from "../../../webview/options/options";
import { holds } from "../support/seeded";

const NONE = { first: {}, second: {}, shared: {} };
const gameWith = (actions, ...others) => {
  const used = ["left", "right", ...Object.keys(actions), ...others];
  return { actions, namedKeys: used, usedKeys: used };
};
const GAME = gameWith({ jump: ["Space", "PadA"], dash: ["KeyX"] });

/** The keymap after some remaps, each of which is `[side, action, key]`. */
function after(moves, isShared = false, game = GAME) {
  let remaps = NONE;
  for (const move of moves)
    remaps = remap(keymapOf(game, {}, remaps, isShared), remaps, ...move) ?? remaps;
  return keymapOf(game, {}, remaps, isShared);
}

describe("a page's keymap", () => {
  it("puts the sheet before the settings, and those before the game, and forgets a removed action", () => {
    const game = gameWith({ fire: ["KeyF"], a: ["KeyG"], b: ["KeyH"] });
    const remaps = { ...NONE, first: { a: ["Digit1"], gone: ["KeyQ"] } };
    const { first, changed } = keymapOf(game, { fire: ["KeyK"], a: ["KeyL"] }, remaps, false);
    assert.deepEqual(
      [changed, first.b, first.gone],
      [{ fire: ["KeyK"], a: ["Digit1"] }, ["KeyH"], undefined],
    );
  });

  it("takes a key from another action, swaps if that was its last, and refuses if there is none to swap", () => {
    assert.deepEqual(after([["first", "jump", "KeyA"]]).changed, {
      jump: ["KeyA", "PadA"],
      left: ["ArrowLeft", "PadLeft", "StickLeft"],
    });
    assert.deepEqual(after([["first", "jump", "KeyX"]]).changed, {
      jump: ["KeyX", "PadA"],
      dash: ["Space"],
    });
    assert.deepEqual(after([["first", "dash", "PadA"]]).changed, {});
  });

  it("takes a chosen key from an action that has it by default, and finds that action another", () => {
    const remaps = { ...NONE, first: { jump: ["KeyX", "PadA"] } };
    assert.deepEqual(keymapOf(GAME, {}, remaps, false).first.dash, ["Space"]);
    const game = gameWith({ jump: ["Space", "KeyZ"], duck: ["KeyK"] }, "fire");
    const { first } = keymapOf(game, { left: ["KeyZ"], fire: ["KeyK"] }, NONE, false);
    assert.deepEqual([first.left, first.jump, first.duck], [["KeyZ"], ["Space"], ["Period"]]);
  });

  it("separates two actions when their key is chosen again, unless the game joins them", () => {
    const both = { ...NONE, first: { jump: ["KeyX"], left: ["KeyX", "KeyA"] } };
    const again = remap(keymapOf(GAME, {}, both, false), both, "first", "jump", "KeyX");
    assert.deepEqual(again.first.left, ["KeyA"]);
    const game = gameWith({ jump: ["Space"] }, "fire");
    assert.deepEqual(after([["first", "jump", "Space"]], false, game).changed, {});
  });

  it("gives the first player their own keys back when the second leaves", () => {
    const remaps = remap(keymapOf(GAME, {}, NONE, true), NONE, "second", "jump", "Space");
    assert.deepEqual(keymapOf(GAME, {}, remaps, true).first.jump, ["Period", "PadA"]);
    assert.deepEqual(keymapOf(GAME, {}, remaps, false).changed, {});
  });

  it("opens the sheet with a button that the game does not read", () => {
    const games = [[], ["select"], ["PadSelect", "PadRightStick"]].map((keys) =>
      gameWith({}, ...keys),
    );
    assert.deepEqual(
      games.map((game) => optionsButton(after([], false, game), game.usedKeys)),
      ["PadSelect", "PadRightStick", undefined],
    );
  });

  it("gives a second player the arrows, or IJKL if the first needs those, and the keys beside them", () => {
    const { first, second } = after([], true);
    assert.deepEqual(
      [first.left[0], first.jump[0], second.left, second.jump, second.fire, second.dash],
      ["KeyA", "Space", ["ArrowLeft"], ["Period"], ["Period"], ["Comma"]],
    );
    const ship = after([], true, gameWith({ thrust: ["ArrowUp"] }));
    assert.deepEqual(
      [ship.first.thrust, ship.second.thrust, ship.second.left],
      [["ArrowUp"], ["KeyI"], ["KeyJ"]],
    );
  });

  it("has a key for each of the most actions that a game can have", () => {
    const actions = Object.fromEntries(
      Array.from("QWERTYUIOPFGHJKLBNM", (letter) => [`do${letter}`, [`Key${letter}`]]),
    );
    const { second, listed } = after(
      [],
      true,
      gameWith({ ...actions, u: [], v: [], w: [], s: [], t: [] }),
    );
    assert.equal(new Set(listed.map((action) => second[action][0])).size, 26);
    assert.ok(listed.every((action) => second[action].length > 0));
  });

  it("never leaves an action without a key, or a key with two actions, whatever is remapped", () => {
    const keys =
      "Space KeyX KeyA KeyD KeyJ ArrowLeft ArrowRight Period Comma Slash PadA PadLeft".split(" ");
    const move = fc.tuple(
      fc.constantFrom("first", "second"),
      fc.constantFrom(...GAME.usedKeys),
      fc.constantFrom(...keys),
    );
    holds(
      fc.property(fc.array(fc.tuple(fc.boolean(), move), { maxLength: 12 }), (steps) => {
        let remaps = NONE;
        for (const [isShared, [wanted, action, key]] of steps) {
          const side = isShared && !isGamepadKey(key) ? wanted : "first";
          const changed = remap(keymapOf(GAME, {}, remaps, isShared), remaps, side, action, key);
          remaps = changed ?? remaps;
          if (changed)
            assert.deepEqual(
              onDevice(keymapOf(GAME, {}, remaps, isShared)[side][action], isGamepadKey(key)),
              [key],
            );
          for (const sides of [["first"], ["first", "second"]]) {
            const keymap = keymapOf(GAME, {}, remaps, sides.length === 2);
            const cells = sides.flatMap((each) =>
              keymap.listed.map((name) => onDevice(keymap[each][name], false)),
            );
            assert.ok(cells.every(({ length }) => length > 0));
            assert.equal(new Set(cells.flat()).size, cells.flat().length);
          }
        }
      }),
    );
  });

  it("makes no use of stored options that are damaged", () => {
    const options = new Options(() => {});
    const second = { jump: ["KeyK"], dash: [], left: ["<b>"], right: 5 };
    options.stored = {
      music: "9",
      effects: "0",
      "keys of a": "{",
      "keys of b": JSON.stringify({ first: {}, second }),
    };
    assert.deepEqual(
      [options.volumes, options.remapsOf("a"), options.remapsOf("b").second],
      [{ music: 1, effects: 0 }, NONE, { jump: ["KeyK"] }],
    );
  });
});
