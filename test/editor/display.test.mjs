import assert from "node:assert/strict";
import { chequers, COLOURS, sharpScale } from "./support/chequers.mjs";
import { openWindow, sharedWindow } from "./support/editor.mjs";
import { keepOpenForSuite } from "./support/hooks.mjs";
import { becomes, eventually } from "./support/wait.mjs";

const [WIDTH, HEIGHT] = [61, 47];
const CHEQUERS = chequers(WIDTH, HEIGHT);

/** Waits until the picture is sharp, and `fits` its scale and the largest that there is room for. Returns the scale. */
const scales = (window, panel, fits) =>
  eventually(async () => {
    const room = await panel.frame.evaluate(() => {
      const { width, height } = document.querySelector("#area").getBoundingClientRect();
      return [width, height].map((length) => Math.round(length * devicePixelRatio));
    });
    const scale = await sharpScale(window.page, WIDTH, HEIGHT);
    const largest = Math.min(room[0] / WIDTH, room[1] / HEIGHT);
    assert.ok(fits(scale, largest), `It is scaled by ${scale}, with room for ${largest}`);
    return scale;
  });

const fills = (scale, largest) => scale >= 0.93 * largest && scale <= largest + 0.02;
const isWhole = (scale, largest) => scale === Math.floor(largest);

describe("the picture", () => {
  let window, panel;

  keepOpenForSuite();

  before(async () => {
    window = await sharedWindow();
    panel = await window.run("chequers.ts", CHEQUERS);
  });

  it("fills the panel sharply, also after a resize, and in whole pixels with the setting", async () => {
    const before = await scales(window, panel, fills);
    await window.keyboard.press("ControlOrMeta+KeyB");
    await scales(window, panel, (scale, largest) => scale > before && fills(scale, largest));
    window.configure({ "framepull.wholePixels": true });
    await scales(window, panel, isWhole);
    await window.keyboard.press("ControlOrMeta+KeyB");
    await scales(window, panel, (scale, largest) => scale <= before && isWhole(scale, largest));
  });

  it("lies on the theme's background, and follows a change of theme", async () => {
    const background = () =>
      panel.frame.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await becomes(background, "rgb(31, 31, 31)");
    window.configure({ "workbench.colorTheme": "Default Light Modern" });
    await becomes(background, "rgb(255, 255, 255)");
    assert.equal(await panel.pixel(0, 0), COLOURS[0]);
  });

  it("can show fps, update and draw time, and bytes a frame", async () => {
    assert.doesNotMatch(await panel.text(), /fps/);
    await panel.frame.getByRole("button", { name: "Show stats" }).click();
    const stats = /[1-9]\d* fps\s+update [\d.]+ ms\s+draw [\d.]+ ms\s+[\d,]+ bytes a frame/;
    await eventually(async () => assert.match(await panel.text(), stats));
    await panel.frame.getByRole("button", { name: "Show stats" }).click();
    await eventually(async () => assert.doesNotMatch(await panel.text(), /fps/));
  });

  it("is in a page whose policy bars inline scripts, images and connections", async () => {
    await panel.frame.evaluate(() => {
      window.barred = new Set();
      addEventListener("securitypolicyviolation", (event) => {
        window.barred.add(event.effectiveDirective);
      });
      const script = document.createElement("script");
      script.textContent = "window.ran = true";
      document.body.append(script);
      new Image().src = "data:image/png;base64,";
      fetch("data:,").catch(() => {});
    });
    await becomes(
      () => panel.frame.evaluate(() => [...window.barred].sort()),
      ["connect-src", "img-src", "script-src-elem"],
    );
    assert.equal(await panel.frame.evaluate(() => window.ran), undefined);
  });
});

describe("the picture on a scaled display", () => {
  for (const scale of [1.25, 2]) {
    it(`is crisp at ${scale} device pixels to a CSS pixel`, async () => {
      const window = await openWindow({ scale });
      const panel = await window.run("chequers.ts", CHEQUERS);
      assert.equal(await panel.frame.evaluate(() => devicePixelRatio), scale);
      await scales(window, panel, fills);
    });
  }
});
