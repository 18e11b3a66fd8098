import { mix, palette, wrap } from "framepull";
import type { DrawContext, Point, Screen, Sprite } from "framepull";
import { frogs, stomps } from "./frogs";
import type { State } from "./game";
import { cellKey, COIN, FLAG, ground, hints, LANTERN, scenery, things } from "./level";
import sheet from "./sprites.png";

export const WIDTH = 320;
export const HEIGHT = 192;

// Tiles of sprites.png. Paint on it and save: the running game shows the change.
const [STANDING, RUNNING, JUMPING] = [17, 18, 20];
const FROG = 25;
const CLOUD = sheet.slice(80, 32, 32, 16);

const CENTERED = { align: "center", shadow: palette.navy } as const;

export function draw(state: State, screen: Screen, { tick, nameKeys, device }: DrawContext): void {
  const { camera } = state;
  drawSky(screen, camera, tick);

  screen.setCamera(camera);
  for (const { properties, x, y } of hints) {
    screen.text(nameKeys(String(properties.text)), x, y, palette.white, CENTERED);
  }
  screen.tileMap(scenery);
  screen.tileMap(ground);
  drawThings(state, screen, tick);
  for (const { pose, x, y, facing } of frogs.values()) {
    screen.sprite(tile(pose), x - 2, y - 6, { flipX: facing < 0 });
  }
  if (state.respawn.done) drawHero(state, screen, tick);
  screen.particles(state.sparks);
  // The Debug Drawing button under the picture shows these hit boxes. Players never see them.
  for (const { x, y, width, height } of [state.hero, ...frogs.values()]) {
    screen.debug.rect(x, y, width, height, palette.white);
  }

  screen.setCamera(0, 0);
  drawScore(state, screen);
  const again = device === "touch" ? "Tap to play again" : nameKeys("{start} plays again");
  if (state.won) screen.text(again, WIDTH / 2, 95, palette.sky, CENTERED);
}

/** What is further away scrolls more slowly. */
function drawSky(screen: Screen, camera: Point, tick: number): void {
  for (let y = 0; y < HEIGHT; y += 12) {
    screen.fillRect(0, y, WIDTH, 12, mix(palette.blue, palette.sky, 0.2 + y / HEIGHT));
  }
  for (let i = 0; i < 5; i++) {
    const x = wrap(i * 83 - camera.x / 8 - tick / 20, -CLOUD.width, WIDTH + 40);
    screen.sprite(CLOUD, x, 16 + ((i * 17) % 28));
  }
  for (const depth of [4, 2]) {
    const color = mix(palette.sky, palette.teal, 1.2 / depth);
    for (let x = 0; x < WIDTH; x++) {
      const along = (x + Math.floor(camera.x / depth)) / 40 + depth;
      const top = 160 - depth * 12 - camera.y / depth + 14 * Math.sin(along) * Math.cos(along / 3);
      screen.fillRect(x, top, 1, HEIGHT, color);
    }
  }
}

function drawThings({ camera, touched }: State, screen: Screen, tick: number): void {
  for (const cell of things.cellsIn(camera)) {
    const isTouched = touched.has(cellKey(cell));
    if (cell.tile === COIN && isTouched) continue;
    // A thing's other frames follow it in the sheet.
    let frame = 0;
    if (cell.tile === COIN) frame = Math.floor(tick / 8) % 4;
    if (cell.tile === FLAG) frame = Math.floor(tick / 12) % 2;
    if (cell.tile === LANTERN && isTouched) frame = 1;
    screen.sprite(tile(cell.tile + frame), cell.x, cell.y);
  }
}

function drawHero({ hero, won }: State, screen: Screen, tick: number): void {
  let pose = STANDING;
  if (hero.vx !== 0 && !won) pose = RUNNING + (Math.floor(tick / 6) % 2);
  if (hero.vy !== 0) pose = JUMPING;
  screen.sprite(tile(pose), hero.x - 4, hero.y - 3, { flipX: hero.facing < 0 });
}

function drawScore({ touched, ticks, won }: State, screen: Screen): void {
  const coins = things.find(COIN);
  const taken = coins.filter((coin) => touched.has(cellKey(coin))).length;
  const time = `${(ticks / 60).toFixed(1)} s`;
  screen.sprite(tile(COIN), 2, 2);
  screen.text(`${taken}/${coins.length}`, 19, 6, palette.white, { shadow: palette.navy });
  if (stomps > 0) {
    screen.sprite(tile(FROG), 60, 0);
    screen.text(`${stomps}`, 79, 6, palette.white, { shadow: palette.navy });
  }
  screen.text(time, WIDTH - 6, 6, palette.white, { align: "right", shadow: palette.navy });
  if (!won) return;

  screen.setAlpha(0.8);
  screen.fillRect(0, 44, WIDTH, 68, palette.night);
  screen.setAlpha(1);
  const cheer = taken === coins.length ? "Every coin!" : "You made it!";
  screen.text(cheer, WIDTH / 2, 54, palette.yellow, { ...CENTERED, scale: 2 });
  screen.text(
    `${taken} of ${coins.length} coins in ${time}`,
    WIDTH / 2,
    80,
    palette.white,
    CENTERED,
  );
}

function tile(number: number): Sprite {
  return sheet.frame(number - 1, 16);
}
