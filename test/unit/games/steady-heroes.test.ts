import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { Driver } from "../../../extension/simulation/driver";
import { load, ROOT, writeProject } from "../bundler/project";

/** The pixels of the screen on which a template draws its hero's sprite, tick by tick. */
function track(game, ticks) {
  const { screen } = game;
  const { sprite } = screen;
  const places = [];
  let tick = 0;
  screen.sprite = (picture, x, y, options) => {
    // The hero is the last flipped sprite of each frame.
    if (options && "flipX" in options) places[tick] = `${screen.toX(x)},${screen.toY(y)}`;
    sprite.call(screen, picture, x, y, options);
  };
  for (; tick < ticks; tick++) assert.equal(game.step().screen, screen);
  assert.equal(places.filter(Boolean).length, ticks);
  return places;
}

describe("a template's hero", () => {
  const start = async (folder) => {
    const game = await load(path.join(folder, "game.ts"));
    return new Driver<any>(() => game, {}).step();
  };

  it("stays on one pixel of the screen in Adventure, also on a diagonal", async () => {
    for (const keys of [["right"], ["right", "down"]]) {
      const game = (await start(path.join(ROOT, "games/adventure"))).tap("fire");
      const { hero, camera } = game.state;
      // The walk is put back by whole pixels in each tick, so that it meets no wall.
      const { x, y } = hero;
      game.hold(...keys).onTick = () => {
        const back = { x: Math.floor(hero.x - x), y: Math.floor(hero.y - y) };
        for (const axis of ["x", "y"]) for (const each of [hero, camera]) each[axis] -= back[axis];
      };
      assert.equal(new Set(track(game.step(80), 60)).size, 1);
    }
  });

  it("stays on one pixel of the screen in Platformer, at a speed that an author has chosen", async () => {
    const folder = writeProject({});
    await fs.promises.cp(path.join(ROOT, "games/platformer"), folder, { recursive: true });
    const source = fs.readFileSync(path.join(folder, "game.ts"), "utf8");
    fs.writeFileSync(path.join(folder, "game.ts"), source.replace("SPEED = 2;", "SPEED = 0.43;"));
    const game = (await start(folder)).tap("Enter");
    game.state.hero.x = 32 * 16;
    assert.equal(new Set(track(game.hold("right").step(120), 60)).size, 1);
  });
});
