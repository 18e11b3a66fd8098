import { drawInto, ease, mix, palette, Sprite, vec } from "framepull";
import type { Point, Screen, SpriteOptions, TiledObject } from "framepull";
import creatures from "./creatures.png";
import { kindOf } from "./foes";
import type { State } from "./game";
import heroSheet from "./hero.png";
import { thingAhead } from "./things";
import { level, obstacles, things } from "./world";

export const WIDTH = 272;
export const HEIGHT = 176;

// These are frames of creatures.png, counted from 0. Whatever moves has its second frame next.
const VILLAGERS: Record<string, number> = { elder: 8, girl: 10, farmer: 12, cat: 14, sign: 16 };
const [TORCH, CHEST, DOOR, BUSH] = [18, 20, 22, 23];
export const [HEART, LOST_HEART, KEY, SUNSTONE, BUBBLE] = [24, 25, 26, 27, 28];

// The cave's light goes from this dark through these rings to the middle of each lamp.
const DARK = 0x484878;
const RINGS = [0x786888, 0xb89890, 0xf0c8a0, 0xffecc8];

const light = new Sprite(WIDTH, HEIGHT);

export function picture(frame: number): Sprite {
  return creatures.frame(frame, 16);
}

export function drawWorld(state: State, screen: Screen, tick: number): void {
  const bob = Math.round(Math.sin(tick / 10));
  screen.setCamera(state.camera);
  screen.tiledMap(level, 0, 0, { except: ["roofs"] });
  for (const drop of state.drops) screen.sprite(picture(HEART), drop.x - 8, drop.y - 8 + bob);

  // What is lower on the screen is nearer, so it is drawn later.
  const bodyOf = (thing: TiledObject): Point => state.foes[thing.id] ?? thing;
  const all = [...obstacles(state), ...things(state, "foe")];
  all.sort((a, b) => bodyOf(a).y - bodyOf(b).y);
  for (const each of all) if (bodyOf(each).y <= state.hero.y) drawThing(state, screen, each, tick);
  drawHero(state, screen);
  for (const each of all) if (bodyOf(each).y > state.hero.y) drawThing(state, screen, each, tick);

  screen.tiledMap(level, 0, 0, { only: ["roofs"] });
  if (state.darkness > 0) drawDarkness(state, screen, tick);
  screen.particles(state.sparks);
  if (state.scene === "play" && state.hero.awake.done) drawSnores(state.hero, screen, tick);
  const ahead = !state.speech && thingAhead(state);
  if (ahead) screen.sprite(picture(BUBBLE), ahead.x, ahead.y - 16 + bob);
  screen.setCamera(0, 0);
}

function drawThing(state: State, screen: Screen, thing: TiledObject, tick: number): void {
  const { id, type, properties } = thing;
  const beat = (ticks: number): number => Math.floor(tick / ticks + id / 3) % 2;
  const put = (frame: number): void => stand(screen, picture(frame), thing, 8);
  if (type === "villager") put((VILLAGERS[String(properties.kind)] ?? VILLAGERS.girl) + beat(30));
  if (type === "torch") put(TORCH + beat(9));
  if (type === "chest") put(state.opened.includes(id) ? CHEST + 1 : CHEST);
  if (type === "door") put(DOOR);
  if (type === "bush") put(BUSH);

  const foe = state.foes[id];
  if (type !== "foe" || !foe) return;
  const { frame, scale, health } = kindOf(thing);
  let silhouette: number | undefined;
  if (!foe.stun.done && foe.stun.elapsed < 6) silhouette = palette.white;
  if (!foe.crouch.done && tick % 8 < 5) silhouette = palette.yellow;
  stand(screen, picture(frame + beat(12)), foe, 5 * scale, { scale, silhouette });
  if (foe.wounds === 0) return;
  const { x, y } = vec.center(foe);
  screen.fillRect(x - health - 1, y + 6 * scale, health * 2 + 2, 4, palette.night);
  screen.fillRect(x - health, y + 6 * scale + 1, (health - foe.wounds) * 2, 2, palette.red);
}

/** The rows of hero.png walk down, up and right. The last has those three swings and the sword. */
function drawHero({ hero, scene }: State, screen: Screen): void {
  if (scene === "play" && !hero.safe.done && hero.safe.elapsed % 8 < 3) return;
  const row = hero.facing.x ? 2 : hero.facing.y < 0 ? 1 : 0;
  const isSwinging = scene === "play" && !hero.swing.done;
  const frame = isSwinging ? 12 + row : row * 4 + hero.animator.frame;
  stand(screen, heroSheet.frame(frame, 16), hero, 5, { flipX: hero.facing.x < 0 });
  if (!isSwinging) return;

  const hand = vec.add(vec.center(hero), { x: 0, y: -1 });
  const sweep = ease("outCubic", hero.swing.progress) * 2.4;
  const angle = vec.angle(hero.facing) - 1.3 + sweep;
  for (let behind = 0; behind < Math.min(sweep, 2 - hero.swing.progress * 2); behind += 0.05) {
    const tip = vec.add(hand, vec.fromAngle(angle - behind, 19));
    screen.fillCircle(tip.x, tip.y, behind < 0.7 ? 1 : 0, palette.white);
  }
  screen.sprite(heroSheet.frame(15, 16), hand.x, hand.y, { angle, pivot: { x: -5, y: 8.5 } });
}

function drawSnores({ x, y }: Point, screen: Screen, tick: number): void {
  for (let n = 0; n < Math.floor(tick / 30) % 4; n++) {
    screen.text("z", x + 12 + n * 5, y - 12 - n * 4, palette.white, { shadow: palette.night });
  }
}

/** Draws a sprite on its shadow, with its feet `drop` pixels below the middle of a body. */
function stand(
  screen: Screen,
  sprite: Sprite,
  body: Point,
  drop: number,
  options: SpriteOptions = {},
): void {
  const { x, y } = vec.center(body);
  const size = 16 * (options.scale ?? 1);
  screen.setAlpha(0.25);
  screen.fillEllipse(x, y + drop - 1, size / 2 - 2, 2, palette.night);
  screen.setAlpha(1);
  screen.sprite(sprite, x - size / 2, y + drop - size, options);
}

/** Paints rings of light in a dark sprite, and then multiplies the picture by it. */
function drawDarkness(state: State, screen: Screen, tick: number): void {
  const lamps = [state.hero, ...things(state, "torch")];
  drawInto(light, (dark) => {
    dark.clear(mix(palette.white, DARK, state.darkness));
    dark.setCamera(state.camera);
    RINGS.forEach((color, ring) => {
      for (const lamp of lamps) {
        const { x, y } = vec.center(lamp);
        const radius = (lamp === state.hero ? 72 : 38) * (1 - ring / 5) + Math.sin(tick / 9 + ring);
        dark.fillCircle(x, y, radius, mix(palette.white, color, state.darkness));
      }
    });
  });
  screen.setCamera(0, 0);
  screen.setBlend("multiply");
  screen.sprite(light, 0, 0);
  screen.setBlend("normal");
  screen.setCamera(state.camera);
}
