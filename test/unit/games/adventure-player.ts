import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { contains, distance, readTiled, vec } from "../../../extension/engine";
import { ROOT } from "../bundler/project";

export const FOLDER = path.join(ROOT, "games/adventure");
export const readMap = () => JSON.parse(fs.readFileSync(path.join(FOLDER, "world.tmj"), "utf8"));

const { layers, objects } = readTiled({ ...readMap(), tilesets: [] });
export const { walls } = layers;
export const find = (test) => objects.find(test)!;

const THRONE_ROOM = { x: 45 * 16, y: 6 * 16 };
const DIRECTIONS = ["left", "right", "up", "down"];
const FIXED = objects.filter(({ type }) => ["villager", "chest", "torch"].includes(type));

/** A key that stays down is not released first, as that would count as another tap. */
function holdOnly(game, keys) {
  return game.release(...DIRECTIONS.filter((key) => !keys.includes(key))).hold(...keys);
}

const across = (x) => (x < 0 ? "left" : "right");
const along = (y) => (y < 0 ? "up" : "down");

function turnTo(game, { x, y }) {
  holdOnly(game, [Math.abs(x) > Math.abs(y) ? across(x) : along(y)]).step();
  return holdOnly(game, []);
}

/** Takes one step on the way to an object with the pad's buttons, and fights whatever comes near. */
function advance(game, goal) {
  const { hero, foes, gone, speech } = game.state;
  if (speech) return holdOnly(game, []).tap("fire");
  const me = vec.center(hero);
  const bodyOf = (thing) => vec.center(foes[thing.id] ?? thing);
  const boss = foes[goal.id];
  if (boss && !boss.crouch.done) {
    // It steps out of the line of the leap, to the side that has more room.
    const middle = vec.sub(THRONE_ROOM, boss);
    const isLevel = Math.abs(boss.aim.x) > Math.abs(boss.aim.y);
    return holdOnly(game, [isLevel ? along(middle.y) : across(middle.x)]).step();
  }
  const target = objects
    .filter((thing) => thing === goal || ["foe", "bush"].includes(thing.type))
    .filter(({ id }) => !gone.includes(id))
    .find((thing) => distance(bodyOf(thing), me) < (thing.type === "foe" ? 26 : 18));
  if (target && !walls.touches({ ...vec.lerp(me, bodyOf(target), 0.5), width: 1, height: 1 }))
    return turnTo(game, vec.sub(bodyOf(target), me)).tap("fire");

  const cost = (tile, column, row) => {
    const middle = vec.center(walls.cell(column, row));
    return tile || FIXED.some((thing) => thing !== goal && contains(thing, middle)) ? Infinity : 1;
  };
  const way = vec.sub(vec.center(walls.findPath(me, bodyOf(goal), { cost })![0]), me);
  const keys = [Math.abs(way.x) > 1 && across(way.x), Math.abs(way.y) > 1 && along(way.y)];
  return holdOnly(game, keys.filter(Boolean)).step();
}

/** Walks to an object and uses or fights it, until that has had its effect. */
export function visit(game, goal, isDone) {
  for (const end = game.tick + 5000; !isDone(game.state); advance(game, goal)) {
    assert.equal(game.state.scene, "play");
    assert.ok(game.tick < end, `Stuck at ${game.state.hero.x}, ${game.state.hero.y}`);
  }
  return game.release(...DIRECTIONS);
}
