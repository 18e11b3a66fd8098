import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { chromium } from "playwright-core";
import { ROOT, which } from "../setup/shell.mjs";
import { ensureEditorBrowser } from "../setup/system-packages.mjs";
import { saveScreenshots } from "./support/hooks.mjs";
import { frameWithHeading } from "./support/pages.mjs";
import { until, WAIT_MS } from "./support/wait.mjs";
import { EditorWindow, RESET_KEY } from "./support/window.mjs";

const START_MS = 80_000;
/** The settings of a home that is not new, with a comment and a choice of its user's. */
const OLD_SETTINGS = `{
  // Mine.
  "workbench.startupEditor": "none",
  "security.workspace.trust.enabled": false,
}`;

/** A proxy on loopback that passes nothing on, and notes in `asked` what it is asked for. */
async function startDeadEnd(asked) {
  const refuse = ({ url, socket }) => {
    asked.push(url);
    socket.destroy();
  };
  const server = http.createServer(refuse).on("connect", refuse);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

describe("npm start with no `code`", () => {
  const outside = [];
  let home, settingsFile, proxy, script, browser, window;
  const inWorkspace = (name) => path.join(window.workspace, name);

  before(async () => {
    home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "framepull-")));
    settingsFile = path.join(home, "data/User/settings.json");
    fs.mkdirSync(path.dirname(settingsFile), { recursive: true });
    fs.writeFileSync(settingsFile, OLD_SETTINGS);
    fs.writeFileSync(path.join(home, "data/User/keybindings.json"), JSON.stringify([RESET_KEY]));
    // With npm on the PATH, TypeScript could fetch types.
    fs.mkdirSync(path.join(home, "bin"));
    for (const tool of ["sh", "ps", "node", "npm"]) {
      fs.symlinkSync(which(tool), path.join(home, "bin", tool));
    }

    browser = await chromium.launch({
      executablePath: ensureEditorBrowser(),
      args: ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    const context = await browser.newContext();
    context.setDefaultTimeout(WAIT_MS);
    context.on("requestfailed", (request) => {
      const { errorText } = request.failure();
      if (errorText.includes("NAME_NOT_RESOLVED")) outside.push(request.url());
    });
    window = new EditorWindow({ home, windows: new Set() }, await context.newPage());
    // Ctrl+P first answers from the list of files that it made last time.
    window.writeFile("deep/down/treasure-map.txt", "X marks the spot");

    proxy = await startDeadEnd(outside);
    const proxyUrl = `http://127.0.0.1:${proxy.address().port}`;
    script = spawn(process.execPath, ["test/setup/start.mjs", window.workspace], {
      cwd: ROOT,
      stdio: ["ignore", "pipe", "inherit"],
      env: {
        HOME: home,
        PATH: path.join(home, "bin"),
        VSCODE_CLI: "1",
        FRAMEPULL_EDITOR_HOME: home,
        http_proxy: proxyUrl,
        https_proxy: proxyUrl,
      },
    });
    let output = "";
    script.stdout.on("data", (text) => (output += text));
    const printed = await until(() => /Link: +(\S+)\s+Password: +(\S+)\n/.exec(output), START_MS);
    await window.page.goto(printed[1]);
    await window.page.locator("input[type=password]").fill(printed[2]);
    await window.keyboard.press("Enter");
  });
  // The first tab comes a moment after the window, and would cover what a test has opened.
  before(() => window.page.locator(".tabs-container .tab").waitFor({ timeout: START_MS }));

  afterEach(async function () {
    if (this.currentTest.state === "failed") await saveScreenshots(this.currentTest, [window]);
  });

  after(async () => {
    await browser?.close();
    if (script?.kill()) await once(script, "exit");
    proxy?.close();
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });

  it("opens on the walkthrough, the first time only", async () => {
    await frameWithHeading(window.page, "Games in a panel");
    await window.reset();
    await window.reload();
    await window.play("Square");
    assert.deepEqual(await window.tabs(), ["Square"]);
    await window.reset();
  });

  it("keeps the user's settings", () => {
    assert.ok(fs.readFileSync(settingsFile, "utf8").startsWith(OLD_SETTINGS.slice(0, -3)));
  });

  it("saves a file only when it is told to", async () => {
    window.writeFile("notes.txt", "");
    await window.openFile("notes.txt");
    await window.page.locator(".editor-instance .view-lines").click();
    await window.keyboard.type("half");
    await window.page.locator(".view-line", { hasText: "half" }).waitFor();
    // VS Code asks about a closed file only if it does not save by itself.
    await window.command("View: Close Editor");
    await window.page.getByRole("button", { name: "Don't Save" }).click();
    await window.tab("notes.txt").waitFor({ state: "detached" });
    assert.equal(fs.readFileSync(inWorkspace("notes.txt"), "utf8"), "");
  });

  it("finds a file by its name with Ctrl+P, and by its text with Search", async () => {
    await window.highlightInPalette("treasure-map.txt", "treasmap");
    await window.keyboard.press("Escape");
    await window.command("Search: Find in Files");
    await window.page.locator(".search-view .search-container textarea").fill("marks the");
    await window.page.locator(".search-view .filematch", { hasText: "treasure-map.txt" }).waitFor();
  });

  it("contacts no outside host, with the kinds of file that a game has", async () => {
    const files = {
      "game.js": 'import "lodash"; const = ;',
      "tsconfig.json": "{ oops }",
      "package.json": '{ "dependencies": { "lodash": "4" }, oops }',
    };
    for (const [name, content] of Object.entries(files)) {
      window.writeFile(name, content);
      await window.openFile(name);
      // The language's server has started, and has seen the file.
      await window.page.locator(".squiggly-error").first().waitFor();
    }
    assert.deepEqual(outside, []);
    // What goes around the proxy would show here, on a machine with no network.
    const logs = path.join(home, "data/logs");
    const names = fs.readdirSync(logs, { recursive: true }).filter((name) => name.endsWith(".log"));
    assert.ok(names.some((name) => name.endsWith("remoteexthost.log")));
    for (const name of names) {
      assert.doesNotMatch(fs.readFileSync(path.join(logs, name), "utf8"), /getaddrinfo/, name);
    }
  });
});
