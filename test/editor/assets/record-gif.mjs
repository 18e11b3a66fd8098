// `node test/editor/assets/record-gif.mjs`: films the editors at work in the real product, as docs/editors.gif.
import { stopEditor } from "../support/editor.mjs";
import { film, openFilmedWindow, saveFilm } from "../support/film.mjs";
import { startAdventure } from "./adventure.mjs";
import { AssetEditor } from "./asset-editor.mjs";

try {
  const window = await openFilmedWindow();
  const { panel, file } = await startAdventure(window);
  await window.command("View: Toggle Primary Side Bar Visibility");
  const shot = (delay) => film(window, panel, delay);
  const stroke = async (editor, cells, side) => {
    const points = cells.map(await editor.locator(side));
    for (const [at, point] of points.entries()) {
      await window.mouse.move(...point);
      if (at === 0) await window.mouse.down();
      await shot();
    }
    await window.mouse.up();
  };

  const hero = await AssetEditor.open(window, file("hero.png"));
  await shot(900);
  await hero.button("palette.cyan").click();
  await hero.press("k");
  await stroke(hero, [[8, 3]]);
  await shot(700);
  await hero.button("palette.yellow").click();
  await window.mouse.move(...(await hero.locator())([-4, -4]));
  await hero.press("b", "x");
  await stroke(hero, [
    [5, 3],
    [4, 3],
    [3, 2],
    [2, 2],
    [2, 1],
    [2, 0],
  ]);
  await shot(900);

  const map = await AssetEditor.open(window, file("world.tmj"));
  await map.button("walls").click();
  await map.press("+", "+", "c");
  const [, left, top] = /looks at (\d+), (\d+)/
    .exec(await map.text())
    .map((pixels) => Math.round(pixels / 16));
  const palette = map.frame.locator(".palette canvas");
  const tile = (await palette.boundingBox()).width / 8;
  await palette.click({ position: { x: tile * 0.5, y: tile * 1.5 } });
  await shot(700);
  const side = (x) => [7, 6, 5, 4, 3, 2].map((y) => [x, y]);
  const ring = [...side(6), [7, 2], [8, 2], [9, 2], ...side(10).reverse()];
  await stroke(
    map,
    ring.map(([x, y]) => [left + x, top + y]),
    16,
  );
  await map.press("o");
  await stroke(map, [[left + 11, top + 8]], 16);
  await shot(400);
  await map.type("Class", "foe");
  for (let frame = 0; frame < 14; frame++) await shot();
  await shot(1200);
  saveFilm("docs/editors.gif");
} finally {
  await stopEditor();
}
