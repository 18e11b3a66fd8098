const fs = require("node:fs/promises");
const { deflateRawSync } = require("node:zlib");
const tsx = require("tsx/cjs/api");

const FOLDER = "node_modules/galmuri";

/** Writes the module that the engine imports as "#large-font". Its licence goes wherever it is bundled. */
async function buildLargeFont() {
  const { readBdf } = tsx.require("../extension/assets/bdf.ts", __filename);
  const { packFont } = tsx.require("../extension/engine/graphics/text/packed-font.ts", __filename);
  const packed = packFont(readBdf(await fs.readFile(`${FOLDER}/dist/Galmuri9.bdf`)));
  const licence = await fs.readFile(`${FOLDER}/ofl.md`, "utf8");
  await fs.mkdir("dist/fonts", { recursive: true });
  await fs.writeFile(
    "dist/fonts/large-font.js",
    `/*! Galmuri9\n${licence}*/\nmodule.exports = "${deflateRawSync(packed, { level: 9 }).toString("base64")}";\n`,
  );
}

/** For the Worker of an export that has no use for the font. */
const withoutLargeFont = {
  name: "without-large-font",
  setup(build) {
    build.onResolve({ filter: /^#large-font$/ }, ({ path }) => ({ path, namespace: "empty" }));
    build.onLoad({ filter: /./, namespace: "empty" }, () => ({ contents: 'export default "";' }));
  },
};

module.exports = { buildLargeFont, withoutLargeFont };
