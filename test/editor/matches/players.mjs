import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { ROOT } from "../../setup/shell.mjs";
import { ensureEditorBrowser } from "../../setup/system-packages.mjs";
import { openWindow, startEditor } from "../support/editor.mjs";
import { Panel } from "../support/panel.mjs";
import { becomes, eventually, until, WAIT_MS } from "../support/wait.mjs";

export const LIVE_SHARE = fileURLToPath(new URL("live-share", import.meta.url));

/** Waits until what `read` gives, a text or several, matches. */
export const reads = (read, pattern) =>
  eventually(async () => assert.match([await read()].flat().join("\n"), pattern));

export const notifies = (window, pattern) => reads(() => window.notifications(), pattern);
export const shows = (panel, pattern) => reads(() => panel.text(), pattern);

export const statusItem = ({ page }) => page.locator('[id="framepull.framepull.framepull.match"]');
export const inputBox = ({ page }) => page.locator(".quick-input-widget:visible");
export const clipboard = ({ page }) => page.evaluate(() => navigator.clipboard.readText());
export const copy = ({ page }, text) =>
  page.evaluate((text) => {
    // The focus may have gone with a closed panel, and the clipboard needs it.
    if (!document.hasFocus()) window.focus();
    return navigator.clipboard.writeText(text);
  }, text);

const allowClipboard = ({ page }) =>
  page.context().grantPermissions(["clipboard-read", "clipboard-write"]);

/** A window whose matches take a free port, so that they meet nothing else on this machine. */
export async function openHost(options) {
  const { server } = await startEditor();
  const folder = path.join(server.userDataFolder, "Machine");
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, "settings.json"), '{ "framepull.match.port": 0 }');
  const window = await openWindow(options);
  await allowClipboard(window);
  return window;
}

/** A window as a Live Share guest has it: a virtual workspace, in Restricted Mode. */
export async function openGuest(person = "guest") {
  const window = await openWindow({ person, trusted: false, extensions: [LIVE_SHARE] });
  await allowClipboard(window);
  const url = new URL(window.page.url());
  url.searchParams.set("folder", "vscode-vfs://shared/");
  await window.page.goto(url.href);
  await window.page.locator(".explorer-folders-view").waitFor({ state: "attached" });
  await window.page.locator(".statusbar").getByText("Restricted Mode").waitFor();
  await window.page.waitForFunction(
    () => performance.getEntriesByName("code/didLoadExtensions").length > 0,
  );
  return window;
}

/** Types into the input box that shows `asking`, once it is there. */
export async function answer(window, asking, text) {
  await reads(() => inputBox(window).allInnerTexts(), asking);
  if (text !== undefined) await inputBox(window).locator("input[type=text]").fill(text);
  await window.keyboard.press("Enter");
}

/** Runs Host Match, and returns the panel and what the invite holds. */
export async function hostMatch(window, title, { name, state } = {}) {
  await copy(window, "");
  const panel = await window.newPanel(async () => {
    await window.command("Framepull: Host Match");
    await window.page.locator(".quick-input-list").getByText(title, { exact: true }).waitFor();
    await window.page.locator(".quick-input-progress.active").waitFor({ state: "detached" });
    await window.pick(title);
    if (name) await answer(window, /Your name/, name);
  }, state);
  const invite = await until(() => clipboard(window));
  const [link, port, code] = /http:\/\/(?:127\.0\.0\.1|localhost):(\d+)\/#(\w{16})/.exec(invite);
  return { panel, invite, link, port: Number(port), code };
}

/** Chooses an action from the match's item in the status bar. */
export async function fromMenu(window, action) {
  await statusItem(window).click();
  await window.choices.filter({ hasText: action }).click();
}

/** A tab in a plain browser of its own. */
export async function openTab(options) {
  const browser = await chromium.launch({
    executablePath: ensureEditorBrowser(),
    args: [
      "--disable-gpu",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
    ],
  });
  const page = await (await browser.newContext(options)).newPage();
  page.setDefaultTimeout(WAIT_MS);
  const close = () => browser.close();
  return Object.assign(new Panel(page.mainFrame()), { page, keyboard: page.keyboard, close });
}

export async function enterInTab(tab, link, name, button = "Play") {
  await tab.page.goto("about:blank");
  await tab.page.goto(link);
  await tab.page.getByLabel("Your name").fill(name);
  await tab.page.getByRole("button", { name: button }).click();
}

export const hasPlayers = (window, text) =>
  becomes(async () => (await statusItem(window).innerText()).trim(), text);

/** Starts `framepull serve` or `play` on a free port, and returns its process with the link that it prints. */
export async function startCommand(home, ...args) {
  const command = [path.join(ROOT, "dist/cli.js"), ...args, "--port", "0"];
  const child = spawn(process.execPath, command, { env: { ...process.env, HOME: home } });
  const printed = { stdout: "", stderr: "" };
  for (const name of Object.keys(printed))
    child[name].on("data", (text) => (printed[name] += text));
  const [link] = await until(() => /https?:\S+(?=\n)/.exec(printed.stdout));
  return { child, link, printed };
}

/** Clicks a button of a notification, or of the dialog that is open. */
export const press = ({ page }, name) =>
  page
    .locator(".notifications-toasts, .monaco-dialog-box")
    .getByRole("button", { name, exact: true })
    .click();

export const asks = ({ page }, pattern) =>
  reads(() => page.locator(".monaco-dialog-box").allInnerTexts(), pattern);

/** Whether a page runs the game's code. */
export const runsCode = async ({ frame }) =>
  (await frame.locator("iframe[sandbox=allow-scripts]").count()) === 1;
