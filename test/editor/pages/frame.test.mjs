import assert from "node:assert/strict";
import { chequers, sharpScale } from "../support/chequers.mjs";
import { Panel } from "../support/panel.mjs";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes, eventually } from "../support/wait.mjs";
import { Fingers, phone } from "./phone.mjs";
import { Site } from "./site.mjs";

const COUNTER = gameSource({
  width: 320,
  height: 180,
  controls: "{fire} counts",
  init: () => ({ presses: 0, clicks: 0 }),
  update: (state, { input, saved }) => {
    if (input.pressed("KeyK")) saved.set("kept", true);
    if (input.pressed("fire")) state.presses++;
    if (input.pressed("MouseLeft")) state.clicks++;
  },
});

describe("an exported page's picture", () => {
  const site = new Site();
  before(() => site.exportSource("chequers", chequers(161, 91)));

  for (const [width, height, deviceScaleFactor, expected] of [
    [644, 364, 1, 4],
    [670, 390, 1, 4],
    [570, 400, 1, 570 / 161],
    [900, 250, 1.5, 4],
    [390, 844, 2, 780 / 161],
  ]) {
    it(`is scaled evenly by ${expected.toFixed(2)} in ${width}×${height} at a density of ${deviceScaleFactor}`, async () => {
      const { page } = await site.open("chequers.html", {
        viewport: { width, height },
        deviceScaleFactor,
      });
      await page.locator("#toolbar").evaluate((toolbar) => toolbar.remove());
      await eventually(async () => assert.equal(await sharpScale(page, 161, 91), expected));
    });
  }
});

describe("an exported page in another origin's frame", () => {
  const site = new Site();
  let origins;

  before(async () => {
    origins = [`http://localhost:${await site.serve()}`, `http://127.0.0.1:${await site.serve()}`];
    const game = `${origins[1]}/${site.exportSource("counter", COUNTER)}`;
    site.write(
      "jam.html",
      `<meta name="viewport" content="width=device-width"><body style="margin: 0; height: 3000px"><input><br>
      <iframe src="${game}" style="border: 0; width: min(640px, 100%); height: 388px" allowfullscreen></iframe>`,
    );
  });

  async function visit(options) {
    const page = await site.newPage(origins, options);
    await page.goto(`${origins[0]}/jam.html`);
    const panel = Object.assign(new Panel(page.frames()[1]), { page });
    await panel.reaches("unfocused");
    return panel;
  }

  it("fills it but for its bar, asks for a click, takes the keys from the page around it, and says when it has lost them", async () => {
    const panel = await visit();
    const { page } = panel;
    await eventually(async () => assert.match(await panel.text(), /Click to play\s+Space counts/));
    assert.deepEqual(await panel.canvas.boundingBox(), {
      ...(await page.locator("iframe").boundingBox()),
      height: 360,
    });
    await site.shoot("in a frame");
    await page.locator("iframe").click();
    await panel.reaches("running");
    for (const key of ["Space", "ArrowDown", "Space"]) await page.keyboard.press(key);
    await becomes(() => readState(panel), { presses: 2, clicks: 0 });
    assert.equal(await page.evaluate(() => scrollY), 0);

    await page.locator("input").click();
    await eventually(async () => assert.match(await panel.text(), /Paused\s+Click to go on/));
  });

  it("says that a private window gives it no storage only once the game saves", async () => {
    const panel = await visit();
    await panel.page.locator("iframe").click();
    await panel.reaches("running");
    assert.doesNotMatch(await panel.text(), /storage/);
    await panel.page.keyboard.press("KeyK");
    await panel.frame.getByText("The browser allows this page no storage.").waitFor();
    assert.equal((await panel.canvas.boundingBox()).width, 640);
  });

  it("asks a phone for a tap, and then takes its fingers", async () => {
    const panel = await visit(phone());
    await eventually(async () => assert.match(await panel.text(), /Tap to play/));
    const fingers = await Fingers.on(panel.page, panel.frame);
    await fingers.tap(await panel.point(160, 90));
    await panel.reaches("running");
    assert.ok((await panel.canvas.boundingBox()).width > 200);
    await fingers.tap("fire");
    await becomes(() => readState(panel), { presses: 1, clicks: 0 });
  });
});
