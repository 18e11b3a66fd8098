import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { ROOT } from "../../setup/shell.mjs";
import { ensureChromium } from "../../setup/system-packages.mjs";
import { Panel } from "../support/panel.mjs";
import { WAIT_MS } from "../support/wait.mjs";

/** A folder of games and their exported pages, and a browser to open them in. Make it in a `describe`. */
export class Site {
  #browser;
  #servers = [];
  #surprises = [];

  constructor() {
    const tidy = async (test) => {
      if (test.state === "failed") await this.shoot(test.fullTitle());
      for (const context of this.#browser.contexts()) await context.close();
      assert.deepEqual(this.#surprises.splice(0), [], "A page made a request, or had an error");
    };
    before(async () => {
      this.home = fs.mkdtempSync(path.join(os.tmpdir(), "private-home ゲーム "));
      this.#browser = await chromium.launch({
        executablePath: ensureChromium(),
        args: [
          "--disable-gpu",
          "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
        ],
      });
    });
    afterEach(function () {
      return tidy(this.currentTest);
    });
    after(async () => {
      for (const server of this.#servers) server.close().closeAllConnections();
      await this.#browser?.close();
      fs.rmSync(this.home, { recursive: true, maxRetries: 5 });
    });
  }

  file(name) {
    return path.join(this.home, name);
  }

  write(name, content) {
    fs.mkdirSync(path.dirname(this.file(name)), { recursive: true });
    fs.writeFileSync(this.file(name), content);
    return name;
  }

  /** Returns `out`. */
  export(game, out, ...options) {
    const args = [path.join(ROOT, "dist/cli.js"), "export", game, "--out", out, ...options];
    execFileSync(process.execPath, args, { cwd: this.home, stdio: "pipe" });
    return out;
  }

  /** Exports a game from its source, and returns the page's name. */
  exportSource(name, source, ...options) {
    return this.export(this.write(`${name}.ts`, source), `${name}.html`, ...options);
  }

  /** Serves the folder on a port of its own, and returns that. */
  async serve() {
    const server = http.createServer(({ url }, response) => {
      const file = this.file(path.basename(url));
      if (!file.endsWith(".html")) return response.writeHead(204).end();
      response.setHeader("content-type", "text/html").end(fs.readFileSync(file));
    });
    this.#servers.push(server);
    await once(server.listen(0, "127.0.0.1"), "listening");
    return server.address().port;
  }

  /** A page that may reach only the URLs that begin with one of `allowed`. */
  async newPage(allowed, options) {
    const page = await (await this.#browser.newContext(options)).newPage();
    page.setDefaultTimeout(WAIT_MS);
    page.on("request", (request) => {
      const isOwn = [...allowed, "blob:", "data:"].some((own) => request.url().startsWith(own));
      if (!isOwn) this.#surprises.push(request.url());
    });
    page.on("pageerror", (error) => this.#surprises.push(error));
    page.on("console", (line) => line.type() === "error" && this.#surprises.push(line.text()));
    return page;
  }

  /** Opens an exported page offline. `prepare` runs in it before its own script. */
  async open(name, { prepare, ...options } = {}) {
    const page = await this.newPage([pathToFileURL(this.home).href], { offline: true, ...options });
    if (prepare) await page.addInitScript(prepare);
    await page.goto(pathToFileURL(this.file(name)).href);
    const panel = Object.assign(new Panel(page.mainFrame()), { page });
    await panel.reaches("running");
    return panel;
  }

  /** Leaves a screenshot of the newest page in test-results. */
  async shoot(title) {
    const name = `${title.replace(/\W+/g, "-").slice(0, 120)}.png`;
    const page = this.#browser.contexts().at(-1)?.pages()[0];
    await page?.screenshot({ path: path.join(ROOT, "test-results", name) });
  }
}
