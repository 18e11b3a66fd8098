import assert from "node:assert/strict";
import { pngOf } from "../assets/asset-editor.mjs";
import { becomes, until } from "../support/wait.mjs";
import { Site } from "./site.mjs";

const [MAGENTA, GOLD] = [0xff00ff, 900];

const game = (picture) => `import { defineGame } from "framepull";
import look from "./${picture}";

export default defineGame({
  id: "gaps",
  init: () => ({ run: { gold: 0, best: 0, looks: [look] } }),
  update(state, { input, saved }) {
    if (input.pressed("KeyG")) Object.assign(state.run, { gold: ${GOLD}, best: Infinity });
    if (input.pressed("KeyL")) state.run = saved.get("run", state.run);
    if (input.pressed("KeyS")) saved.set("run", { ...state.run, gold: state.run.gold + 1 });
  },
  draw({ run }, screen) {
    screen.clear(run.best === Infinity ? run.gold : 0);
    screen.sprite(run.looks[0], 8, 0);
  },
});
`;

describe("an exported page that has lost a picture since its last version", () => {
  const site = new Site();

  it("keeps the rest of the save, says so in the console, and finds the picture once it is back", async () => {
    site.write(
      "hero.png",
      pngOf(4, 4, () => 1),
    );
    site.write(
      "knight.png",
      pngOf(4, 4, () => 2),
    );
    const panel = await site.open(site.exportSource("gaps", game("hero.png")));
    const { page } = panel;
    const warnings = [];
    page.on("console", (line) => line.type() === "warning" && warnings.push(line.text()));
    const shows = (expected) =>
      becomes(async () => [await panel.pixel(0, 0), await panel.pixel(8, 0)], expected);
    const save = async (gold) => {
      await page.keyboard.press("s");
      await until(async () =>
        (await page.evaluate(() => Object.values(localStorage).join())).includes(`"gold",${gold}`),
      );
    };
    const update = async (picture) => {
      site.exportSource("gaps", game(picture));
      await page.reload();
      await panel.reaches("running");
      await page.keyboard.press("l");
    };

    await page.keyboard.press("g");
    await save(GOLD + 1);
    await update("knight.png");
    await shows([GOLD + 1, MAGENTA]);
    assert.match(
      await until(() => warnings.find((text) => text.includes("saved"))),
      /run\.looks\[0\] is from hero\.png/,
    );
    await save(GOLD + 2);
    await update("hero.png");
    await shows([GOLD + 2, 1]);
  });
});
