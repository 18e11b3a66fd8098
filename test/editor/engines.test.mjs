import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";
import { node, ROOT } from "../setup/shell.mjs";
import { ensureChromium, ensureFirefox, ensureJavaScriptCore } from "../setup/system-packages.mjs";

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

/** It reports the title of the exported page, once the game has set that. */
const WATCHER = `<iframe src="game.html"></iframe><script>
const timer = setInterval(() => {
  const { title } = frames[0].document;
  if (title.startsWith("bits")) fetch("report", { method: "POST", body: title }), clearInterval(timer);
}, 20);
</script>`;

describe("Math gives the bits that it gives in Node", function () {
  this.timeout(300_000);
  let folder, expected, html, server, url;
  const file = (name) => path.join(folder, name);
  const reported = async () => (await once(server, "report"))[0];

  before(async () => {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-"));
    fs.writeFileSync(file("game.ts"), GAME);
    const framepull = (...args) =>
      execFileSync(process.execPath, [path.join(ROOT, "dist/cli.js"), ...args], {
        cwd: folder,
        stdio: "pipe",
      });
    node(["esbuild.js"], { quiet: true });
    expected = JSON.parse(framepull("run", "game.ts", "--ticks", "1")).caption;
    framepull("export", "game.ts", "--out", "game.html");
    html = fs.readFileSync(file("game.html"), "utf8");
    server = http.createServer(async (request, response) => {
      if (request.url === "/report") server.emit("report", await text(request));
      response
        .setHeader("content-type", "text/html")
        .end(request.url === "/game.html" ? html : WATCHER);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    url = `http://127.0.0.1:${server.address().port}/`;
  });

  after(() => {
    server.close().closeAllConnections();
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });

  it("in Chromium, in an exported page", async () => {
    const browser = await chromium.launch({ executablePath: ensureChromium() });
    try {
      const [caption] = await Promise.all([reported(), (await browser.newPage()).goto(url)]);
      assert.equal(caption, expected);
    } finally {
      await browser.close();
    }
  });

  it("in Firefox, in an exported page", async () => {
    fs.mkdirSync(file("profile"));
    // With no names to look up, it reaches no host but the test's own.
    fs.writeFileSync(file("profile/user.js"), 'user_pref("network.dns.disabled", true);');
    const args = ["--headless", "--no-remote", "--profile", file("profile"), url];
    const firefox = spawn(ensureFirefox(), args, {
      stdio: "ignore",
      env: { ...process.env, HOME: folder },
    });
    const ended = once(firefox, "exit");
    try {
      assert.equal(await Promise.race([reported(), ended]), expected);
    } finally {
      firefox.kill();
      await ended;
    }
  });

  it("in JavaScriptCore, with the exported page's script", () => {
    const { code } = JSON.parse(/<script id="data"[^>]*>(.*?)<\/script>/s.exec(html)[1]);
    const contents = `import { Driver } from "./extension/simulation/driver";
      import { evaluateGame } from "./extension/simulation/evaluate";
      const code = ${JSON.stringify(code)};
      const body = new Function("module", "exports", "require", code);
      print(new Driver((origin) => evaluateGame(body, { code }, origin), {}).caption);`;
    // The shell is a bare engine. These two come with a browser, and only views use them.
    const banner = { js: "var TextEncoder = class {}, TextDecoder = class {};" };
    buildSync({
      banner,
      stdin: { contents, resolveDir: ROOT },
      bundle: true,
      outfile: file("jsc.js"),
    });
    assert.equal(`${execFileSync(ensureJavaScriptCore(), [file("jsc.js")])}`.trim(), expected);
  });
});
