import assert from "node:assert/strict";
import { bindingsOf } from "../../../extension/engine/input/bindings";
import { keyName } from "../../../extension/engine/input/key-names";
import { KEYBOARD_KEYS } from "../../../extension/engine/input/keys";
import { controlsLine } from "../../../extension/runtime/controls-line";
import { layOutPad, menuSideOf } from "../../../webview/input/pad-layout";

const actions = { jump: ["Space", "Enter"], pause: ["KeyP", "Escape"], dash: "fire" };
const line = (controls, device, second?) =>
  controlsLine(
    { controls, actions, usedKeys: ["left", "KeyR", "fire"] },
    { device, mainKeys: { left: "KeyA", right: "KeyD" } },
    second && { device: "keyboard", mainKeys: second },
  );

describe("the line of controls", () => {
  it("names a second player's keys, also in a game whose line names none", () => {
    const second = { left: "ArrowLeft", right: "ArrowRight", fire: "Period" };
    assert.deepEqual(
      ["{left} {right} run · {dash}: dash {x y}", "Win!"].map((text) =>
        line(text, "keyboard", second),
      ),
      [
        "A D (P2: ← →) run · Space (P2: Period): dash {x y}",
        "Win! · Left: A (P2: ←) · Dash: Space (P2: Period)",
      ],
    );
  });

  it("leaves out on a touch screen what a button's name says already", () => {
    const text =
      "{left} run · {jump} jumps · {fire}: hold to charge · {a} digs · {start} starts · Win!";
    assert.equal(line(text, "touch"), "← run · Dash: hold to charge · A digs · Win!");
  });

  it("never names a key by a lone sign", () => {
    assert.deepEqual(
      KEYBOARD_KEYS.filter((key) => /^[^\w←→↑↓]$/.test(keyName(key))),
      [],
    );
  });
});

describe("the touch pad of a game with its own actions", () => {
  it("has a small button for an action on a menu key, unless Space presses it too", () => {
    assert.deepEqual(
      ["pause", "start", "jump", "fire"].map((key) => menuSideOf(key, actions)),
      [0, 1, -1, -1],
    );
  });

  it("has a second d-pad for arrows that press no direction", () => {
    const { dPads } = layOutPad(["up", "ArrowUp"], bindingsOf({ up: ["KeyW"] }));
    assert.deepEqual(
      dPads.map((dPad) => dPad.flat()),
      [["up"], ["ArrowUp"]],
    );
  });
});
