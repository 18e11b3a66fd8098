import { clamp, type Point, type Screen } from "framepull";
import { drawImpact, drawShell, drawTankEffects, shake } from "./draw-effects";
import { DARK, FIELD, GOLD, LIGHT, MINT, RED, RIM, scatter } from "./look";
import type { Pickup } from "./pickups";
import { withDamage } from "./shells";
import {
  CROWN,
  ICONS,
  OTHER_TANK_SPRITES,
  OWN_TANK_SPRITES,
  TINTS,
  WRECK_SPRITES,
} from "./sprites";
import { gap, SIGHT, TANK, type Tank } from "./tank";
import { BRICK, FOREST, isHidden, kindOf, OUTSIDE, QUARTER, STEEL, TILE } from "./terrain";
import { tileAt, WATER, WHOLE, type Terrain } from "./terrain";
import * as tiles from "./tiles";
import { fromOutside, type SeenTank, type View } from "./view";

const NAME_WIDTH = 56;
const NAME_SIZE = 8;
/** Between a tank and its name or score, there is room for the ring of a shield. */
const NAME_GAP = 5;

/** Draws what the player sees around their tank, or a watcher around the leader. */
export function drawField(
  screen: Screen,
  view: View,
  tick: number,
  { showNames }: { showNames: boolean },
): void {
  const { me, tanks } = view;
  const focus = me ?? view.spotlight ?? { x: 0, y: 0 };
  const jolt = me ? shake(me.clock - (Math.max(me.wreckedAt, me.scoredAt) || -Infinity)) : 0;
  const corner = {
    x: Math.floor(focus.x) + (TANK - SIGHT) / 2 + jolt,
    y: Math.floor(focus.y) + (TANK - SIGHT) / 2,
  };
  const terrain = withDamage(view.terrain, me?.impacts ?? []);
  const own = me && fromOutside(me);
  screen.setClip(FIELD.x, FIELD.y, SIGHT, SIGHT);
  screen.setCamera(corner.x - FIELD.x, corner.y - FIELD.y);

  drawLayer(screen, terrain, corner, tick, drawGround);
  drawLayer(screen, terrain, corner, tick, drawWall);
  screen.rect(-1, -1, terrain.size * TILE + 2, terrain.size * TILE + 2, RIM);
  for (const pickup of view.pickups) {
    if (pickup.id !== me?.lastPickup) drawPickup(screen, pickup, tick);
  }
  for (const tank of tanks) if (tank.look === "wreck") drawTank(screen, tank, false);
  if (own) drawTank(screen, own, true);
  for (const tank of tanks) if (tank.look !== "wreck") drawTank(screen, tank, false);
  drawLayer(screen, terrain, corner, tick, drawTrees);
  if (own && isHidden(terrain, { x: Math.floor(own.x), y: Math.floor(own.y) })) {
    screen.setAlpha(0.5);
    drawTank(screen, own, true);
    screen.setAlpha(1);
  }

  for (const shell of view.shells) drawShell(screen, shell);
  for (const impact of view.impacts) drawImpact(screen, impact, tick);
  for (const tank of tanks) drawTankEffects(screen, tank, tick);
  if (me) drawOwnEffects(screen, me);
  if (showNames) {
    for (const tank of own ? [own, ...tanks] : tanks) {
      if (tank.look !== "wreck" && gap(tank, focus) < SIGHT / 2)
        drawName(screen, view, tank, corner);
    }
  }
  screen.setCamera(0, 0);
  screen.resetClip();
}

type DrawTile = (
  screen: Screen,
  tile: number,
  x: number,
  y: number,
  terrain: Terrain,
  tick: number,
) => void;

function drawLayer(
  screen: Screen,
  terrain: Terrain,
  corner: Point,
  tick: number,
  draw: DrawTile,
): void {
  // Shadows and leaves reach two pixels into the next tile.
  for (let row = (corner.y - 2) >> 4; row * TILE < corner.y + SIGHT + 2; row++) {
    for (let column = (corner.x - 2) >> 4; column * TILE < corner.x + SIGHT + 2; column++) {
      draw(screen, tileAt(terrain, column, row), column * TILE, row * TILE, terrain, tick);
    }
  }
}

function drawGround(
  screen: Screen,
  tile: number,
  x: number,
  y: number,
  terrain: Terrain,
  tick: number,
): void {
  const kind = kindOf(tile);
  if (kind === OUTSIDE) {
    screen.sprite(tiles.OUTSIDE_TILE, x, y);
  } else if (kind === WATER) {
    screen.sprite(tiles.WATER_FRAMES[(tick >> 5) & 3], x, y);
    if (tileAt(terrain, x / TILE, y / TILE - 1) !== tile)
      screen.fillRect(x, y, TILE, 2, tiles.BANK);
    if (tileAt(terrain, x / TILE - 1, y / TILE) !== tile)
      screen.fillRect(x, y, 1, TILE, tiles.BANK);
  } else if (kind === FOREST) {
    screen.fillRect(x, y, TILE, TILE, tiles.SHADOW);
  } else if ((tile & WHOLE) !== WHOLE) {
    const earth = tiles.GROUND_TILES[Math.floor(scatter(x, y) * tiles.GROUND_TILES.length)];
    screen.sprite(kind === BRICK ? tiles.RUBBLE_TILE : earth, x, y);
  }
}

