const { createHash } = require("node:crypto");
const fs = require("node:fs/promises");
const path = require("node:path");
const { gunzipSync } = require("node:zlib");
const esbuild = require("esbuild");
const tsx = require("tsx/cjs/api");

/** In the order of Play Game's list. The other folders of games/ are templates only. */
const BUILT_IN = ["blocks", "tanks", "paddles", "square", "input-lab"];
const ARCHIVE = "build/released-games";

/** The Finder leaves a .DS_Store in each folder that it has shown. */
const isOurs = (file) => path.basename(file) !== ".DS_Store";
const list = async (folder) => (await fs.readdir(folder)).filter(isOurs);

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
      actions = {},
      players = 1,
      netcode = "frames",
    } = module.exports.default;
    catalogue.push({
      id,
      title,
      description,
      controls,
      actions,
      players,
      netcode,
      needsFont: scriptNeedsFont(code),
    });
  }
  await fs.writeFile("dist/games/catalogue.json", JSON.stringify(catalogue));

  await copyReleasedBuilds();
  await fs.rm("dist/templates", { recursive: true, force: true });
  await fs.cp("games", "dist/templates", { recursive: true, filter: isOurs });
}

/** Names each archived build by its hash, which is how a replay asks for it. */
async function copyReleasedBuilds() {
  await fs.rm("dist/games/released", { recursive: true, force: true });
  await fs.mkdir("dist/games/released");
  for (const version of await list(ARCHIVE)) {
    for (const name of await list(`${ARCHIVE}/${version}`)) {
      const packed = await fs.readFile(`${ARCHIVE}/${version}/${name}`);
      const hash = createHash("sha256").update(gunzipSync(packed)).digest("hex").slice(0, 16);
      await fs.writeFile(`dist/games/released/${name.replace(".js", `-${hash}.js`)}`, packed);
    }
  }
}

module.exports = { buildGames };
