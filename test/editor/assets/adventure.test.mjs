import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { ROOT } from "../../setup/shell.mjs";
import { TimeBar } from "../rewind/time-bar.mjs";
import { sharedWindow } from "../support/editor.mjs";
import { ears, tapOutput } from "../support/listening.mjs";
import { becomes, eventually, until } from "../support/wait.mjs";
import { startAdventure } from "./adventure.mjs";
import { AssetEditor } from "./asset-editor.mjs";

const [CYAN, PURPLE, RED] = [0x45d9ec, 0xa95ce8, 0xee4458];
/** The cell in which the hero begins. */
const [COLUMN, ROW] = [10, 10];
const readText = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");

describe("The drawing tutorial", () => {
  it("can be followed at a person's speed, in a light theme and one of high contrast", async function () {
    this.timeout(240_000);
    const window = await sharedWindow();
    const { keyboard, mouse } = window;
    window.configure({ "workbench.colorTheme": "Default Light Modern" });
    const { panel, file } = await startAdventure(window, tapOutput);
    const bar = new TimeBar(panel);
    await panel.frame.locator("#toggle").hover();
    await panel.frame.locator("#speed").selectOption("4");
    await window.tab("game.ts").click();
    /** The reader does nothing for this many ticks. */
    const pause = async (ticks) => {
      const end = (await bar.tick()) + ticks;
      await until(async () => (await bar.tick()) >= end, 60_000);
    };
    const count = async (colour) => (await panel.picture()).find(colour)?.count ?? 0;
    const gains = async (colour, action, pixels = 15) => {
      const before = await count(colour);
      await action();
      await until(async () => (await count(colour)) > before + pixels);
    };

    // 2. Draw
    const hero = await AssetEditor.open(window, file("hero.png"));
    await hero.button("palette.cyan").click();
    await hero.press("k");
    await gains(CYAN, () => hero.drag([[8, 3]]));
    await hero.press("b", "x");
    await gains(
      CYAN,
      () =>
        hero.drag([
          [2, 2],
          [2, 0],
        ]),
      3,
    );
    await hero.press("n");
    await hero.screenshot("adventure-sprite");
    await hero.save();

    // 3. Map
    const map = await AssetEditor.open(window, file("world.tmj"));
    const cameraX = async () => Number(/looks at (\d+)/.exec(await map.text())?.[1]);
    const startX = await until(cameraX);
    const stroke = (...cells) =>
      map.drag(
        cells.map(([x, y]) => [COLUMN + x, ROW + y]),
        { side: 16 },
      );
    await map.press("c", "+");
    await map.button("walls").click();
    const tiles = map.frame.locator(".palette canvas");
    const tile = (await tiles.boundingBox()).width / 8;
    await tiles.click({ position: { x: tile * 1.5, y: tile * 1.5 } });
    const picture = async () => (await panel.picture()).at(136 - 32, 88);
    const grass = await picture();
    await stroke([-2, -1], [3, -1], [3, 2], [-2, 2], [-2, -1]);
    await until(async () => (await picture()) !== grass);
    await panel.canvas.click();
    await keyboard.down("ArrowLeft");
    await pause(120);
    await keyboard.up("ArrowLeft");
    await pause(60);
    // The map editor hears of the camera a moment later than the game has moved it.
    await eventually(async () =>
      assert.ok(Math.abs(startX - 20 - (await cameraX())) <= 1, "The pen has stopped the hero."),
    );

    await window.tab("world.tmj").click();
    await until(() => map.frame.evaluate(() => document.hasFocus()));
    await map.press("e");
    await stroke([0, 2]);
    await map.press("o");
    await stroke([0, 3]);
    await gains(PURPLE, () => map.type("Class", "foe"));
    await pause(900);
    assert.equal(await panel.pixel(31, 7), RED, "The hero has all three hearts.");

    await stroke([2, 0]);
    await map.type("Class", "villager");
    await map.button("Add Property").click();
    await until(() => map.field("Property name").evaluate((field) => field.matches(":focus")));
    await keyboard.type("en");
    await keyboard.press("Tab");
    await map.type("Value of en", "Mind the slime!");
    await map.screenshot("adventure-map");
    const objectsOf = (text) => JSON.parse(text).layers.at(-1).objects;
    const [before, after] = [readText("games/adventure/world.tmj"), await map.save()].map(
      objectsOf,
    );
    assert.deepEqual(after.slice(0, -2), before);
    assert.deepEqual(
      after.slice(-2).map(({ type, width, properties }) => [type, width, properties?.[0].value]),
      [
        ["foe", 16, undefined],
        ["villager", 16, "Mind the slime!"],
      ],
    );

    // 4. Compose. The pauses are over, and a quick game takes the time that the editors need to open.
    await panel.frame.locator("#toggle").hover();
    await panel.frame.locator("#speed").selectOption("1");
    window.configure({ "workbench.colorTheme": "Default High Contrast" });
    await window.openFile(file("game.ts"));
    const song = await AssetEditor.opened(window, file("meadow.song.json"), () =>
      window.page.locator(".codelens-decoration a", { hasText: "Edit Song" }).last().click(),
    );
    await song.frame.locator("body.vscode-high-contrast #editor").waitFor();
    await until(async () => (await ears(panel).listen()).level > 0.01);
    const drag = async (note, from, to = from) => {
      const key = song.frame.locator(`.keys [data-note="${note}"]`);
      await key.scrollIntoViewIfNeeded();
      const [lanes, { y, height }] = [
        await song.frame.locator(".lanes").boundingBox(),
        await key.boundingBox(),
      ];
      const spot = (step) => [lanes.x + ((step + 0.5) * lanes.width) / 64, y + height / 2];
      await mouse.move(...spot(from));
      await mouse.down();
      await mouse.move(...spot(to));
      await mouse.up();
    };
    await drag("A4", 6, 7);
    await drag("G4", 0);
    await song.frame.getByRole("button", { name: /Drums/ }).first().click();
    // One drag begins above a kick, and one on a hi-hat. The third stretches a hi-hat by its end.
    await drag("C8", 0, 7);
    await drag("C8", 7, 12);
    await drag("C8", 15.4, 17);
    await song.type("Tempo", 150);
    await song.screenshot("adventure-song");
    const { tempo, tracks } = JSON.parse(await song.save());
    assert.equal(tempo, 150);
    assert.match(tracks[0].notes, /^\. \. C5 D5 E5 - A4 - \|/);
    assert.match(
      tracks[2].notes,
      /^C2 C8 C8 C8 C5 C8 C8 C8 \| C2 C8 C8 C8 C5 \. C8 C8 \| C2 \. C8/,
    );

    await window.openFile(file("game.ts"));
    const sound = await AssetEditor.opened(window, file("footstep.sound.json"), async () => {
      await window.command("Framepull: New Sound");
      await window.page.getByPlaceholder("jump").fill("footstep");
      await keyboard.press("Enter");
    });
    await sound.button("Hit").click();
    await sound.button("Mutate").click();
    await sound.screenshot("adventure-sound");
    await sound.save();
    const [, line] = /```ts\n(.*)\n/.exec(readText("docs/drawing-tutorial.md"));
    const source = fs.readFileSync(path.join(window.workspace, file("game.ts")), "utf8");
    window.writeFile(
      file("game.ts"),
      source.replace(
        "moveHero(state, input);",
        `$&${line.replace("sound.play(footstep)", "($&, context.window.setCaption('Step'))")}`,
      ),
    );
    await panel.canvas.click();
    await keyboard.down("ArrowUp");
    await window.tab("Step").waitFor();
    await keyboard.up("ArrowUp");
    await becomes(() => panel.state(), "running");

    // 5. Ship it
    await window.clickAway();
    await window.command("Framepull: Export for itch.io");
    const target = window.page.locator(".quick-input-box input");
    await until(async () => (await target.inputValue()).endsWith(".zip"));
    await window.choices.first().waitFor();
    const zip = await target.inputValue();
    await keyboard.press("Enter");
    await until(() => unzipSync(fs.readFileSync(zip))["index.html"]);
  });
});
