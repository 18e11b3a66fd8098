import assert from "node:assert/strict";
import { open } from "../support/workshop";
import { pause, settle, subjectOf } from "./value-shop";

const walker = (draw, hero = "{ x: 100, y: 50 }") =>
  open(
    "const SPEED = 1;",
    `fps: 10, width: 64, height: 64, init: () => ({ hero: ${hero}, scroll: 90 }),
    update(s) { s.hero.x += SPEED; },
    draw({ hero, scroll }, screen) { screen.clear(0); screen.fillRect(0, 0, 9, 9, 1); ${draw} }`,
  );

async function trail(shop, name = "hero") {
  await shop.ask("showTrail", await subjectOf(shop, name));
  return (await settle(shop)).views.trail;
}

const pointAt = ({ firstTick, points }, tick) => points[tick - firstTick];

describe("Show Trail", () => {
  const WAYS = {
    "a camera": ["screen.setCamera(90, 40); screen.fillCircle(hero.x, hero.y, 2, 9);", 20, 10, 1],
    "a camera that zooms": [
      "screen.setCamera(100, 40, 2); screen.fillCircle(hero.x, hero.y, 2, 9);",
      20,
      20,
      2,
    ],
    "a camera that draw puts on the thing": [
      "screen.setCamera(hero.x - 32, hero.y - 32); screen.fillRect(hero.x - 2, hero.y - 2, 4, 4, 9);",
      ...[32, 32, 1],
    ],
    "a scroll that the game subtracts": [
      "screen.setPixel(hero.x - scroll, hero.y - 40, 9);",
      20,
      10,
      1,
    ],
    "a sprite that is made at each draw": [
      "screen.setCamera(90, 40); screen.sprite(Sprite.fromText('##\\n##', { '#': 9 }), hero.x - 1, hero.y - 1);",
      20,
      10,
      1,
    ],
    "a dot on a small map too": [
      "screen.setPixel(hero.x / 8, hero.y / 8, 3); screen.setCamera(90, 40); screen.setPixel(hero.x, hero.y, 9);",
      20,
      10,
      1,
    ],
    "a grid": [
      "screen.setCamera(430, 190); screen.fillRect(4 * hero.x, 4 * hero.y, 4, 4, 9);",
      12,
      12,
      4,
    ],
    "a y that points up": ["screen.setPixel(hero.x - scroll, 64 - hero.y, 9);", 20, 14, 1],
  };
  for (const [way, [draw, x, y, step]] of Object.entries(WAYS)) {
    it(`goes through the thing as it is drawn with ${way}`, async () => {
      const shop = (await walker(draw)).run(10);
      const { picture, note } = await trail(shop);
      assert.equal(shop.pixels[y * 64 + x], 9);
      assert.deepEqual([note, pointAt(picture.path, 10)], [undefined, { x, y }]);
      assert.deepEqual(pointAt(picture.path, 15), { x: x + 5 * step, y });
      assert.equal(shop.state.hero.x, 110);
    });
  }

  it("says so if only the camera places it", async () => {
    const shop = (await walker("screen.setCamera(90, 40); screen.setPixel(1, 1, 1);")).run(10);
    const { picture, note } = await trail(shop);
    assert.deepEqual(pointAt(picture.path, 10), { x: 20, y: 10 });
    assert.match(note, /not drawn at its x and y/);
  });

  it("reaches 3 s each way, beyond the present too, and keeps the path from before an edit", async () => {
    const shop = await walker(
      "screen.rect(hero.x, hero.y, 4, 6, 9);",
      "{ x: 0, y: 0, width: 4, height: 6 }",
    );
    await trail(await pause(shop.run(50), 40));
    const ends = ({ firstTick, points }) => [firstTick, points[0].x, points.at(-1).x];
    const picture = () => shop.views.trail.picture;
    assert.deepEqual([ends(picture().path), picture().end], [[10, 12, 72], 50]);
    // These two count as one drag of a slider.
    await settle(await shop.edit("SPEED = 1", "SPEED = 2"));
    await settle(await shop.edit("SPEED = 2", "SPEED = 3"));
    assert.deepEqual([picture().path, ...picture().older].map(ends), [
      [10, 12, 132],
      [10, 12, 72],
    ]);
    shop.nowMs += 2000;
    await settle(await shop.edit("SPEED = 3", "SPEED = 0"));
    assert.deepEqual(
      [picture().path, ...picture().older].map((path) => ends(path)[2]),
      [42, 72, 132],
    );

    await settle(shop.send({ type: "time", action: "play" }).run(5));
    assert.deepEqual(shop.views.trail, { name: "hero", note: "Pause the game to see it." });
    await pause(shop);
    assert.deepEqual([ends(picture().path), picture().older], [[15, 17, 42], []]);
  });

  it("follows a shot that an edit fires anew, and ends where new code throws", async () => {
    const shop = await open(
      "const SPEED = 1;",
      `fps: 10, init: () => ({ shots: [] }),
      update(s, { tick }) { if (tick % 10 === 0) s.shots.unshift({ x: 0, y: tick }); for (const shot of s.shots) shot.x += SPEED; },
      draw(s, screen) { for (const { x, y } of s.shots) screen.setPixel(x, y, 9); }`,
    );
    await trail(await pause(shop.run(60), 35), "shots[1]");
    await (await pause(shop, 15)).edit("SPEED = 1", "SPEED = 2");
    const { path } = (await settle(shop)).views.trail.picture;
    assert.deepEqual(
      [20, 21, 45].map((tick) => pointAt(path, tick)),
      [null, { x: 2, y: 20 }, { x: 50, y: 20 }],
    );
    await settle(await shop.edit("if (tick % 10", "if (tick === 30) throw 1; if (tick % 10"));
    assert.equal(shop.views.trail.note, "It ends at tick 30, which cannot be run.");
    await settle(shop.send({ type: "restart" }));
    assert.equal(shop.views.trail, undefined);
  });
});
