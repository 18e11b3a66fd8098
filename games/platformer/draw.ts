import { measureText, mix, palette, wrap } from "framepull";
import type { DrawContext, Point, Screen, Sprite } from "framepull";
import { frogs, stomps } from "./frogs";
import type { State } from "./game";
import { DIZZY, KING_HEALTH, LEAPING, type King } from "./king";
import { arena, cellKey, countCoins, ground, hints, liftsAt, rails } from "./level";
import { COIN, FLAG, LANTERN, scenery, things } from "./level";
import { formatTime, FURS, optionsIn } from "./menus";
import sheet from "./sprites.png";

export const WIDTH = 320;
export const HEIGHT = 192;
export const CONTROLS = "{left} {right} run · {jump} jumps · {pause} pauses";

// Tiles of sprites.png. Paint on it and save: the running game shows the change.
const [STANDING, RUNNING, JUMPING] = [17, 18, 20];
const [FROG, BUBBLE, WAVE, CROWN, GATE] = [25, 32, 40, 57, 58];
/** Where the crown sits, in each of the king's poses. */
const CROWN_Y = [-19, -13, -23];
const LIFT = sheet.slice(64, 48, 48, 16);
const CLOUD = sheet.slice(80, 32, 32, 16);

const SHADOW = { shadow: palette.navy };
const CENTERED = { ...SHADOW, align: "center" } as const;

export function draw(
  state: State,
  screen: Screen,
  { tick, nameKeys, device, saved }: DrawContext,
): void {
  // A touch pad's buttons have names already, so it needs no text that says which key does what.
  const help = (text: string): string =>
    device === "touch" && text.includes("{") ? "" : nameKeys(text);
  const { camera, menu } = state;
  const { fox, showsTime } = optionsIn(saved);
  const fur = { [FURS.Red]: FURS[fox] ?? FURS.Red };
  drawSky(screen, camera, tick);

  screen.setCamera(camera);
  for (const { properties, x, y } of menu.page ? [] : hints) {
    screen.text(help(String(properties.text)), x, y, palette.white, CENTERED);
  }
  screen.tileMap(scenery);
  drawLifts(screen, state.ticks);
  screen.tileMap(ground);
  if (menu.page !== "title") drawThings(state, screen, tick);
  for (const { pose, x, y, facing } of frogs.values()) {
    screen.sprite(tile(pose), x - 2, y - 6, { flipX: facing < 0 });
  }
  drawKing(state.king, screen, tick);
  if (state.respawn.done) drawHero(state, screen, fur);
  screen.particles(state.sparks);
  // The Debug Drawing button under the picture shows these hit boxes. Players never see them.
  for (const { x, y, width, height } of [state.hero, state.king, ...frogs.values()]) {
    screen.debug.rect(x, y, width, height, palette.white);
  }

  screen.setCamera(0, 0);
  if (state.ticks > 0 && !state.king.speech) drawScore(state, screen, showsTime);
  if (menu.page === "title") drawTitle(screen, saved.get("bestTicks", 0), help(CONTROLS));
  menu.draw(screen);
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
    if (cell.tile === LANTERN && isTouched) {
      frame = 1;
      screen.radialGradient(cell.x + 8, cell.y + 5, 16 + Math.sin(tick / 9), palette.yellow);
    }
    screen.sprite(tile(cell.tile + frame), cell.x, cell.y);
  }
}

function drawLifts(screen: Screen, ticks: number): void {
  for (const { points } of rails) {
    const [from, to] = points;
    screen.line(from.x, from.y + 7, to.x, to.y + 7, palette.slate, 2);
    for (const { x, y } of [from, to]) screen.fillCircle(x, y + 7, 3, palette.navy);
  }
  for (const { x, y } of liftsAt(ticks)) screen.sprite(LIFT, x, y);
}

