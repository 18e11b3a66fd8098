const fs = require("node:fs/promises");
const path = require("node:path");
const esbuild = require("esbuild");
const tsx = require("tsx/cjs/api");

/** In the order of Play Game's list. The other folders of games/ are templates only. */
const BUILT_IN = ["blocks", "tanks", "paddles", "square", "input-lab"];

/** Prebuilds the built-in games, lists them in a catalogue, and copies all games as templates. */
async function buildGames() {
  await esbuild.build({
    entryPoints: Object.fromEntries(BUILT_IN.map((id) => [id, `games/${id}/game.ts`])),
    outdir: "dist/games",
    bundle: true,
    format: "cjs",
    target: "es2022",
    keepNames: true,
    // `**` differs between engines, and a game's Math.pow does not.
    supported: { "exponent-operator": false },
    external: ["framepull"],
    logLevel: "warning",
  });
  const engine = require(path.resolve("dist/engine.js"));
  const { scriptNeedsFont } = tsx.require("../extension/bundler/needs-font.ts", __filename);
  const catalogue = [];
  for (const id of BUILT_IN) {
    const module = {};
    const code = await fs.readFile(`dist/games/${id}.js`, "utf8");
    new Function("module", "require", code)(module, () => engine);
    const {
      title,
      description,
      controls,
      players = 1,
      netcode = "frames",
    } = module.exports.default;
    catalogue.push({
      id,
      title,
      description,
      controls,
      players,
      netcode,
      needsFont: scriptNeedsFont(code),
    });
  }
  await fs.writeFile("dist/games/catalogue.json", JSON.stringify(catalogue));

  await fs.cp("build/released-games", "dist/games/released", { recursive: true });
  await fs.rm("dist/templates", { recursive: true, force: true });
  await fs.cp("games", "dist/templates", { recursive: true });
}

module.exports = { buildGames };
