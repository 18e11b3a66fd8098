import assert from "node:assert/strict";
import fc from "fast-check";
import { DEFAULT_BINDINGS } from "../../../extension/engine/input/bindings";
import { ACTIONS, isGamepadKey, KEYS } from "../../../extension/engine/input/keys";
import { directionsAt, layOutPad } from "../../../webview/input/pad-layout";
import { holds } from "../support/seeded";
import { gameOf } from "../support/table";

const layOut = (...keys) => layOutPad(keys, DEFAULT_BINDINGS);

describe("the on-screen pad", () => {
  it("can press all that a game reads of keys and actions, and nothing else", () => {
    const key = fc.oneof(
      fc.constantFrom(...ACTIONS),
      fc.constantFrom(...KEYS),
      fc.constantFrom(..."WASD").map((each) => `Key${each}`),
    );
    holds(
      fc.property(fc.uniqueArray(key, { maxLength: 20 }), (read) => {
        const { dPads, buttons } = layOut(...read);
        const pressable = [dPads, buttons].flat(3);
        const needed = read.filter((each) => each !== "MouseLeft" && !isGamepadKey(each as never));
        assert.deepEqual(
          needed.filter((each) => !pressable.includes(each as never)),
          [],
        );
        assert.deepEqual(
          pressable.filter((each) => !read.includes(each)),
          [],
        );
      }),
    );
  });

  it("has one button for an action and its key", () => {
    assert.deepEqual(layOut("Space", "fire", "KeyR"), {
      dPads: [],
      buttons: [["fire", "Space"], ["KeyR"]],
    });
  });

  it("takes a lone W for a button, and gives WASD and the arrows a d-pad each", () => {
    assert.deepEqual(layOut("KeyW").buttons, [["KeyW"]]);
    assert.equal(layOut(...KEYS.filter((key) => key.startsWith("Key"))).buttons.length, 26);
    assert.deepEqual(layOut("KeyW", "KeyS", "ArrowUp").dPads, [
      [[], [], ["KeyW"], ["KeyS"]],
      [[], [], ["ArrowUp"], []],
    ]);
  });

  it("rests in its middle, is slow to go diagonal, and ignores an axis that the game lacks", () => {
    const at = (keys, x, y) => directionsAt(layOut(...keys).dPads[0], x, y).flat();
    const all = ["left", "right", "up", "down"];
    assert.deepEqual(
      [at(all, 0.05, 0.05), at(all, -1, -0.5), at(all, 3, 3), at(["left", "right"], 0.3, -1)],
      [[], ["left"], ["right", "down"], ["right"]],
    );
  });

  it("refuses a touchPad that is no list of keys", () => {
    assert.throws(() => gameOf({ touchPad: "off" }), /touchPad must be false, or a list/);
    assert.throws(() => gameOf({ touchPad: ["jump"] }), /"jump"/);
  });
});
