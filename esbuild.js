// Builds everything into dist, unless dist was built from these very sources.
const fs = require("node:fs/promises");
const path = require("node:path");
const { stampOf, unlessUpToDate } = require("./build/up-to-date");

process.chdir(__dirname);

const SOURCES = ["extension", "webview", "games", "build"];
const SETTINGS = ["esbuild.js", "package.json", "package-lock.json", "tsconfig.json"];
const EDITORS = ["sprite", "map", "sound", "song"];

const common = { bundle: true, metafile: true, logLevel: "warning", charset: "utf8" };
const forNode = {
  ...common,
  platform: "node",
  target: "node20",
  outdir: "dist",
  // The last two are speed-ups that ws does without.
  external: ["vscode", "esbuild", "bufferutil", "utf-8-validate"],
  alias: {
    // Its main file loads its parts in a way that cannot be bundled.
    "jsonc-parser": "jsonc-parser/lib/esm/main.js",
    // Under Node, fontkit's Unicode tables would be read from a file beside their package.
    "#binary-trie": "./node_modules/unicode-properties/binaryTrie.browser.js",
  },
  // Turns import() into a require() that runs when it is reached.
  supported: { "dynamic-import": false },
  sourcemap: "linked",
};

const forPages = {
  ...common,
  outdir: "dist/webview",
  target: "es2022",
  minify: true,
  // An exported page deflates its Worker, and has the licences of that beside it, where they can be read.
  legalComments: "external",
  loader: { ".svg": "text" },
};

/** The driver and the test's own game must share one engine, or a Sprite would not be a Sprite. */
const sharedEngine = {
  name: "shared-engine",
  setup(build) {
    build.onResolve({ filter: /(engine|index)$/ }, (args) => {
      const target = path.resolve(args.resolveDir, args.path).replace(/[\\/]index$/, "");
      const isEngine = target === path.resolve("extension/engine");
      return isEngine ? { path: "./engine.js", external: true } : undefined;
    });
  },
};

/** A bundle whose entry is gone would else stay, and tests would pass on it. */
async function removeOldBundles(results) {
  const written = new Set(results.flatMap(({ metafile }) => Object.keys(metafile.outputs)));
  for (const folder of ["dist", "dist/webview"]) {
    for (const name of await fs.readdir(folder)) {
      const file = `${folder}/${name}`;
      if (/\.(js|css|map)$/.test(name) && !written.has(file)) await fs.rm(file);
    }
  }
}

async function build() {
  // These take a while to load, and most runs find nothing to build.
  const esbuild = require("esbuild");
  const { buildGames } = require("./build/games");
  const { buildLargeFont, withoutLargeFont } = require("./build/large-font");
  const { writeNotices } = require("./build/notices");
  const { buildSchemas } = require("./build/schemas");
  const { buildTypes } = require("./build/types");

  await buildLargeFont();
  const results = await Promise.all([
    esbuild.build({
      ...forNode,
      entryPoints: {
        extension: "extension/vscode/extension.ts",
        "game-process": "extension/processes/game/main.ts",
        watchdog: "extension/processes/game/watchdog.ts",
        lifeline: "extension/processes/lifeline-thread.ts",
        builder: "extension/processes/builder.ts",
        capture: "extension/processes/capture.ts",
        formats: "extension/processes/formats.ts",
        relay: "extension/processes/relay.ts",
        engine: "extension/engine/index.ts",
      },
    }),
    esbuild.build({
      ...forNode,
      entryPoints: { cli: "extension/cli/main.ts" },
      banner: { js: "#!/usr/bin/env node" },
    }),
    esbuild.build({
      ...forNode,
      entryPoints: { driver: "extension/cli/driver.ts" },
      plugins: [sharedEngine],
    }),
    esbuild.build({
      ...forPages,
      entryPoints: {
        panel: "webview/panel.ts",
        "match-panel": "webview/match/match-panel.ts",
        guest: "webview/browser/guest.ts",
        solo: "webview/browser/solo.ts",
        "export-start": "webview/export/start.ts",
        export: "webview/export/export.ts",
        "worker-with-font": "webview/workers/export.ts",
        "export-online": "webview/online/main.ts",
        "worker-online": "webview/workers/online.ts",
        online: "webview/online/online.css",
        sandbox: "webview/workers/sandbox.ts",
        presenter: "webview/presenter.css",
        "panel-styles": "webview/panel.css",
        editors: "webview/editors/editors.css",
      },
    }),
    esbuild.build({
      ...forPages,
      entryPoints: {
        worker: "webview/workers/export.ts",
        ...Object.fromEntries(
          EDITORS.map((kind) => [`${kind}-editor`, `webview/editors/${kind}/main.ts`]),
        ),
      },
      plugins: [withoutLargeFont],
    }),
  ]);
  await Promise.all([
    buildGames(),
    writeNotices(results),
    buildTypes(),
    buildSchemas(),
    removeOldBundles(results),
  ]);
}

unlessUpToDate("dist/stamp", stampOf([...SOURCES, ...SETTINGS]), build).catch((error) => {
  // esbuild has printed its own errors.
  if (!error.errors) console.error(error);
  process.exitCode = 1;
});
