import assert from "node:assert/strict";
import { openWindow, sharedWindow } from "./support/editor.mjs";
import { keepOpenForSuite } from "./support/hooks.mjs";
import { gameSource, readState } from "./support/probe.mjs";
import { whileStopped } from "./support/processes.mjs";
import { becomes } from "./support/wait.mjs";

/** Counts each key's presses. It is slow, so that a tap is much shorter than a tick. */
const KEY_COUNTER = gameSource({
  controls: "{fire} fires, {jump} is no action",
  width: 200,
  height: 100,
  fps: 20,
  init: () => ({ tick: 0, down: [], presses: {}, wheel: 0 }),
  update: (state, { input, tick }) => {
    if (input.pressed("Digit0")) Object.assign(state, { presses: {}, wheel: 0 });
    const keys = input.recentKeys().filter((key) => key !== "Digit0");
    for (const key of keys.filter((key) => input.pressed(key))) {
      state.presses[key] = (state.presses[key] ?? 0) + 1;
    }
    state.down = keys.filter((key) => input.down(key)).sort();
    state.mouse = [input.mouse.x, input.mouse.y];
    state.wheel += input.mouse.wheel;
    state.pad = [input.pad.connected, input.pad.leftX, input.pad.rightY];
    state.tick = tick;
  },
});

