// The sources of games that several benchmarks play.

/** Each entity is moved and drawn. */
export const entitiesGame = (count) => `import { defineGame, random } from "framepull";
export default defineGame({
  init: () => ({
    entities: Array.from({ length: ${count} }, (_, id) => ({
      id,
      x: random.range(0, 256),
      y: random.range(0, 256),
      vx: random.range(-2, 2),
      vy: random.range(-2, 2),
      color: random.int(1, 15) * 0x110f07,
    })),
  }),
  update({ entities }, { input }) {
    const wind = (input.mouse.x - 128) / 1000;
    for (const entity of entities) {
      entity.x += entity.vx + wind;
      entity.y += entity.vy;
      if (entity.x < 0 || entity.x > 256) entity.vx = Math.sign(1 - entity.x) * random.range(1, 2);
      if (entity.y < 0 || entity.y > 256) entity.vy = -entity.vy;
    }
  },
  draw({ entities }, screen) {
    screen.clear(0);
    for (const { x, y, color } of entities) screen.fillRect(x, y, 2, 2, color);
  },
});`;

/** 200 boxes lie in a tray. One is thrown up every tenth tick, so the pile never comes to rest. */
export const PHYSICS_GAMES = {
  "matter-js": (colour = 0) => `import { defineGame } from "framepull";
import { Bodies, Body, Composite, Engine } from "matter-js";
export default defineGame({
  init() {
    const engine = Engine.create();
    const walls = [[512, 1060, 1200, 100], [-30, 512, 100, 3000], [1054, 512, 100, 3000]];
    const boxes = Array.from({ length: 200 }, (_, n) => Bodies.rectangle(60 + (n % 25) * 37, 980 - 40 * Math.floor(n / 25), 24, 24));
    Composite.add(engine.world, [...walls.map((wall) => Bodies.rectangle(...wall, { isStatic: true })), ...boxes]);
    return { engine, boxes };
  },
  update({ engine, boxes }, { tick }) {
    if (tick % 10 === 0) Body.setVelocity(boxes[(tick * 7 / 10) % 200], { x: 3 * Math.sin(tick), y: -15 });
    Engine.update(engine, 1000 / 60);
  },
  draw({ boxes }, screen) {
    screen.clear(${colour});
    for (const { position } of boxes) screen.fillRect(position.x / 4 - 3, position.y / 4 - 3, 6, 6, 0xffffff);
  },
});`,
  planck: (colour = 0) => `import { defineGame } from "framepull";
import { Box, Chain, World } from "planck";
export default defineGame({
  init() {
    const world = new World({ gravity: { x: 0, y: 10 } });
    world.createBody().createFixture(new Chain([{ x: 0.5, y: -50 }, { x: 0.5, y: 25 }, { x: 25, y: 25 }, { x: 25, y: -50 }]));
    const boxes = Array.from({ length: 200 }, (_, n) => world.createDynamicBody({ x: 1.5 + (n % 25) * 0.92, y: 24.5 - Math.floor(n / 25) }));
    for (const box of boxes) box.createFixture(new Box(0.3, 0.3), { density: 1, friction: 0.3 });
    return { world, boxes };
  },
  update({ world, boxes }, { tick }) {
    if (tick % 10 === 0) boxes[(tick * 7 / 10) % 200].setLinearVelocity({ x: 2 * Math.sin(tick), y: -12 });
    world.step(1 / 60);
  },
  draw({ boxes }, screen) {
    screen.clear(${colour});
    for (const box of boxes) screen.fillRect(box.getPosition().x * 10 - 3, box.getPosition().y * 10 - 3, 6, 6, 0xffffff);
  },
});`,
};
