import assert from "node:assert/strict";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes } from "../support/wait.mjs";
import { assertFitsFingers, Fingers, LANDSCAPE, padButtons, phone, PORTRAIT } from "./phone.mjs";
import { Site } from "./site.mjs";

const PROBE = {
  width: 320,
  height: 180,
  init: () => ({ down: [], mouse: null, touches: [], taps: 0 }),
  update: (state, { input }) => {
    const keys = ["left", "right", "up", "down", "fire", "a", "start"];
    // It reads one more key once it has started.
    if ((state.started ||= input.pressed("start"))) keys.push("KeyR");
    state.down = keys.filter((key) => input.down(key));
    state.mouse = input.down("MouseLeft") ? [input.mouse.x, input.mouse.y] : null;
    state.touches = input.touches.map(({ id, x, y }) => [id, x, y]);
    state.taps += input.touches.filter(({ pressed }) => pressed).length;
  },
};
const BUTTONS = ["a", "down", "fire", "left", "right", "start", "up"];
const MANY = [..."QERTYUIOPFGH"].map((letter) => `Key${letter}`);
const NOTCHES = {
  portrait: { top: 47, bottom: 34, left: 0, right: 0 },
  landscape: { top: 0, bottom: 21, left: 47, right: 47 },
};

describe("an exported page on a phone", () => {
  const site = new Site();
  let panel, fingers;
  const shows = (field, value) => becomes(async () => (await readState(panel))[field], value);

  async function open(name, viewport) {
    panel = await site.open(name, phone(viewport));
    fingers = await Fingers.on(panel.page);
  }

  before(() => {
    site.exportSource("probe", gameSource(PROBE));
    site.exportSource("off", gameSource({ ...PROBE, touchPad: false }));
    site.exportSource("many", gameSource({ ...PROBE, touchPad: [...BUTTONS, ...MANY] }));
  });

  for (const [name, viewport] of Object.entries({ portrait: PORTRAIT, landscape: LANDSCAPE })) {
    describe(`in ${name}`, () => {
      it("has a button for just what the game reads, beside the picture and inside the safe area", async () => {
        await open("probe.html", viewport);
        await becomes(() => padButtons(panel.page), BUTTONS);
        await assertFitsFingers(panel.page);
        assert.notEqual(await panel.page.locator("body").getAttribute("data-pad"), "over");
        await fingers.cdp.send("Emulation.setSafeAreaInsetsOverride", { insets: NOTCHES[name] });
        await panel.frames(2);
        await assertFitsFingers(panel.page, NOTCHES[name]);
      });

      it("fits the buttons of a game that reads many keys", async () => {
        await open("many.html", viewport);
        await becomes(() => padButtons(panel.page), [...BUTTONS, ...MANY].sort());
        await assertFitsFingers(panel.page);
        await site.shoot(`many buttons in ${name}`);
      });

      it("lets one thumb slide across the d-pad while another fires, also as a button appears", async () => {
        await open("probe.html", viewport);
        await fingers.put(1, "left");
        await fingers.put(2, "fire");
        await shows("down", ["left", "fire"]);
        await fingers.tap("start");
        await fingers.button("KeyR").waitFor();
        await fingers.put(1, "up");
        await shows("down", ["up", "fire"]);
        const [right, down] = await Promise.all(
          ["right", "down"].map((each) => fingers.button(each).boundingBox()),
        );
        await fingers.put(1, [right.x + 25, down.y + 25]);
        await fingers.put(2, "a");
        await shows("down", ["right", "down", "a"]);
        await fingers.lift(1);
        await shows("down", ["a"]);
        await fingers.cdp.send("Input.dispatchTouchEvent", {
          type: "touchCancel",
          touchPoints: [],
        });
        await shows("down", []);
        await shows("taps", 0);
      });

      it("gives every finger, and the first as the mouse, without scrolling, zooming or selecting", async () => {
        await open("probe.html", viewport);
        await fingers.put(1, await panel.point(100, 100));
        await shows("mouse", [100, 100]);
        await fingers.put(2, await panel.point(140, 100));
        await fingers.put(3, await panel.point(120, 150));
        await fingers.put(1, await panel.point(20, 60));
        await fingers.put(2, await panel.point(240, 120));
        await shows("touches", [
          [1, 20, 60],
          [2, 240, 120],
          [3, 120, 150],
        ]);
        await shows("mouse", [20, 60]);
        await fingers.lift(1);
        await shows("touches", [
          [2, 240, 120],
          [3, 120, 150],
        ]);
        await shows("mouse", null);
        const middle = await panel.point(160, 90);
        for (let n = 0; n < 3; n++) await fingers.tap(middle);
        await shows("taps", 6);
        assert.deepEqual(
          await panel.page.evaluate(() => [
            visualViewport.scale,
            visualViewport.pageTop,
            `${getSelection()}`,
          ]),
          [1, 0, ""],
        );
      });
    });
  }

  it("follows a turn of the phone", async () => {
    await open("probe.html", PORTRAIT);
    await panel.page.setViewportSize(LANDSCAPE);
    await panel.frames(2);
    await assertFitsFingers(panel.page);
    await fingers.put(1, await panel.point(300, 170));
    await shows("mouse", [300, 170]);
  });

  it("keeps the picture still under a finger when a button appears", async () => {
    const update = (state, { input }) => {
      state.mouse = input.down("MouseLeft") ? [input.mouse.x, input.mouse.y] : null;
      if ((state.started ||= input.pressed("MouseLeft"))) input.down("Escape");
    };
    await open(site.exportSource("late", gameSource({ ...PROBE, update })), PORTRAIT);
    const [from, to] = [await panel.point(80, 90), await panel.point(100, 90)];
    await fingers.put(1, from);
    await shows("mouse", [80, 90]);
    await panel.frames(3);
    await fingers.put(1, to);
    await shows("mouse", [100, 90]);
    await fingers.lift(1);
    await becomes(() => padButtons(panel.page), ["Escape"]);
  });

  it("gives the mouse to a finger on the picture, not to one that rests beside it, and mutes meanwhile", async () => {
    await open("probe.html", PORTRAIT);
    await fingers.put(1, await panel.point(160, 220));
    await fingers.put(2, await panel.point(30, 40));
    await shows("mouse", [30, 40]);
    await fingers.tap("Mute");
    await fingers.button("Unmute").waitFor();
  });

  it("has no pad if the game turns it off", async () => {
    await open("off.html", LANDSCAPE);
    await fingers.tap(await panel.point(9, 90));
    await shows("taps", 1);
    assert.deepEqual(await padButtons(panel.page), []);
  });

  it("puts the pad away at a key press, and brings it back at a touch", async () => {
    await open("probe.html", PORTRAIT);
    await becomes(() => padButtons(panel.page), BUTTONS);
    await panel.page.keyboard.press("Space");
    await becomes(() => padButtons(panel.page), []);
    await fingers.tap(await panel.point(9, 90));
    await becomes(() => padButtons(panel.page), BUTTONS);
  });
});
