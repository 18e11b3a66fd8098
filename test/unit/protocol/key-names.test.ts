import assert from "node:assert/strict";
import { GLYPHS } from "../../../extension/engine/graphics/text/glyphs";
import { DEFAULT_BINDINGS } from "../../../extension/engine/input/bindings";
import { fillControls } from "../../../extension/engine/input/key-names";
import { PHYSICAL_KEYS } from "../../../extension/engine/input/keys";

const fireAs = (...fire) => fillControls("{fire}", { ...DEFAULT_BINDINGS, fire });

describe("key names", () => {
  it("fill in the actions in braces, and leave all other text", () => {
    const line = "{left} {a} {fire} {jump} {constructor} { up } {} $& <b>";
    assert.equal(
      fillControls(line, DEFAULT_BINDINGS),
      "← Z Space {jump} {constructor} { up } {} $& <b>",
    );
  });

  it("are those of the keyboard or mouse before those of a gamepad", () => {
    assert.deepEqual(
      [fireAs("PadA", "Numpad0", "KeyK"), fireAs("PadA", "MouseLeft"), fireAs("PadA"), fireAs()],
      ["Num 0", "Click", "Pad A", "(no key)"],
    );
  });

  it("differ from key to key, and can all be drawn", () => {
    const names = PHYSICAL_KEYS.map((key) => fireAs(key));
    assert.equal(new Set(names).size, names.length);
    for (const character of names.join("")) assert.ok(character in GLYPHS, character);
  });
});
