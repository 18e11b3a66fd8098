import path from "node:path";
import { chromium } from "playwright-core";
import { ensureChromium } from "../../setup/system-packages.mjs";
import { until, WAIT_MS } from "../support/wait.mjs";
import { publicAddress } from "./addresses.mjs";
import { DevToolsPipe } from "./devtools-pipe.mjs";
import { end } from "./namespace.mjs";

/** Playwright's own flags are left out, since they keep a hidden tab from being throttled. */
const FLAGS = [
  ...["--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage", "--mute-audio"],
  ...["--no-first-run", "--disable-background-networking", "--disable-component-update"],
  ...["--disable-extensions", "--disable-component-extensions-with-background-pages"],
  ...["--disable-breakpad", "--disable-sync", "--disable-field-trial-config"],
  ...["--password-store=basic", "--no-startup-window", "--remote-debugging-pipe"],
  `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${publicAddress("*")}, EXCLUDE *.local`,
];

/** A Chromium in a namespace, driven by Playwright. */
export class Chromium {
  /** Playwright's `Browser`. */
  browser;
  #process;
  #pipe;

  /** `profile` is a new folder. With `core`, the browser runs only on the core of that number. */
  static async start(
    namespace,
    profile,
    { executablePath = ensureChromium(), args = [], core } = {},
  ) {
    const started = new Chromium();
    const pin = core === undefined ? [] : ["taskset", "--cpu-list", `${core}`];
    const [program, ...first] = [...pin, executablePath];
    started.#process = namespace.spawn(
      program,
      [...first, ...FLAGS, `--user-data-dir=${profile}`, ...args],
      {
        stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
        env: { ...process.env, TMPDIR: path.dirname(profile) },
      },
    );
    started.#pipe = new DevToolsPipe(started.#process);
    started.browser = await chromium.connectOverCDP(started.#pipe, { isLocal: true });
    return started;
  }

  /** A page with a window and storage of its own. It takes the options of Playwright's `newContext`. */
  async newPage(options) {
    const page = await this.browser.newPage(options);
    page.setDefaultTimeout(WAIT_MS);
    return page;
  }

  /** Minimises the page's window: it gets no animation frames, and its timers are throttled. */
  hide(page) {
    return this.#setHidden(page, true);
  }

  show(page) {
    return this.#setHidden(page, false);
  }

  freeze() {
    this.#process.kill("SIGSTOP");
  }

  thaw() {
    this.#process.kill("SIGCONT");
  }

  /** Its pages get no chance to say goodbye. */
  kill() {
    return end(this.#process);
  }

  async #setHidden(page, isHidden) {
    const session = await page.context().newCDPSession(page);
    const { targetInfo } = await session.send("Target.getTargetInfo");
    const { windowId } = await session.send("Browser.getWindowForTarget");
    const bounds = { windowState: isHidden ? "minimized" : "normal" };
    this.#pipe.emulateFocus(targetInfo.targetId, !isHidden);
    await session.send("Browser.setWindowBounds", { windowId, bounds });
    await session.detach();
    await until(async () => (await page.evaluate(() => document.hidden)) === isHidden);
  }
}