describe("input", () => {
  let window, keyboard, panel, cdp;
  const shows = (name, expected) => becomes(async () => (await readState(panel))[name], expected);

  /** The presses, once all that was sent before has arrived: 9 is pressed to mark the end. */
  async function presses() {
    const marks = async () => (await readState(panel)).presses.Digit9 ?? 0;
    const before = await marks();
    await keyboard.press("Digit9");
    await becomes(marks, before + 1);
    await shows("down", []);
    const { Digit9: _, ...others } = (await readState(panel)).presses;
    return others;
  }

  async function tapAs(event) {
    await cdp.send("Input.dispatchKeyEvent", { type: "rawKeyDown", ...event });
    await cdp.send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
  }

  keepOpenForSuite();

  before(async () => {
    const command = "workbench.action.toggleSidebarVisibility";
    const keybindings = ["h", "insert", "ctrl+alt+h"].map((key) => ({ key, command }));
    window = await openWindow({ keybindings });
    keyboard = window.keyboard;
    cdp = await window.page.context().newCDPSession(window.page);
    panel = await window.run("keys.ts", KEY_COUNTER);
  });

  afterEach(async () => {
    await panel.canvas.click();
    await presses();
    await keyboard.press("Digit0");
    await shows("presses", {});
  });

  it("holds a key and its action from key-down to key-up, with no click first", async () => {
    await keyboard.down("KeyA");
    await shows("down", ["KeyA", "left"]);
    await keyboard.up("KeyA");
    await shows("down", []);
  });

  it("counts a tap shorter than a tick once", async () => {
    await keyboard.press("KeyJ");
    assert.deepEqual(await presses(), { KeyJ: 1 });
  });

  it("counts two quick taps twice", async () => {
    await Promise.all(["down", "up", "down", "up"].map((edge) => keyboard[edge]("KeyJ")));
    await shows("presses", { KeyJ: 2 });
    assert.deepEqual(await presses(), { KeyJ: 2 });
  });

  it("takes the system's key repeat for no new press", async () => {
    for (let count = 0; count < 5; count++) {
      await keyboard.down("KeyJ");
      await panel.frames(4);
    }
    await keyboard.up("KeyJ");
    assert.deepEqual(await presses(), { KeyJ: 1 });
  });

  it("releases keys when the focus leaves", async () => {
    await keyboard.down("KeyJ");
    await shows("down", ["KeyJ"]);
    await window.clickAway();
    await keyboard.up("KeyJ");
    await shows("down", []);
  });

  it("leaves no key down after Cmd, under which macOS drops key-ups", async () => {
    await keyboard.down("KeyJ");
    await shows("down", ["KeyJ"]);
    await keyboard.press("Meta");
    await shows("down", []);
    await keyboard.up("KeyJ");
  });

  it("goes by a key's place on an AZERTY layout", async () => {
    await tapAs({ code: "KeyW", key: "z", windowsVirtualKeyCode: 90 });
    assert.deepEqual(await presses(), { KeyW: 1, up: 1 });
  });

  it("hears keys while an IME is active", async () => {
    await tapAs({ code: "KeyD", key: "Process", windowsVirtualKeyCode: 229 });
    assert.deepEqual(await presses(), { KeyD: 1, right: 1 });
  });

  it("keeps game keys from the editor's keybindings, and lets chords through", async () => {
    const sideBar = window.page.locator(".part.sidebar");
    for (const key of ["KeyH", "Insert", "KeyH"]) await keyboard.press(key);
    await shows("presses", { KeyH: 2, Insert: 1 });
    assert.equal(await sideBar.isVisible(), true);
    await keyboard.press("Control+Alt+KeyH");
    await sideBar.waitFor({ state: "hidden" });
    await keyboard.press("ControlOrMeta+KeyB");
    await sideBar.waitFor();
    assert.equal((await presses()).KeyH, 2);
  });

  it("lets F1 open the command palette", async () => {
    await keyboard.press("F1");
    await window.choices.first().waitFor();
    await keyboard.press("Escape");
  });

  it("follows actions that are remapped in the settings, while the game runs", async () => {
    window.configure({ "framepull.actions": { fire: ["KeyK"] } });
    await keyboard.down("KeyK");
    await shows("down", ["KeyK", "fire"]);
    await keyboard.up("KeyK");
    await keyboard.down("Space");
    await shows("down", ["Space"]);
    await keyboard.up("Space");
  });

  it("names the remapped keys under the picture", async () => {
    const line = () => panel.frame.locator("#controls").innerText();
    window.configure({ "framepull.actions": { fire: ["PadA", "ShiftLeft"] } });
    await becomes(line, "Left Shift fires, {jump} is no action");
    window.configure({});
    await becomes(line, "Space fires, {jump} is no action");
  });

  it("takes a key from the Options sheet before the settings, and stores it", async () => {
    const button = (name) => panel.frame.getByRole("button", { name });
    const line = () => panel.frame.locator("#controls").innerText();
    window.configure({ "framepull.actions": { fire: ["KeyK"] } });
    await button("Options").click();
    await button("Fire, Keyboard: K").click();
    await keyboard.press("KeyJ");
    await becomes(line, "J fires, {jump} is no action");
    await keyboard.press("Escape");
    assert.deepEqual(await presses(), {});
    // A change of any setting sends the page its options as the editor has stored them.
    window.configure({ "framepull.muted": true });
    await button("Unmute").waitFor();
    await keyboard.press("KeyJ");
    assert.deepEqual(await presses(), { KeyJ: 1, fire: 1 });
    await button("Options").click();
    await button("Reset Keys").click();
    await button("Done").click();
    await becomes(line, "Space fires, {jump} is no action");
    window.configure({});
    await button(/^Mute/).waitFor();
  });

  it("gives the mouse's position in game pixels", async () => {
    // The editor's sashes lie over the outermost pixels.
    for (const position of [
      [4, 4],
      [37, 81],
      [195, 95],
    ]) {
      await window.mouse.move(...(await panel.point(...position)));
      await shows("mouse", position);
    }
  });

  it("gives the mouse's buttons and wheel", async () => {
    await window.mouse.move(...(await panel.point(50, 50)));
    for (const button of ["left", "middle", "right"]) {
      await window.mouse.down({ button });
      await window.mouse.up({ button });
    }
    assert.deepEqual(await presses(), { MouseLeft: 1, MouseMiddle: 1, MouseRight: 1 });
    await window.mouse.wheel(0, 100);
    await shows("wheel", 1);
    await window.mouse.wheel(0, -300);
    await shows("wheel", -2);
  });

  // Chromium has no virtual gamepad, so this stands in for the device at the browser's API.
  it("reads a gamepad, and releases its buttons when it is unplugged", async () => {
    await panel.frame.evaluate(() => {
      const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: !at, value: at ? 0 : 1 }));
      const pad = { connected: true, index: 0, mapping: "standard", buttons, axes: [-1, 0, 0, 1] };
      navigator.getGamepads = () => [null, pad];
      dispatchEvent(new Event("gamepadconnected"));
    });
    await shows("pad", [true, -1, 1]);
    await shows("down", ["PadA", "StickLeft", "a", "left"]);
    await panel.frame.evaluate(() => void (navigator.getGamepads = () => []));
    await shows("pad", [false, 0, 0]);
    await shows("down", []);
  });
});

describe("input during a stall", () => {
  it("is played in its order, also where presses overlap", async () => {
    const window = await sharedWindow();
    const source = gameSource({
      init: () => ({ pressed: [] }),
      update: (state, { input }) => {
        const keys = ["left", "fire", "a"].filter((key) => input.pressed(key));
        if (keys.length > 0) state.pressed.push(keys.join("+"));
      },
    });
    const panel = await window.run("stalled.ts", source);
    await becomes(() => readState(panel), { pressed: [] });
    const [{ pid }] = window.editor.gameProcesses();
    await whileStopped(pid, async () => {
      await panel.frames(20);
      for (const key of ["ArrowLeft", "ArrowLeft", "ArrowLeft"]) await window.keyboard.press(key);
      await window.keyboard.down("Space");
      await panel.frames(6);
      await window.keyboard.press("KeyZ");
      await window.keyboard.up("Space");
    });
    await becomes(() => readState(panel), { pressed: ["left", "left", "left", "fire", "a"] });
  });
});
