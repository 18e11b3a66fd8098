import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { ROOT } from "../../setup/shell.mjs";
import { eventually } from "../support/wait.mjs";
import { Internet } from "./internet.mjs";
import { countsIn } from "./tally.mjs";
import { Visitor } from "./visitor.mjs";

/** Exported games on a little internet, and the people who play them. Make it in a `describe`. */
export class Town {
  net;
  #visitors = [];
  #errors = [];

  /** `games` has the source of each page, by its name. */
  constructor(games) {
    const tidy = async (test) => {
      if (test.state === "failed") await this.shoot(test.fullTitle());
      this.#visitors = [];
      await this.net.closeHomes();
      for (const relay of this.net.relays) await relay.start();
      assert.deepEqual(this.#errors.splice(0), [], "A page had an error");
    };
    before(async () => {
      this.folder = fs.mkdtempSync(path.join(os.tmpdir(), "online "));
      for (const [name, source] of Object.entries(games)) await this.#export(name, source);
      this.net = await Internet.start(this.folder);
    });
    afterEach(function () {
      return tidy(this.currentTest);
    });
    after(async () => {
      await this.net?.close();
      fs.rmSync(this.folder, { recursive: true, maxRetries: 5 });
    });
  }

  /** A Chromium in a new home, which is its `home`. */
  async browser(nat) {
    const home = await this.net.addHome(nat);
    return Object.assign(await home.chromium(), { home });
  }

  /** With `framed`, the page is in the frame of another site, as on itch.io. `hash` follows its address. */
  async visit(browser, game, name, { framed, hash = "", ...options } = {}) {
    const url = this.net.web[framed ? "framedUrl" : "url"](`${game}.html`) + hash;
    const viewport = { width: 520, height: 400 };
    const visitor = await Visitor.open(browser, url, name, {
      viewport,
      errors: this.#errors,
      ...options,
    });
    this.#visitors.push(visitor);
    return visitor;
  }

  /** A match of these people, each in a home of their own unless `browser` is given. The first one hosts. */
  async match(game, names, browser) {
    const people = [];
    let code;
    for (const name of names) {
      const visitor = await this.visit(browser ?? (await this.browser()), game, name);
      if (code) await visitor.join(code);
      else code = await visitor.host();
      people.push(visitor);
    }
    await agree(people, Object.fromEntries(names.map((name) => [name, 0])));
    return Object.assign(people, { code });
  }

  /** Leaves a screenshot of each page that is still there in test-results. */
  async shoot(title) {
    for (const { page, name } of this.#visitors) {
      const file = `${`${title} ${name}`.replace(/\W+/g, "-").slice(-120)}.png`;
      await page
        .screenshot({ path: path.join(ROOT, "test-results", file), timeout: 3000 })
        .catch(() => {});
    }
  }

  async #export(name, source) {
    fs.writeFileSync(path.join(this.folder, `${name}.ts`), source);
    const args = [path.join(ROOT, "dist/cli.js"), "export", `${name}.ts`, "--out", `${name}.html`];
    await promisify(execFile)(process.execPath, args, { cwd: this.folder });
  }
}

/** Waits until all these pages show one caption of a `tally` game, with these counts if they are given. Returns the counts. */
export function agree(people, counts) {
  return eventually(async () => {
    const captions = await Promise.all(people.map((each) => each.caption()));
    assert.equal(new Set(captions).size, 1, `The pages disagree: ${captions.join(" | ")}`);
    if (counts) assert.deepEqual(countsIn(captions[0]), counts);
    return countsIn(captions[0]);
  });
}