function drawWall(screen: Screen, tile: number, x: number, y: number): void {
  const kind = kindOf(tile);
  if (kind !== BRICK && kind !== STEEL) return;
  if ((tile & WHOLE) === WHOLE) {
    drawShadow(screen, x, y, TILE);
    return screen.sprite(kind === BRICK ? tiles.BRICK_TILE : tiles.STEEL_TILE, x, y);
  }
  for (let quarter = 0; quarter < 4; quarter++) {
    if (!(tile & (1 << quarter))) continue;
    const left = x + (quarter & 1) * QUARTER;
    const top = y + (quarter >> 1) * QUARTER;
    drawShadow(screen, left, top, QUARTER);
    screen.sprite(tiles.BRICK_QUARTERS[quarter], left, top);
  }
}

function drawShadow(screen: Screen, x: number, y: number, size: number): void {
  screen.fillRect(x + size, y + 2, 2, size - 2, tiles.SHADOW);
  screen.fillRect(x + 2, y + size, size, 2, tiles.SHADOW);
}

function drawTrees(screen: Screen, tile: number, x: number, y: number): void {
  if (tile === FOREST) screen.sprite(tiles.CANOPY, x - 2, y - 2);
}

function drawPickup(screen: Screen, { x, y, kind }: Pickup, tick: number): void {
  const top = y - ((tick >> 4) & 1);
  screen.fillRect(x + 1, top + 1, 14, 14, DARK);
  screen.rect(x, top, 16, 16, (tick & 31) < 6 ? LIGHT : TINTS[kind]);
  screen.sprite(ICONS[kind], x + 3, top + 3);
}

function drawTank(screen: Screen, { x, y, facing, look }: SeenTank, isOwn: boolean): void {
  const sprites = look === "wreck" ? WRECK_SPRITES : isOwn ? OWN_TANK_SPRITES : OTHER_TANK_SPRITES;
  screen.sprite(sprites[((x + y) >> 2) & 1][facing], x, y);
}

/** These go by the tank's own clock, which on a guest is ahead of the rest of the view. */
function drawOwnEffects(screen: Screen, me: Tank): void {
  const shieldLeft = me.shieldUntil - me.clock;
  const isFading = shieldLeft > 0 && shieldLeft < 60 && shieldLeft & 4;
  drawTankEffects(screen, fromOutside(isFading ? { ...me, shieldUntil: 0 } : me), me.clock);
  if (me.shell) drawShell(screen, me.shell);
  for (const impact of me.impacts) drawImpact(screen, impact, me.clock);
  const at = Math.max(me.scoredAt, me.wreckedAt);
  const age = me.clock - at;
  if (at === 0 || age >= 50) return;
  const [text, color] = at === me.wreckedAt ? ["-1", RED] : ["+1", GOLD];
  const y = me.y - 30 - Math.min(age, 20) / 2;
  screen.text(text, me.x + TANK / 2, y, color, { align: "center", scale: 2, shadow: DARK });
}

/** The name goes above the tank and the score below, both kept inside the field. */
function drawName(screen: Screen, { me, board }: View, tank: SeenTank, corner: Point): void {
  const color = tank.id === me?.id ? GOLD : MINT;
  const middle = tank.x + TANK / 2;
  const room = Math.min(middle - corner.x, corner.x + SIGHT - middle);
  const top = tank.y - NAME_SIZE - NAME_GAP;
  if (top >= corner.y) {
    const isLeft = middle < corner.x + SIGHT / 2;
    const align = room >= NAME_WIDTH / 2 ? "center" : isLeft ? "left" : "right";
    const edge = clamp(isLeft ? tank.x : tank.x + TANK, corner.x, corner.x + SIGHT);
    const x = align === "center" ? middle : edge;
    screen.label(tank.name, x, top, color, { align, size: NAME_SIZE, maxWidth: NAME_WIDTH });
  }
  const isLeader = tank.score > 0 && tank.id === board.top[0]?.id;
  const width = 6 * String(tank.score).length + (isLeader ? CROWN.width + 2 : 0) + 3;
  const [left, y] = [middle - (width >> 1), tank.y + TANK + NAME_GAP];
  screen.setAlpha(0.7);
  screen.fillRect(left, y, width, 9, DARK);
  screen.setAlpha(1);
  if (isLeader) screen.sprite(CROWN, left + 2, y + 3);
  screen.text(tank.score, left + width - 2, y + 1, color, { align: "right" });
}
