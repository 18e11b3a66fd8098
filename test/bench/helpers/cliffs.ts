// Jobs that a plain version does slowly. Each gives the engine's way and the plain way to do the same.
import { random, TileMap } from "../../../extension/engine";
import { plainMove } from "../../unit/support/plain-move";
import { plainPath } from "../../unit/support/plain-path";
import { plainSaved } from "../../unit/support/plain-saved";
import { bodiesIn, entities, savedData, scatteredMap } from "./inputs";

/** A search from one corner to the other, of a map with the outline of a room. A gate elsewhere changes before each search. */
const noWay =
  (side, [left, top, right, bottom], options?) =>
  () => {
    const map = new TileMap(side, side);
    for (let x = left; x <= right; x++) for (const y of [top, bottom]) map.set(x, y, 1);
    for (let y = top; y <= bottom; y++) for (const x of [left, right]) map.set(x, y, 1);
    const [from, to] = [map.cell(1, 1), map.cell(side - 7, side - 7)];
    const changed = () => (map.set(3, 3, 1 - map.get(3, 3)), map);
    return [
      () => changed().findPath(from, to, options),
      () => plainPath(changed(), from, to, options),
    ];
  };

const paths = (side) => {
  const goalRoom = [side - 10, side - 10, side - 4, side - 4];
  const name = `findPath on ${side}×${side}`;
  return {
    [`${name}, to a sealed room`]: noWay(side, goalRoom),
    [`${name}, from a sealed room`]: noWay(side, [0, 0, side / 8, side / 8]),
    [`${name}, to the other half`]: noWay(side, [-1, -1, side / 2, side]),
    [`${name}, nearest to a sealed room`]: noWay(side, goalRoom, { nearest: true }),
  };
};

const saving = (value) => {
  const saved = savedData();
  const changed = () => (value.turn++, value);
  return [() => saved.set("run", changed()), () => new TextEncoder().encode(plainSaved(changed()))];
};

export const CLIFFS = {
  ...paths(256),
  ...paths(1024),
  "2,000 moves among 200 obstacles that move"() {
    const map = scatteredMap(256, 0.05);
    const [bodies, obstacles] = [2000, 200].map((count) => bodiesIn(map.width, count));
    const all = (move) => () =>
      bodies.forEach((body, at) => {
        obstacles[at % 200].x += random.range(-1, 1);
        move(body, random.range(-2, 2), random.range(-2, 2), { obstacles });
      });
    return [
      all((body, dx, dy, options) => map.move(body, dx, dy, options)),
      all((body, dx, dy, options) => plainMove(map, body, dx, dy, options)),
    ];
  },
  "saved.set of 10,000 entities": () => saving({ turn: 0, all: entities(10_000) }),
  "saved.set of 10,000 entities at fractional places": () =>
    saving({ turn: 0, all: entities(10_000, random.range) }),
};
