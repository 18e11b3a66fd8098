import assert from "node:assert/strict";
import { build, gameSource, imported } from "../bundler/project";
import { open } from "../support/workshop";

/** A workshop's own node_modules is the project's, so these packages lie deeper. */
const FOLDER = "./vendor/node_modules";

const IDS = {
  [`${FOLDER}/ids/index.js`]: `console.count("ids");
    export let last = 0;
    export const salt = Math.random();
    export const next = () => (last += 1);
    export const counter = () => { let own = 0; return () => [++own, next()]; };
    export function fail() { throw new Error("refused"); }`,
};
const IMPORT_IDS = `import { counter, fail, last, next, salt } from "${FOLDER}/ids";`;

const retouch = (shop) => shop.edit("width: 8", "width: 8 ");

describe("A game's packages", () => {
  const { count } = console;
  let runs;
  beforeEach(() => {
    runs = 0;
    console.count = () => runs++;
  });
  afterEach(() => (console.count = count));

  it("run once for all reloads and again at a restart, and each version finds them as new", async () => {
    const shop = await open(
      `${IMPORT_IDS} const first = [next(), salt, Math.random()];`,
      "update(s) { s.seen = [...first, next(), last]; }",
      IDS,
    );
    const [, salt, random] = shop.run(3).state.seen;
    await retouch(await retouch(shop));
    assert.deepEqual(shop.run(1).state.seen, [1, salt, random, 5, 5]);
    assert.deepEqual([runs, shop.notices], [1, []]);
    assert.deepEqual(shop.send({ type: "restart" }).run(1).state.seen, [1, salt, random, 2, 2]);
    assert.equal(runs, 2);
  });

  it("keep what play has done to them through a save that fails to load", async () => {
    const shop = await open(`${IMPORT_IDS} next();`, "update(s) { s.id = next(); }", IDS);
    await shop.run(3).edit("next();\n", "next(); next(); fail();\n");
    await shop.edit("next(); next(); fail();", "next();");
    assert.deepEqual([shop.run(1).state.id, shop.notices], [5, []]);
  });

  it("run again if what they drew from the seed would differ", async () => {
    const files = { ...IDS, "early.ts": "" };
    const game = [`import "./early"; ${IMPORT_IDS}`, "update(s) { s.salt = salt; }"] as const;
    const shop = await open(...game, files);
    const before = shop.run(1).state.salt;
    await shop.save({ "early.ts": "Math.random();" });
    const anew = await open(...game, { ...files, "early.ts": "Math.random();" });
    assert.equal(shop.run(1).state.salt, anew.run(1).state.salt);
    assert.notEqual(shop.state.salt, before);
  });

  it("keep their state and their closures when one is added or updated, and back through a rewind", async () => {
    const shop = await open(
      IMPORT_IDS,
      "init: () => ({ count: counter() }), update(s) { s.seen = [...s.count(), next()]; }",
      { ...IDS, [`${FOLDER}/other/index.js`]: "exports.other = 1;" },
    );
    await retouch(shop.run(2));
    await shop.edit("import { counter", `import "${FOLDER}/other"; import { counter`);
    assert.deepEqual(shop.run(1).state.seen, [3, 5, 6]);
    await shop.edit("last += 1)", "last += 10)", `${FOLDER}/ids/index.js`);
    assert.deepEqual(shop.run(1).state.seen, [4, 16, 26]);
    assert.deepEqual(shop.rewind(1).run(1).state.seen, [2, 12, 22]);
    assert.deepEqual(shop.notices, []);
  });

  for (const [what, top, seen, expected] of [
    [
      "a getter",
      'Object.defineProperty(Thing.prototype, "n", { configurable: true, get: () => 7 });',
      "new Thing().n",
      7,
    ],
    [
      "a getter for good",
      'Object.defineProperty(Thing.prototype, "n", { get: () => 7 });',
      "new Thing().n",
      7,
    ],
    [
      "a hidden method",
      'Object.defineProperty(rules, "n", { value() {}, writable: true, configurable: true });',
      "Object.keys(rules)",
      [],
    ],
    ["a static for good", 'Object.defineProperty(make, "n", { value: {} });', "make.n", {}],
    ["a freeze", "rules.n = 7; Object.freeze(rules);", "rules.n", 7],
    ["another prototype", "Object.setPrototypeOf(rules, { n: 7 });", "rules.n", 7],
  ] as const) {
    it(`are right after each save when the game gives them ${what}, and when it stops`, async () => {
      const shop = await open(
        `import { make, rules, Thing } from "${FOLDER}/things"; /* here */`,
        `update(s) { s.seen = ${seen}; s.others = [make, rules, Thing].length; }`,
        {
          [`${FOLDER}/things/index.js`]:
            "export const rules = {}; export class Thing {} export function make() {}",
        },
      );
      const plain = shop.run(1).state.seen;
      assert.deepEqual((await shop.edit("/* here */", top)).run(1).state.seen, expected);
      assert.deepEqual((await retouch(await retouch(shop))).run(1).state.seen, expected);
      assert.deepEqual([(await shop.edit(top, "")).run(1).state.seen, shop.notices], [plain, []]);
    });
  }

  for (const [what, text] of [
    ["on globalThis", "globalThis.kept = []; export const next = () => kept.push(0);"],
    [
      "in a generator",
      "const ids = (function* () { for (let n = 1; ; n++) yield n; })(); export const next = () => ids.next().value;",
    ],
  ]) {
    it(`run again at each save if they keep their data ${what}`, async () => {
      const shop = await open(
        `import { next } from "${FOLDER}/hidden"; const first = next();`,
        "update(s) { s.first = first; }",
        { [`${FOLDER}/hidden/index.js`]: text },
      );
      assert.equal((await retouch(await retouch(shop))).run(1).state.first, 1);
      Reflect.deleteProperty(globalThis, "kept");
    });
  }

  it("go back with the game even if they are first required during play", async () => {
    const shop = await open(
      `import { next } from "${FOLDER}/lazy";`,
      `update(s) { s.seen = [next(), require("${FOLDER}/late").next()]; }`,
      {
        [`${FOLDER}/lazy/index.js`]: 'exports.next = () => require("./inner").next();',
        [`${FOLDER}/lazy/inner.js`]: "let n = 0; exports.next = () => ++n;",
        [`${FOLDER}/late/index.js`]: "let n = 0; exports.next = () => ++n;",
      },
    );
    await retouch(shop.run(70).rewind(35).run(5));
    assert.deepEqual([shop.run(30).rewind(65).runTo(80).state.seen, shop.notices], [[80, 80], []]);
  });

  it("run in the order of the game's imports, each once, and only if it reaches them", async () => {
    const value = await imported("./all", {
      "all.ts": `import "./configure";
        import { doubled } from "plugin";
        import { mine } from "./mine";
        import { same } from "borrower";
        import { safe } from "partly";
        import live, { raise } from "live";
        raise();
        export default [doubled, mine === same, safe, live];`,
      "configure.ts": 'import { rules } from "core"; rules.scale = 32;',
      "mine.ts": "export const mine = {};",
      "node_modules/core/index.js": "export const rules = { scale: 1 };",
      "node_modules/plugin/index.js":
        'import { rules } from "core"; export const doubled = 2 * rules.scale;',
      "node_modules/borrower/index.js": 'export { mine as same } from "../../mine";',
      "node_modules/partly/package.json": { sideEffects: false },
      "node_modules/partly/index.js": 'export * from "./safe"; export * from "./page";',
      "node_modules/partly/safe.js": "export const safe = 1;",
      "node_modules/partly/page.js": "export const { body } = document;",
      "node_modules/live/index.js":
        "let n = 0; export { n as default }; export const raise = () => n++;",
    });
    assert.deepEqual(value, [64, true, 1, 1]);
    const guarded = await imported("./guarded", {
      "guarded.ts":
        'import { one } from "one"; if (typeof document !== "undefined") require("page"); export default one;',
      "node_modules/one/index.js": "export const one = 1;",
      "node_modules/page/index.js": "document.title = 1;",
    });
    assert.equal(guarded, 1);
  });

  it("travel once, apart from the script", async () => {
    const shop = await open(IMPORT_IDS, "update: next", IDS);
    const { code, assets } = shop.supervisor.bundle;
    assert.deepEqual([code.includes("refused"), Object.keys(assets).length], [false, 1]);
    assert.deepEqual((await retouch(shop)).supervisor.bundle.assets, assets);
  });

  it("show an error of theirs where the game called them", async () => {
    const { message, places } = (await open(IMPORT_IDS, "update() { fail(); }", IDS)).run(1).fault;
    assert.equal(message, "Error: refused");
    assert.match(`${places[0].file}:${places[0].line}`, /game\.ts:3$/);
  });

  it("are imported as in one bundle, whatever their format", async () => {
    const value = await imported("./all", {
      "setup.ts": "globalThis.setUp = true;",
      "all.ts": `import "./setup";
        import early, * as modern from "modern";
        import { shared } from "modern/inner.js";
        import classic, { field } from "classic";
        import marked from "marked";
        import { field as passed } from "mixed";
        import data from "classic/data.json";
        export default [early, Object.keys(modern), modern.shared === shared, classic(), field, marked, passed, data];`,
      "node_modules/modern/package.json": { type: "module" },
      "node_modules/modern/index.js":
        'export * from "./inner.js"; export default globalThis.setUp && delete globalThis.setUp;',
      "node_modules/modern/inner.js": "export const shared = {};",
      "node_modules/classic/index.js": "module.exports = () => 1; module.exports.field = 2;",
      "node_modules/classic/data.json": [4],
      "node_modules/marked/index.js": "exports.__esModule = true; exports.default = 3;",
      "node_modules/mixed/index.js": 'export * from "classic";',
    });
    assert.deepEqual(value, [true, ["default", "shared"], true, 1, 2, 3, 2, [4]]);
  });

  it("make a misspelt import and an import of Node build errors", async () => {
    const errorOf = async (text) => {
      const top = 'import { nxet } from "ids"; nxet();';
      const files = { "game.ts": gameSource({ top }), "node_modules/ids/index.js": text };
      return (await build(files)).errors[0];
    };
    assert.match((await errorOf("export const next = 1;")).message, /No matching export .* "nxet"/);
    const { message, places } = await errorOf('import "node:fs";');
    assert.match(message, /cannot import "node:fs"/);
    assert.match(places[0].file, /ids.index\.js$/);
  });
});
