import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { ROOT } from "../setup/shell.mjs";
import { ensureJavaScriptCore } from "../setup/system-packages.mjs";
import { Firefox } from "./pages/firefox.mjs";
import { Site } from "./pages/site.mjs";
import { becomes } from "./support/wait.mjs";

const NAMES =
  "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp expm1 log log2 log10 log1p pow cbrt hypot sqrt".split(
    " ",
  );

/** It hashes the bits of each function's results on 5,000 inputs, and shows that as its caption. */
const GAME = `import { angleTo, defineGame, distance } from "framepull";
const { sin } = Math;
const FUNCTIONS = [
  ...${JSON.stringify(NAMES)}.map((name) => Math[name]),
  sin,
  (x, y) => Math.abs(x) ** y,
  (x, y) => angleTo({ x, y }, { x: 0, y: 1 }) + distance({ x, y }, { x: 0, y: 1 }),
];
export default defineGame({
  init({ window }) {
    const [number, hashes] = [new Float64Array(1), FUNCTIONS.map(() => 0)];
    const words = new Int32Array(number.buffer);
    for (let n = 1; n <= 5000; n++) {
      const [x, y] = [0.61803, 0.41421].map((step) => ((n * step) % 2 - 1) * (n % 3 ? 40 : 1));
      FUNCTIONS.forEach((f, at) => {
        number[0] = f(x, y) || 0;
        hashes[at] = Math.imul(hashes[at] ^ words[0], 16777619) + words[1] | 0;
      });
    }
    const caption = "bits " + hashes.map((hash) => (hash >>> 8).toString(36)).join(" ");
    window.setCaption(caption);
    return { caption };
  },
  update() {},
  draw() {},
});`;

describe("Math gives the bits that it gives in Node", function () {
  this.timeout(300_000);
  const site = new Site();
  const file = (name) => site.file(name);
  let expected, html;

  before(() => {
    html = fs.readFileSync(file(site.exportSource("game", GAME)), "utf8");
    const args = [path.join(ROOT, "dist/cli.js"), "run", file("game.ts"), "--ticks", "1"];
    expected = JSON.parse(execFileSync(process.execPath, args)).caption;
  });

  it("in Chromium, in an exported page", async () => {
    const { page } = await site.open("game.html");
    await becomes(() => page.title(), expected);
  });

  it("in Firefox, in an exported page", async () => {
    const firefox = await Firefox.start(file("profile"));
    try {
      await firefox.goto(pathToFileURL(file("game.html")).href);
      await becomes(() => firefox.evaluate(() => document.title), expected);
    } finally {
      await firefox.close();
    }
  });

  it("in JavaScriptCore, with the exported page's script", () => {
    const { code } = JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/s.exec(html)[1]);
    const contents = `import { Driver } from "./extension/simulation/driver";
      import { evaluateGame } from "./extension/simulation/evaluate";
      const code = ${JSON.stringify(code)};
      const body = new Function("module", "exports", "require", code);
      print(new Driver((origin) => evaluateGame({ game: () => body }, { code }, origin), {}).caption);`;
    // The shell is a bare engine. These two come with a browser, and only views use them.
    const banner = { js: "var TextEncoder = class {}, TextDecoder = class {};" };
    buildSync({
      banner,
      stdin: { contents, resolveDir: ROOT },
      bundle: true,
      outfile: file("jsc.js"),
    });
    assert.equal(
      `${execFileSync(ensureJavaScriptCore(), ["jsc.js"], { cwd: site.home })}`.trim(),
      expected,
    );
  });
});
