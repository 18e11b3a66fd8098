import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";
import { CodeServer } from "../../setup/code-server.mjs";
import { ensureCodeServer } from "../../setup/install-code-server.mjs";
import { node, which } from "../../setup/shell.mjs";
import { ensureEditorBrowser } from "../../setup/system-packages.mjs";
import { findProcesses } from "./processes.mjs";
import { becomes, WAIT_MS } from "./wait.mjs";
import { EditorWindow } from "./window.mjs";

/** All that the editor finds on its PATH. Users may have no `node`, so it has none. */
const TOOLS = ["sh", "bash", "ps"];

function bareEnvironment(home) {
  const bin = path.join(home, "bin");
  fs.mkdirSync(bin);
  for (const tool of TOOLS) fs.symlinkSync(which(tool), path.join(bin, tool));
  // VSCODE_CLI keeps the editor from asking a login shell for a fuller PATH.
  return { HOME: home, PATH: bin, LANG: "C.UTF-8", VSCODE_CLI: "1" };
}

/**
 * Chromium would copy every message of the editor's socket to Playwright, which takes a seventh of all
 * the processor time while a game runs. Playwright has no public way to turn that off.
 */
function ignoreNetwork(page) {
  return page._connection.toImpl(page).delegate._mainFrameSession._client.send("Network.disable");
}

/** A code-server in a temporary folder, with the packaged extension installed, and its browsers. */
class Editor {
  home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "framepull-")));
  vsix = path.join(this.home, "framepull.vsix");
  server = new CodeServer(this.home, bareEnvironment(this.home));
  windows = new Set();
  #browsers = new Map();
  #shared;

  async start() {
    await ensureCodeServer();
    node(["test/setup/package.mjs", "--out", this.vsix], { quiet: true });
    this.server.install(this.vsix);
    const { extensionsFolder, userDataFolder } = this.server;
    const installed = fs.readdirSync(extensionsFolder).find((name) => name.startsWith("framepull"));
    this.extensionFolder = path.join(extensionsFolder, installed);
    this.storageFolder = path.join(userDataFolder, "User/globalStorage/framepull.framepull");
    this.port = await this.server.start();
    return this;
  }

  /**
   * Windows of one scale and person share a browser, and so its caches. The scale is the browser's
   * own, since an emulated one does not lay the page out in device pixels.
   */
  async #browser(scale, person) {
    const name = `browser-${scale}-${person}`;
    if (this.#browsers.has(name)) return this.#browsers.get(name);
    const browser = await chromium.launchPersistentContext(path.join(this.home, name), {
      executablePath: ensureEditorBrowser(),
      viewport: null,
      args: [
        "--disable-gpu",
        "--window-size=1280,813",
        `--force-device-scale-factor=${scale}`,
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
      ],
    });
    this.#browsers.set(name, browser);
    browser.setDefaultTimeout(WAIT_MS);
    await browser.request.post(`http://127.0.0.1:${this.port}/login`, {
      form: { password: this.server.password },
      maxRedirects: 0,
    });
    return browser;
  }

  /**
   * Opens a window on a new workspace. `EditorWindow.open` lists the options. Windows that play at
   * the same time each need a `person`, since a browser draws the tabs behind its front one seldom.
   */
  async openWindow({ scale = 1, person = "user", ...options } = {}) {
    const page = await (await this.#browser(scale, person)).newPage();
    await ignoreNetwork(page);
    const window = new EditorWindow(this, page);
    this.windows.add(window);
    await window.open(options);
    return window;
  }

  async sharedWindow() {
    if (!this.windows.has(this.#shared)) this.#shared = await this.openWindow();
    return this.#shared;
  }

  /** Resets the shared window and closes all others, so that no test sees another's games. */
  async tidy() {
    for (const window of this.windows) {
      // A window that cannot be reset, as under a failed test's dialog, is replaced, so that the other tests still run.
      const replace = (error) => (console.warn(`No reset: ${error.message}`), window.close());
      await (window === this.#shared ? window.reset().catch(replace) : window.close());
    }
    await becomes(() => this.processes(), []);
    this.#shared?.emptyWorkspace();
  }

  /** The processes that run the installed extension's files, for all windows and for none. */
  processes() {
    return findProcesses(this.extensionFolder);
  }

  /** Those of `processes` that run a game. The parent of each is its window's extension host. */
  gameProcesses() {
    return this.processes().filter(({ command }) => command.includes("game-process.js"));
  }

  async stop() {
    await Promise.all([...this.#browsers.values()].map((browser) => browser.close()));
    await this.server.stop();
    fs.rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** The one editor of this run, once `startEditor` has resolved. */
export let editor;
let starting;

export function startEditor() {
  return (starting ??= (editor = new Editor()).start());
}

export async function stopEditor() {
  await editor?.stop();
  editor = starting = undefined;
}

export const openWindow = async (options) => (await startEditor()).openWindow(options);

/** The window that suites share, since a new one costs seconds. It is reset after each test. */
export const sharedWindow = async () => (await startEditor()).sharedWindow();
