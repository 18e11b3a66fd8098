import path from "node:path";
import { until } from "../support/wait.mjs";

/** Makes a game from the Adventure template, and begins to play it. `prepare` runs in its page first. */
export async function startAdventure(window, prepare) {
  const panel = await window.newPanel(async () => {
    await window.command("Framepull: New Game");
    await window.page.getByPlaceholder("My Game").fill("Quest");
    await window.keyboard.press("Enter");
    await window.page.getByPlaceholder("What should it start from?").waitFor();
    await window.pick("Adventure");
  });
  if (prepare) await panel.frame.evaluate(prepare);
  await panel.canvas.click();
  await window.keyboard.press("Space");
  // The first of the hero's hearts is in the corner.
  await until(async () => (await panel.pixel(7, 7)) === 0xee4458);
  await window.tab("game.ts").click();
  return { panel, file: (name) => path.join("quest", name) };
}
