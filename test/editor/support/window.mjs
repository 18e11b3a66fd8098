import fs from "node:fs";
import path from "node:path";
import { RELEASE_NAME } from "../../setup/code-server-releases.mjs";
import { OFFLINE_SETTINGS } from "../../setup/editor-settings.mjs";
import { findPanels } from "./panel.mjs";
import { becomes, eventually, until } from "./wait.mjs";

const QUIET_SETTINGS = {
  ...OFFLINE_SETTINGS,
  "workbench.startupEditor": "none",
  "workbench.reduceMotion": "on",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.colorTheme": "Default Dark Modern",
  "editor.minimap.enabled": false,
  "editor.cursorBlinking": "solid",
  "files.autoSave": "off",
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "remote.autoForwardPorts": false,
  // The full language server would take a core for seconds whenever a game is opened.
  "typescript.tsserver.useSyntaxServer": "always",
  "js/ts.tsserver.useSyntaxServer": "always",
};

/** One key that puts a window back as it was opened. It may still ask about unsaved files. */
export const RESET_KEY = {
  key: "ctrl+shift+alt+f12",
  command: "runCommands",
  args: {
    commands: [
      "workbench.action.closeQuickOpen",
      "notifications.clearAll",
      "workbench.action.focusSideBar",
      "workbench.files.action.collapseExplorerFolders",
      "workbench.action.closeAllGroups",
      "workbench.action.focusActiveEditorGroup",
    ],
  },
};

const RELOAD_KEY = { key: "ctrl+shift+alt+f11", command: "workbench.action.reloadWindow" };

/** Runs in the page. A real key press would go to whichever webview has the focus, and may be lost there. */
function pressFunctionKey(number) {
  const key = {
    code: `F${number}`,
    keyCode: 111 + number,
    ctrlKey: true,
    shiftKey: true,
    altKey: true,
  };
  for (const type of ["keydown", "keyup"]) {
    document.body.dispatchEvent(new KeyboardEvent(type, { ...key, bubbles: true }));
  }
}

/** Runs in the page before the workbench, and changes the options that the server gave it. */
function overrideWorkbenchOptions(overrides) {
  if (window !== window.top) return;
  new MutationObserver((_, observer) => {
    const meta = document.getElementById("vscode-workbench-web-configuration");
    if (!meta) return;
    meta.dataset.settings = JSON.stringify({ ...JSON.parse(meta.dataset.settings), ...overrides });
    observer.disconnect();
  }).observe(document, { childList: true, subtree: true });
}

function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content);
  return file;
}

/** One VS Code window, with a workspace and user settings of its own. */
export class EditorWindow {
  constructor(editor, page) {
    this.editor = editor;
    this.page = page;
    this.keyboard = page.keyboard;
    this.mouse = page.mouse;
    this.home = fs.mkdtempSync(path.join(editor.home, "window-"));
    this.workspace = path.join(this.home, "my games ゲーム");
    fs.mkdirSync(this.workspace);
  }

  /**
   * @param options.settings user settings
   * @param options.keybindings the user's keybindings
   * @param options.files the workspace's files, by name
   * @param options.trusted false for Restricted Mode
   * @param options.extensions folders of further extensions
   * @param options.port a proxy's port, to reach the editor through
   * @param options.hostTests the entry of a suite that runs in the extension host
   */
  async open(options) {
    const { settings, keybindings = [], files = {}, trusted = true, extensions = [] } = options;
    const { port = this.editor.port, hostTests } = options;
    const user = path.join(this.home, "User");
    write(path.join(user, "settings.json"), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
    write(
      path.join(user, "keybindings.json"),
      JSON.stringify([...keybindings, RESET_KEY, RELOAD_KEY]),
    );
    this.configure({});
    for (const [name, content] of Object.entries(files)) this.writeFile(name, content);

    await this.page.addInitScript(overrideWorkbenchOptions, {
      userDataPath: this.home,
      enableWorkspaceTrust: !trusted,
      // The newest VS Code loads an extension from its folder only with this option.
      ...(RELEASE_NAME === "newest" &&
        extensions.length > 0 && { developmentOptions: { enableSmokeTestDriver: true } }),
    });
    const uri = (file) => `vscode-remote://127.0.0.1:${port}${encodeURI(file)}`;
    const payload = extensions.map((folder) => ["extensionDevelopmentPath", uri(folder)]);
    if (hostTests) payload.push(["extensionTestsPath", uri(hostTests)]);
    const folder = encodeURIComponent(this.workspace);
    const query = `folder=${folder}&payload=${encodeURIComponent(JSON.stringify(payload))}`;
    await this.page.goto(`http://127.0.0.1:${port}/?${query}`);
    if (!hostTests) await this.#ready();
  }

  async #ready() {
    await this.page.waitForFunction(
      () => performance.getEntriesByName("code/didLoadExtensions").length > 0,
    );
    await this.page.locator(".explorer-folders-view").waitFor({ state: "attached" });
    // VS Code sets up its custom editors when it is first idle, and until then opens their files as text.
    await this.page.evaluate(() => new Promise((resolve) => requestIdleCallback(() => resolve())));
  }

  /**
   * Replaces the workspace's settings, which apply a moment later. They stand in for the user's,
   * whose file code-server reads only when a window opens.
   */
  configure(settings) {
    this.writeFile(".vscode/settings.json", JSON.stringify(settings));
  }

  /** Writes a file into the workspace, and returns its path. */
  writeFile(name, content) {
    return write(path.join(this.workspace, name), content);
  }

  /** A new window's file watcher starts late. It is at work once the Explorer shows a file that was not there before. */
  async watchesFiles() {
    const signs = [];
    await until(() => {
      signs.push(this.writeFile(`sign-${signs.length}.txt`, ""));
      return this.page
        .locator(".explorer-folders-view")
        .getByText(/^sign-[1-9]/)
        .count();
    });
    for (const sign of signs) fs.rmSync(sign);
  }

