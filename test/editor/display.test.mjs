import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { openWindow, sharedWindow } from "./support/editor.mjs";
import { keepOpenForSuite } from "./support/hooks.mjs";
import { Picture } from "./support/panel.mjs";
import { gameSource } from "./support/probe.mjs";
import { becomes, eventually } from "./support/wait.mjs";

const [WIDTH, HEIGHT] = [61, 47];
const COLOURS = [0xfe00fe, 0x00fe01];

/** Any smoothing, or any pixel wider than another, shows in a chequerboard. */
const CHEQUERS = gameSource({
  width: WIDTH,
  height: HEIGHT,
  draw: (state, screen) => {
    for (let y = 0; y < screen.height; y++) {
      for (let x = 0; x < screen.width; x++)
        screen.setPixel(x, y, (x + y) % 2 ? 0x00fe01 : 0xfe00fe);
    }
  },
});

/** Checks the window's own device pixels, and returns how many of them a game pixel spans. */
async function crispScale(window) {
  const shot = new Picture(PNG.sync.read(await window.page.screenshot()));
  const box = shot.find(COLOURS[0]);
  const scale = box.width / WIDTH;
  assert.ok(Number.isInteger(scale), `${box.width} device pixels show ${WIDTH} game pixels`);
  assert.equal(box.height, HEIGHT * scale);
  for (let y = 0; y < box.height; y++) {
    for (let x = 0; x < box.width; x++) {
      const expected = COLOURS[(Math.floor(x / scale) + Math.floor(y / scale)) % 2];
      if (shot.at(box.x + x, box.y + y) !== expected) assert.fail(`Blurred at ${x}, ${y}`);
    }
  }
  return scale;
}

async function scalesCrisply(window, panel) {
  await eventually(async () => {
    const room = await panel.frame.evaluate(() => {
      const { width, height } = document.querySelector("#area").getBoundingClientRect();
      return [width, height].map((length) => Math.round(length * devicePixelRatio));
    });
    assert.equal(await crispScale(window), Math.floor(Math.min(room[0] / WIDTH, room[1] / HEIGHT)));
  });
}

describe("the picture", () => {
  let window, panel;

  keepOpenForSuite();

  before(async () => {
    window = await sharedWindow();
    panel = await window.run("chequers.ts", CHEQUERS);
  });

  it("fills the panel in whole device pixels, also after a resize", async () => {
    await scalesCrisply(window, panel);
    const before = await crispScale(window);
    await window.keyboard.press("ControlOrMeta+KeyB");
    await eventually(async () => assert.ok((await crispScale(window)) > before));
    await scalesCrisply(window, panel);
    await window.keyboard.press("ControlOrMeta+KeyB");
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
      await scalesCrisply(window, panel);
    });
  }
});
