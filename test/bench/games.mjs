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

/** The body of `draw` for scenes of more than 256 colours. `trueColourGame` declares what they use. */
export const TRUE_COLOUR_SCENES = {
  "scrolling backdrop": "scroll(painting, tick);",
  "scrolling backdrop with lamps": "scroll(painting, tick); actors(); light(lamp);",
  "scrolling backdrop with soft lights": "scroll(painting, tick); actors(); light(glow);",
  "tile map with soft lights": "screen.tileMap(map, -camera.x, -camera.y); actors(); light(glow);",
  "parallax layers":
    "scroll(painting, tick / 2); hills.forEach((layer, n) => scroll(layer, tick * (2 + 3 * n))); actors();",
  "fading backdrop":
    "scroll(painting, 0); screen.setAlpha(Math.abs((tick % 120) - 60) / 80 + 0.1); screen.fillRect(0, 0, W, H, 0);",
  "still backdrop with sprites": "scroll(painting, 0); actors();",
};

/** The painting is a gradient with noise in each channel, so no two of its parts are alike. */
export const trueColourGame = (
  scene,
  width,
  height,
) => `import { defineGame, drawInto, palette, rgb, Sprite, TileMap } from "framepull";
const [W, H] = [${width}, ${height}];
const noise = (most) => Math.floor(Math.random() * most);
function paint(width, height, colourAt, alphaAt = () => 1) {
  const sprite = new Sprite(width, height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) sprite.setPixel(x, y, colourAt(x, y), alphaAt(x, y));
  return sprite;
}
const painting = paint(W, H, (x, y) => rgb((200 * x) / W + noise(8), (200 * y) / H + noise(8), 100 + noise(8)));
const hills = [1, 2].map((n) =>
  paint(W, H / (n + 1), (x, y) => rgb(30 * n + noise(16), 60 * n + y / 8 + noise(16), 40 + noise(16)),
    (x, y) => Number(y > (H / 16) * (1 + Math.sin((2 * Math.PI * x * (2 + n)) / W)))));
const tileset = Array.from({ length: 12 }, (_, n) => paint(16, 16, () => rgb(60 + 12 * n, 200 - 9 * n, 90) + 0x0c0c0c * noise(4)));
const map = new TileMap(160, 100, { tileset });
for (let n = 0; n < 16000; n++) map.set(n % 160, Math.floor(n / 160), 1 + noise(11));
const actor = paint(32, 32, () => noise(0xffffff), (x, y) => Number(Math.hypot(x - 16, y - 16) < 15));
const RADIUS = Math.round(H / 4.5);
const halo = paint(2 * RADIUS, 2 * RADIUS, () => 0xffd090, (x, y) => Math.max(0, 1 - Math.hypot(x - RADIUS, y - RADIUS) / RADIUS));
const lamp = (dark, x, y) => dark.fillCircle(x, y, RADIUS, 0xc09050);
const glow = (dark, x, y) => dark.sprite(halo, x - RADIUS, y - RADIUS);
const shade = new Sprite(W, H);
export default defineGame({
  width: W,
  height: H,
  init: () => ({}),
  update() {},
  draw(state, screen, { tick }) {
    const camera = { x: Math.round(600 + 400 * Math.sin(tick / 100)), y: Math.round(400 + 200 * Math.cos(tick / 70)) };
    const place = (n) => [((n * 0.37) % 1) * W + 40 * Math.sin(tick / 30 + n), ((n * 0.61) % 1) * H + 30 * Math.cos(tick / 40 + n)];
    const scroll = (layer, by) => [0, W].forEach((x) => screen.sprite(layer, x - (Math.floor(by) % W), H - layer.height));
    const actors = () => { for (let n = 8; n < 28; n++) screen.sprite(actor, ...place(n)); };
    const light = (shine) => {
      drawInto(shade, (dark) => {
        dark.clear(palette.slate);
        dark.setBlend("add");
        for (let n = 0; n < 8; n++) shine(dark, ...place(n));
      });
      screen.setBlend("multiply");
      screen.sprite(shade, 0, 0);
    };
    ${scene}
  },
});`;
