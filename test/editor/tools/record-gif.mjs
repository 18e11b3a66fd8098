// `node test/editor/tools/record-gif.mjs`: films a trail that follows a slider in the real product, as docs/trails.gif.
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../../setup/shell.mjs";
import { says } from "../authoring/probe.mjs";
import { TimeBar } from "../rewind/time-bar.mjs";
import { stopEditor } from "../support/editor.mjs";
import { film, openFilmedWindow, saveFilm } from "../support/film.mjs";
import { until } from "../support/wait.mjs";

const GAME = path.join(ROOT, "games/platformer");

try {
  const window = await openFilmedWindow();
  const { keyboard, mouse, page } = window;
  for (const name of fs.readdirSync(GAME))
    window.writeFile(name, fs.readFileSync(path.join(GAME, name)));
  const source = fs.readFileSync(path.join(GAME, "game.ts"), "utf8");
  const panel = await window.run("game.ts", source.replace("JUMP_SPEED = 5.8", "JUMP_SPEED = 3.6"));
  await window.command("View: Toggle Primary Side Bar Visibility");
  const bar = new TimeBar(panel);
  const answer = async (command, text) => {
    await window.command(`Framepull: ${command}`);
    await says(page.locator(".quick-input-title"), new RegExp(command));
    await keyboard.type(`${text}\n`);
  };
  await answer("Pause When", "hero.x > 185");
  await says(panel.frame.locator("#pause-when"), /will pause/);
  await panel.canvas.click({ position: { x: 9, y: 9 } });
  await keyboard.press("Enter");
  await keyboard.down("ArrowRight");
  await panel.reaches("paused");
  const jumpTick = await bar.tick();
  await bar.button("Close Pause When").click();
  await bar.button("Play").click();
  await keyboard.up("ArrowRight");
  await keyboard.down("ArrowRight");
  await keyboard.down("Space");
  await until(async () => (await bar.tick()) > jumpTick + 50);
  await bar.button("Pause").click();
  await bar.seek(jumpTick);
  await answer("Show Trail", "hero");
  await bar.button("Sliders").click();
  const slider = panel.frame.getByRole("slider", { name: "JUMP_SPEED", exact: true });
  await slider.scrollIntoViewIfNeeded();
  await film(window, panel, 1200);

  const { x, y, width, height } = await slider.boundingBox();
  const max = Number(await slider.getAttribute("max"));
  const moveTo = (value) => mouse.move(x + 6 + ((width - 12) * value) / max, y + height / 2);
  await moveTo(3.6);
  await mouse.down();
  for (let value = 3.8; value < 6.7; value += 0.2) {
    await moveTo(value);
    await film(window, panel, 140);
  }
  await mouse.up();
  await film(window, panel, 900);
  for (let tick = jumpTick + 3; tick < jumpTick + 60; tick += 6) {
    await bar.seek(tick);
    await film(window, panel);
  }
  await film(window, panel, 1200);
  saveFilm("docs/trails.gif");
} finally {
  await stopEditor();
}
