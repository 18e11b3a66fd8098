import assert from "node:assert/strict";
import { GLYPHS } from "../../../extension/engine/graphics/text/glyphs";
import {
  actionTitle,
  DEFAULT_CONTROLS,
  fillKeyNames,
} from "../../../extension/engine/input/key-names";
import { PHYSICAL_KEYS } from "../../../extension/engine/input/keys";

const fireAs = (...fire) => fillKeyNames("{fire}", { fire }, DEFAULT_CONTROLS);

describe("key names", () => {
  it("fill in the actions in braces, and leave all other text", () => {
    const line = "{left} {a} {fire} {jump} {constructor} { up } {} $& <b>";
    assert.equal(
      fillKeyNames(line, {}, DEFAULT_CONTROLS),
      "← Z Space {jump} {constructor} { up } {} $& <b>",
    );
  });

  it("are those of the keyboard or mouse before those of a gamepad", () => {
    assert.deepEqual(
      [fireAs("PadA", "Numpad0", "KeyK"), fireAs("PadA", "MouseLeft"), fireAs("PadA"), fireAs()],
      ["Num 0", "Click", "Pad A", "(no key)"],
    );
  });

  it("spell out the names of a game's own actions", () => {
    const names = ["jump", "rotateLeft", "rotate_left", "slot1", "fireAI", "跳ぶ", "überSprung"];
    assert.equal(
      names.map(actionTitle).join(),
      "Jump,Rotate left,Rotate left,Slot 1,Fire AI,跳ぶ,Über sprung",
    );
  });

  it("differ from key to key, and can all be drawn", () => {
    const names = PHYSICAL_KEYS.map((key) => fireAs(key));
    assert.equal(new Set(names).size, names.length);
    for (const character of names.join("")) assert.ok(character in GLYPHS, character);
  });
});