  get #quickInput() {
    return this.page.locator(".quick-input-widget .quick-input-box input");
  }

  /** The rows of the open quick pick. */
  get choices() {
    return this.page.locator(".quick-input-widget:visible .quick-input-list .monaco-list-row");
  }

  /** Filters the open quick pick, and moves to the row with this label. */
  async highlight(label, filter = label) {
    await this.#quickInput.fill(filter);
    await eventually(async () => {
      if (await this.#stepTo(label)) return;
      const labels = await this.choices.locator(".label-name:not(:empty)").allTextContents();
      throw new Error(`"${label}" is not focused among ${labels}`);
    });
  }

  /** Whether the row with this label has the focus. If it is there without, this goes a row down. */
  async #stepTo(label) {
    const row = this.choices.filter({
      has: this.page.locator(".label-name").getByText(label, { exact: true }),
    });
    const [classes] = await row.evaluateAll((rows) => rows.map(({ className }) => className));
    if (classes?.includes("focused")) return true;
    if (classes) await this.keyboard.press("ArrowDown");
    return false;
  }

  /** Chooses from the open quick pick, with the keyboard. */
  async pick(label, filter) {
    await this.highlight(label, filter);
    await this.keyboard.press("Enter");
  }

  async openPalette() {
    await this.keyboard.press("F1");
    await this.#quickInput.waitFor();
  }

  /** A webview takes the focus a moment after it is given it, which closes a palette opened between. */
  async highlightInPalette(label, filter = `>${label}`) {
    const isOpen = () => this.#quickInput.isVisible();
    await eventually(async () => {
      await this.keyboard.press("F1");
      await this.#quickInput.fill(filter, { timeout: 2000 });
      await until(async () => !(await isOpen()) || (await this.#stepTo(label)));
      if (!(await isOpen())) throw new Error("The palette closed.");
    });
  }

  /** Runs a command by its full title, through F1. */
  async command(title) {
    await this.highlightInPalette(title);
    await this.keyboard.press("Enter");
  }

  /** Opens a file of the workspace in a text editor. */
  async openFile(name) {
    await this.highlightInPalette(path.basename(name), path.join(this.workspace, name));
    await this.keyboard.press("Enter");
    await becomes(() => this.activeTab(), path.basename(name));
  }

  /** The titles of all tabs, from left to right. */
  tabs() {
    return this.page.locator(".tabs-container .tab .label-name").allTextContents();
  }

  activeTab() {
    return this.page.locator(".editor-group-container.active .tab.active .label-name").innerText();
  }

  tab(title) {
    return this.page.locator(".tabs-container .tab").filter({ hasText: title });
  }

  /** Takes the focus from the editors, with a click on the empty end of the file tree. */
  async clickAway() {
    const tree = this.page.locator(".explorer-folders-view");
    const { height } = await tree.boundingBox();
    await tree.click({ position: { x: 100, y: height - 20 } });
  }

  /** The texts of the notifications that are showing. */
  notifications() {
    return this.page.locator(".notification-list-item-message").allTextContents();
  }

  /** The game panels that have a page. */
  panels() {
    return findPanels(this.page);
  }

  /** Waits for a game panel that is in `state`. A panel that was hidden has a new page. */
  panel(state = "running") {
    return until(async () => {
      for (const panel of await this.panels()) if ((await panel.state()) === state) return panel;
    });
  }

  /** Does what opens a game panel, and returns that panel once it is in `state`. */
  async newPanel(action, state = "running") {
    const known = new Set((await this.panels()).map(({ frame }) => frame));
    await action();
    const panel = await until(async () =>
      (await this.panels()).find(({ frame }) => !known.has(frame)),
    );
    await panel.reaches(state);
    return panel;
  }

  /** Starts a built-in game by its title. */
  play(title) {
    return this.newPanel(async () => {
      await this.command("Framepull: Play Game");
      await this.page.locator(".quick-input-list").getByText("Square", { exact: true }).waitFor();
      await this.pick(title);
    });
  }

  /** Writes a game's source into the workspace, opens it and runs it. */
  async run(name, source, state) {
    this.writeFile(name, source);
    await this.openFile(name);
    return this.runCurrentGame(state);
  }

  /** The game then has the keys, also on a busy machine, where the text editor may still hold the focus. */
  async runCurrentGame(state) {
    const panel = await this.newPanel(() => this.command("Framepull: Run Current Game"), state);
    await panel.takeFocus();
    return panel;
  }

  /** Use `byKey` while something may take the focus, which would close the palette. */
  async reload({ byKey = false } = {}) {
    const loaded = this.page.waitForEvent("load");
    if (byKey) await this.page.evaluate(pressFunctionKey, 11);
    else await this.command("Developer: Reload Window");
    await loaded;
    await this.#ready();
  }

  /** Leaves the window as it was opened, but for the workspace's files. */
  async reset() {
    this.configure({});
    await this.page.evaluate(pressFunctionKey, 12);
    const discard = this.page.getByRole("button", { name: "Don't Save" });
    await becomes(async () => {
      if (await discard.isVisible()) await discard.click();
      return this.tabs();
    }, []);
  }

  emptyWorkspace() {
    for (const name of fs.readdirSync(this.workspace)) {
      if (name !== ".vscode") fs.rmSync(path.join(this.workspace, name), { recursive: true });
    }
  }

  async close() {
    this.editor.windows.delete(this);
    // Leaving the page ends its extension host, which would else wait for it to connect again.
    await this.page.goto("about:blank");
    await this.page.close();
  }
}
