// The games of the `scale` benchmark. Each is a folder's files by name, and its entry is game.ts.

const range = (length) => Array.from({ length }, (_, index) => index);

/** 2,000 fish steer to the nearest of four crumbs. Every step of that makes a vector, and each fish keeps a callback. */
const shoal = (vector, steer) => ({
  "game.ts": `import { defineGame } from "framepull";
class Vector {
  ${vector}
  plus(other: Vector) { return new Vector(this.x + other.x, this.y + other.y); }
  minus(other: Vector) { return new Vector(this.x - other.x, this.y - other.y); }
  times(factor: number) { return new Vector(this.x * factor, this.y * factor); }
  get size() { return Math.sqrt(this.x * this.x + this.y * this.y); }
  resized(size: number) { return this.times(size / (this.size || 1)); }
}
class Fish {
  velocity = new Vector(0, 0);
  meals = 0;
  constructor(public place: Vector, public onMeal: (fish: Fish) => void) {}
  swim(crumbs: Vector[]) {
    ${steer}
    this.place = this.place.plus(this.velocity);
    if (crumbs.some((crumb) => crumb.minus(this.place).size < 4)) this.onMeal(this);
  }
}
export default defineGame({
  init() {
    const pond = { eaten: 0, crumbs: [40, 100, 160, 220].map((x) => new Vector(x, (x * 7) % 256)), shoal: [] };
    for (let n = 0; n < 2000; n++)
      pond.shoal.push(new Fish(new Vector((n * 37) % 256, (n * 91) % 251), (fish) => { fish.meals++; pond.eaten++; }));
    return pond;
  },
  update: ({ shoal, crumbs }) => shoal.forEach((fish) => fish.swim(crumbs)),
  draw({ shoal }, screen) {
    for (const { place } of shoal) screen.setPixel(place.x, place.y, 0xffffff);
  },
});`,
});

export const TICK_GAMES = {
  "#private vectors": shoal(
    `#x: number;
  #y: number;
  constructor(x: number, y: number) { this.#x = x; this.#y = y; }
  get x() { return this.#x; }
  get y() { return this.#y; }`,
    `const nearest = crumbs.reduce((a, b) => (a.minus(this.place).size < b.minus(this.place).size ? a : b));
    const wanted = this.velocity.plus(nearest.minus(this.place).resized(0.2));
    this.velocity = wanted.size > 3 ? wanted.resized(3) : wanted;`,
  ),
  "local arrow functions": shoal(
    "constructor(public x: number, public y: number) {}",
    `const wayTo = (crumb: Vector) => crumb.minus(this.place);
    const capped = (wanted: Vector) => (wanted.size > 3 ? wanted.resized(3) : wanted);
    const nearest = crumbs.reduce((a, b) => (wayTo(a).size < wayTo(b).size ? a : b));
    this.velocity = capped(this.velocity.plus(wayTo(nearest).resized(0.2)));`,
  ),
};

/** `top` declares a list called `things`, which the game reads from. Each `colour` gives another version of the code. */
export const readerOf = (top, colour = 0) => `import { defineGame } from "framepull";
${top}
export default defineGame({
  init: () => ({ sum: 0 }),
  update: (state, { tick }) => void (state.sum += things[tick % things.length].x),
  draw: (state, screen) => screen.clear(${colour}),
});`;

const thing = (id) => ({ id, name: `crate ${id}`, x: (id * 16) % 4096, y: id >> 4 });

function largeJson() {
  const items = [];
  for (let bytes = 0; bytes < 16 * 1024 * 1024; bytes += items.at(-1).length + 1) {
    const id = items.length;
    const more = { weight: id / 8, tags: ["wood", "loot"], drop: { coins: id % 50, chance: 0.25 } };
    items.push(JSON.stringify({ ...thing(id), ...more }));
  }
  return `[${items}]`;
}

function largeMap() {
  const rest = { type: "crate", width: 16, height: 16, rotation: 0, visible: true };
  const objects = range(100_000).map((n) => ({ ...thing(n + 1), ...rest }));
  const layer = { id: 1, name: "things", type: "objectgroup", visible: true, opacity: 1, objects };
  const size = { width: 256, height: 400, tilewidth: 16, tileheight: 16 };
  return { type: "map", orientation: "orthogonal", ...size, tilesets: [], layers: [layer] };
}

/** Each gives the `top` of its game, the other files, and how many saves to make. A save of the larger two takes up to half a second. */
export const DATA_GAMES = {
  "a table of 20,000 objects": () => ({
    top: "const things = Array.from({ length: 20_000 }, (_, id) => ({ id, x: id % 256, y: id >> 8, isSolid: id % 3 === 0 }));",
    saves: 200,
  }),
  "a 16 MB JSON": () => ({
    top: 'import things from "./things.json";',
    files: { "things.json": largeJson() },
    saves: 20,
  }),
  "a map of 100,000 objects": () => ({
    top: 'import level from "./level.tmj";\nconst things = level.layers[0].objects;',
    files: { "level.tmj": largeMap() },
    saves: 20,
  }),
};

/** The names of its files and variables end in digits, as do those that esbuild gives to variables of the same name. */
export function manyFiles(count) {
  const room = (n) => `const size = ${n};
const door1 = { x: ${n % 256}, isOpen: false };
export const room${n} = { x: size, enter: () => (door1.isOpen = true) };`;
  const imports = range(count).map((n) => `import { room${n} } from "./room${n}";`);
  const top = `${imports.join("\n")}\nconst things = [${range(count).map((n) => `room${n}`)}];`;
  return {
    ...Object.fromEntries(range(count).map((n) => [`room${n}.ts`, room(n)])),
    "game.ts": readerOf(top),
  };
}