function drawHero({ hero, ticks }: State, screen: Screen, recolor: Record<number, number>): void {
  let pose = STANDING;
  if (hero.vx !== 0) pose = RUNNING + (Math.floor(ticks / 6) % 2);
  if (hero.vy !== 0) pose = JUMPING;
  // On a slope the hit box stands on one corner. A ray finds the ground under its middle.
  const feet = { x: hero.x + hero.width / 2, y: hero.y + hero.height };
  const under = hero.vy === 0 ? ground.raycast(feet, { x: feet.x, y: feet.y + 5 }) : undefined;
  screen.sprite(tile(pose), hero.x - 4, (under ?? feet).y - 16, {
    flipX: hero.facing < 0,
    recolor,
  });
}

function drawKing(king: King, screen: Screen, tick: number): void {
  const { x, y, pose, speech } = king;
  const middle = x + king.width / 2;
  for (const gate of [king.entrance, king.exit]) {
    screen.nineSlice(tile(GATE), gate.x, gate.y, gate.width, gate.height, 0, { repeat: true });
  }
  if (king.isFighting && pose === LEAPING) {
    screen.setDither(0.75);
    screen.fillRect(x - 2, arena.y + arena.height, king.width + 4, 4, palette.night);
    screen.setDither(1);
  }
  for (const wave of king.waves) {
    screen.sprite(tile(WAVE), wave.x - 3, wave.y - 9, { flipX: wave.vx < 0 });
  }
  screen.sprite(sheet.slice(32 * pose, 80, 32, 32), x - 3, y - 12);
  if (pose === DIZZY) {
    for (let star = 0; star < 3; star++) {
      const angle = tick / 8 + star * 2.1;
      screen.fillCircle(
        middle + 12 * Math.cos(angle),
        y - 5 + 3 * Math.sin(angle),
        1,
        palette.yellow,
      );
    }
    if (king.health === KING_HEALTH) screen.text("Stomp!", middle, y - 22, palette.white, CENTERED);
  } else {
    screen.sprite(tile(CROWN), middle - 8, y + CROWN_Y[pose]);
  }
  if (!speech) return;
  const { width } = measureText(speech);
  screen.nineSlice(tile(BUBBLE), middle - width / 2 - 5, y - 38, width + 10, 17, 3);
  screen.text(speech, middle, y - 34, palette.navy, { align: "center" });
}

function drawScore({ touched, ticks, king }: State, screen: Screen, showsTime: boolean): void {
  screen.sprite(tile(COIN), 2, 2);
  screen.text(countCoins(touched), 19, 6, palette.white, SHADOW);
  if (stomps > 0) {
    screen.sprite(tile(FROG), 60, 0);
    screen.text(`${stomps}`, 79, 6, palette.white, SHADOW);
  }
  for (let crown = 0; king.isFighting && crown < KING_HEALTH; crown++) {
    const look = crown < king.health ? {} : { silhouette: palette.navy };
    screen.sprite(tile(CROWN), WIDTH / 2 + 20 * (crown - KING_HEALTH / 2) + 2, -1, look);
  }
  if (showsTime)
    screen.text(formatTime(ticks), WIDTH - 6, 6, palette.white, { ...SHADOW, align: "right" });
}

function drawTitle(screen: Screen, bestTicks: number, help: string): void {
  const line =
    bestTicks > 0 ? `Best time: ${formatTime(bestTicks)}` : "Reach the flag, if he lets you";
  screen.fillRect(0, 12, WIDTH, 53, palette.night);
  screen.text("The Frog King", WIDTH / 2, 19, palette.yellow, { ...CENTERED, scale: 3 });
  screen.text(line, WIDTH / 2, 51, palette.white, CENTERED);
  screen.text(help, WIDTH / 2, HEIGHT - 24, palette.white, CENTERED);
  screen.sprite(sheet.slice(0, 80, 32, 32), 256, 80);
  screen.sprite(tile(CROWN), 264, 92 + CROWN_Y[0]);
}

function tile(number: number): Sprite {
  return sheet.frame(number - 1, 16);
}
