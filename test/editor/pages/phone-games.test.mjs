import assert from "node:assert/strict";
import path from "node:path";
import { ROOT } from "../../setup/shell.mjs";
import { startCommand } from "../matches/players.mjs";
import { placeOnMap } from "../matches/tanks-screen.mjs";
import { confirmIme, IME_ORDERS } from "../support/ime.mjs";
import { Panel } from "../support/panel.mjs";
import { becomes, eventually, until } from "../support/wait.mjs";
import { assertFitsFingers, Fingers, LANDSCAPE, padButtons, phone, PORTRAIT } from "./phone.mjs";
import { Site } from "./site.mjs";

const D_PAD = ["down", "left", "right", "up"];
const FRAME = { width: 640, height: 360 };
const PADS = {
  blank: [...D_PAD, "fire"],
  blocks: [...D_PAD, "a", "b", "fire", "start", "x"],
  "input-lab": [...D_PAD, "Digit1", "Digit2", "Digit3", "Digit4", "keyboard"],
  paddles: ["ArrowDown", "ArrowUp", "down", "up"],
  platformer: ["jump", "left", "pause", "right"],
  square: D_PAD,
  sumo: [...D_PAD, "fire"],
  tanks: [...D_PAD, "fire"],
};

describe("on a phone", () => {
  const site = new Site();
  let child;
  afterEach(() => child?.kill());

  /** Starts the command, and opens the link that it prints. */
  async function follow(...args) {
    let link;
    ({ child, link } = await startCommand(site.home, ...args));
    const page = await site.newPage([new URL(link).origin], phone());
    await page.goto(link);
    return Object.assign(new Panel(page.mainFrame()), { page, fingers: await Fingers.on(page) });
  }

  for (const [game, buttons] of Object.entries(PADS)) {
    it(`${game} has its buttons, either way up`, async () => {
      const { page } = await site.open(
        site.export(path.join(ROOT, "games", game, "game.ts"), "game.html"),
        phone(),
      );
      await becomes(() => padButtons(page), buttons.toSorted());
      for (const [name, viewport] of Object.entries({
        portrait: PORTRAIT,
        landscape: LANDSCAPE,
        frame: FRAME,
      })) {
        await page.setViewportSize(viewport);
        await eventually(() => assertFitsFingers(page));
        await site.shoot(`${game} in ${name}`);
      }
      const { width, height } = await page.locator("#screen").boundingBox();
      const share = (width * height) / (FRAME.width * FRAME.height);
      assert.ok(share > (game === "platformer" ? 0.9 : 0.5), `It gets ${share} of a small frame`);
    });
  }

  it("Blocks goes from its title to a saved record", async () => {
    const panel = await site.open(site.export("blocks", "blocks.html"), phone());
    const fingers = await Fingers.on(panel.page);
    await fingers.tap(await panel.point(128, 122));
    await until(async () => {
      await fingers.tap("fire");
      return /highScore\W+[1-9]/.test(
        await panel.page.evaluate(() => JSON.stringify(localStorage)),
      );
    });
  });

  it("a menu takes a tap, a drag along a slider and a drag of its list, with no pad", async () => {
    site.write(
      "menu/game.ts",
      `import { defineGame, Menu } from "framepull";
      export default defineGame({
        init: () => ({ menu: new Menu("title"), level: 0, chosen: 0 }),
        update(state, context) {
          const { menu } = state;
          menu.update(context);
          menu.layout({ lineWidth: 200, lineHeight: 40 });
          if (menu.page === "title") return void (menu.button("Options") && menu.open("options"));
          state.level = menu.slider("Level", state.level, { max: 9, step: 1 });
          for (let n = 1; n < 20; n++) if (menu.button("Line " + n)) state.chosen = n;
        },
        draw({ menu, level, chosen }, screen) {
          menu.draw(screen);
          [menu.lines.length, level, menu.panel?.above ?? 0, chosen].forEach((n, x) => screen.setPixel(x, 0, n));
        },
      });`,
    );
    const panel = await site.open(site.export("menu", "menu.html"), phone());
    const fingers = await Fingers.on(panel.page);
    /** The finger stays on each place until the game has seen it there. */
    const drag = async (...places) => {
      for (const [x, y] of places) {
        await fingers.put(1, await panel.point(x, y));
        await panel.frames(4);
      }
      await fingers.lift(1);
    };
    await becomes(() => panel.pixel(0, 0), 1);
    await fingers.tap(await panel.point(128, 128));
    await becomes(() => panel.pixel(0, 0), 6);
    await drag([180, 28], [250, 28]);
    await becomes(() => panel.pixel(1, 0), 9);
    await drag([100, 228], [100, 108]);
    await becomes(() => panel.pixel(2, 0), 3);
    await fingers.tap(await panel.point(128, 68));
    await becomes(() => panel.pixel(3, 0), 4);
    assert.deepEqual(await padButtons(panel.page), []);
  });

  it("Blocks' buttons fit small screens too", async () => {
    const { page } = await site.open(site.export("blocks", "blocks.html"), phone());
    for (const [width, height] of [
      [320, 568],
      [667, 331],
      [750, 300],
      [390, 360],
    ]) {
      await page.setViewportSize({ width, height });
      await eventually(() => assertFitsFingers(page));
      await site.shoot(`blocks small ${width}`);
    }
    await page.setViewportSize({ width: 568, height: 320 });
    await eventually(() => assertFitsFingers(page));
    assert.ok((await page.locator("#screen").boundingBox()).height >= 280);
    await site.shoot("blocks small 568");
  });

  it("the bar makes room for more buttons", async () => {
    const { page } = await site.open(site.export("blocks", "blocks.html"), phone());
    await page
      .getByRole("button", { name: "Mute" })
      .evaluate((mute) => mute.before(mute.cloneNode(true), mute.cloneNode(true)));
    for (const viewport of [PORTRAIT, LANDSCAPE, FRAME]) {
      await page.setViewportSize(viewport);
      await eventually(() => assertFitsFingers(page));
    }
  });

  it("a game's controls show in the bar, or sideways until the first touch", async () => {
    const panel = await site.open(site.export("blocks", "blocks.html"), phone());
    await eventually(async () => assert.match(await panel.text(), /← →: move/));
    await panel.page.setViewportSize(LANDSCAPE);
    await panel.page.locator("#first-controls").getByText("← →: move").waitFor();
    await (await Fingers.on(panel.page)).tap("left");
    await eventually(async () => assert.doesNotMatch(await panel.text(), /move/));
  });

  it("a guest drives a tank, and can chat", async () => {
    const panel = await follow("serve", "tanks");
    const { page, fingers } = panel;
    await page.getByLabel("Your name").fill("Zoë");
    await page.getByRole("button", { name: "Play" }).tap();
    await becomes(() => padButtons(page), PADS.tanks.toSorted());
    await assertFitsFingers(page);
    await fingers.tap(await panel.point(100, 100));
    const start = await until(() => placeOnMap(panel));
    await fingers.put(2, "fire");
    let turns = 0;
    await until(async () => {
      await fingers.put(1, D_PAD[turns++ % 4]);
      await panel.frames(60);
      const { x, y } = (await placeOnMap(panel)) ?? start;
      return x !== start.x || y !== start.y;
    });
    for (const id of [1, 2]) await fingers.lift(id);
    await page.locator("#chat-field").tap();
    await page.keyboard.type("hi\n");
    await page.locator("#chat").getByText("hi").waitFor();
    await site.shoot("a guest on a phone");
    assert.equal((await padButtons(page)).length, PADS.tanks.length);
  });

  for (const order of IME_ORDERS) {
    it(`the Enter that confirms an IME's text sends neither a name nor a chat line, in the order of ${order}`, async () => {
      const { page } = await follow("serve", "paddles");
      for (const field of [page.getByLabel("Your name"), page.locator("#chat-field")]) {
        await field.tap();
        await confirmIme(page, "山田", order);
        await page.keyboard.type("さん");
        assert.equal(await field.inputValue(), "山田さん");
        await page.keyboard.press("Enter");
      }
      await page
        .locator("#chat")
        .getByText(/^山田さん.*山田さん$/)
        .waitFor();
    });
  }

  it("framepull play has the pad too", async () => {
    const panel = await follow("play", "square");
    await panel.reaches("running");
    await becomes(() => padButtons(panel.page), D_PAD);
    await assertFitsFingers(panel.page);
    await site.shoot("play on a phone");
    await panel.fingers.tap("right");
    await until(async () => (await panel.picture()).find(0xff0000).x > 124);
  });
});
