import assert from "node:assert/strict";
import path from "node:path";
import { listSources } from "../../../extension/bundler/list-sources";
import { writeProject } from "./project";

describe("listing a game's files", () => {
  const TILES = { tilewidth: 8, tileheight: 8 };
  const FILES = {
    "tsconfig.json": { compilerOptions: { paths: { "@art/*": ["./shared/*"] } } },
    "game.ts": `import "./rules"; import unused from "@art/ヒーロー 1.png"; import "kit"; const slash = 'from "a\\\\"';`,
    "rules.ts": "import level from './maps/level.tmj'; import foe from './foe.png';",
    "foe.png": "not drawn yet",
    "shared/ヒーロー 1.png": "",
    "node_modules/kit/index.js": 'require("./font.png");',
    "node_modules/kit/font.png": "",
    "maps/level.tmj": {
      orientation: "orthogonal",
      ...{ width: 1, height: 1, ...TILES },
      tilesets: [
        { firstgid: 1, source: "missing.tsj" },
        { firstgid: 9, source: "sets/own.tsj" },
      ],
      layers: [
        { name: "damaged", data: "?" },
        { name: "group", layers: [{ name: "sky", image: "sky.png" }] },
        { name: "things", objects: [{ template: "coin.tj" }] },
      ],
    },
    "maps/sky.png": "",
    "maps/coin.tj": { object: {} },
    "maps/sets/own.tsj": { ...TILES, image: "tiles.png" },
    "maps/sets/tiles.png": "",
  };

  for (const [what, slip] of [
    ["through aliases, packages and a damaged map", ""],
    ["past a slip in each source file", "\nconst = ;"],
  ]) {
    it(`finds all of them, and no others, ${what}`, async () => {
      const slips = { "game.ts": FILES["game.ts"] + slip, "rules.ts": FILES["rules.ts"] + slip };
      const folder = writeProject({ ...FILES, ...slips, "screenshot.png": "" });
      const found = await listSources(path.join(folder, "game.ts"));
      const all = Object.keys(FILES).map((name) => path.join(folder, name));
      assert.deepEqual(found.filter((file) => file.startsWith(folder)).sort(), all.sort());
    });
  }
});
