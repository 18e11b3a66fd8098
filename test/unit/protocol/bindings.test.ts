import assert from "node:assert/strict";
import { DEFAULT_BINDINGS, parseBindings } from "../../../extension/engine/input/bindings";
import manifest from "../../../package.json";
import { KeyTracker } from "../../../webview/input/key-tracker";

describe("bindings", () => {
  it("has the same defaults as the settings", () => {
    const setting = manifest.contributes.configuration.properties["framepull.actions"];
    assert.deepEqual(setting.default, DEFAULT_BINDINGS);
  });

  it("keeps an action down while any of its keys is", () => {
    const events = [];
    const keys = new KeyTracker(({ type, key }) => events.push(`${type} ${key}`));
    keys.set("KeyA", true);
    keys.set("ArrowLeft", true);
    keys.set("KeyA", false);
    keys.releaseKeyboardAndMouse();
    const expected = "down KeyA,down left,down ArrowLeft,up KeyA,up ArrowLeft,up left";
    assert.equal(events.join(), expected);
  });

  it("keeps a gamepad's button down when the focus is lost", () => {
    const keys = new KeyTracker(() => {});
    for (const key of ["PadA", "Space", "MouseLeft"] as const) keys.set(key, true);
    keys.releaseKeyboardAndMouse();
    assert.deepEqual(keys.held, ["PadA", "a"]);
  });

  it("names what is wrong in the settings and keeps the rest", () => {
    const { bindings, problems } = parseBindings({
      left: ["KeyJ", "j"],
      up: "KeyI",
      jump: [],
      a: DEFAULT_BINDINGS.a,
    });
    assert.deepEqual(bindings, { left: ["KeyJ"] });
    assert.deepEqual(problems, [
      '"j" in "left" is not a key code.',
      '"up" needs a list of keys.',
      `"jump" is not a built-in action. Change a game's own actions in its Options.`,
    ]);
  });
});
