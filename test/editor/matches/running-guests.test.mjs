import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Firefox } from "../pages/firefox.mjs";
import { editor } from "../support/editor.mjs";
import { chainTests } from "../support/hooks.mjs";
import { frameWithHeading } from "../support/pages.mjs";
import { Panel } from "../support/panel.mjs";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes, until } from "../support/wait.mjs";
import { answer, asks, clipboard, enterInTab, fromMenu, hostMatch, notifies } from "./players.mjs";
import { openGuest, openHost, openTab, press, reads, runsCode, statusItem } from "./players.mjs";
import { walkers } from "./walkers.mjs";

describe("A rollback game of the workspace", function () {
  this.timeout(240_000);
  chainTests();
  let host, guest, tab, firefox, folder, match, guestPanel;
  const reach = async (panels, state) => {
    for (const panel of panels) await becomes(() => readState(panel), state);
  };
  const join = () =>
    guest.newPanel(async () => {
      await guest.command("Framepull: Join Match");
      await answer(guest, /invite/, match.link);
      await answer(guest, /Your name/, "Editor");
    });

  before(async () => {
    folder = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-"));
    const files = { "walkers.ts": walkers(1), "alone.ts": gameSource({ title: "Alone" }) };
    host = await openHost({ files, settings: { "framepull.playerName": "Host" } });
    [guest, tab] = [await openGuest("newcomer"), await openTab()];
  });
  after(async () => {
    await Promise.all([tab?.close(), firefox?.close()]);
    fs.rmSync(folder, { recursive: true, maxRetries: 5 });
  });

  it("is listed by Host Match, unlike a game for one, and its host is told that guests get the code", async () => {
    await host.command("Framepull: Host Match");
    await reads(() => host.choices.allInnerTexts(), /Walkers/);
    assert.doesNotMatch((await host.choices.allInnerTexts()).join(), /Alone/);
    await host.keyboard.press("Escape");
    match = await hostMatch(host, "Walkers");
    await notifies(host, /Guests receive the game's code/);
  });

  it("runs in a guest's editor only after a yes, which is asked for once", async () => {
    guestPanel = await join();
    await notifies(guest, /offers its game's code.*sandbox/);
    await reach([guestPanel], { version: 1, presses: {} });
    assert.equal(await runsCode(guestPanel), false);
    await press(guest, "Run It");
    await until(() => runsCode(guestPanel));
    host.writeFile("walkers.ts", walkers(2));
    await reach([guestPanel], { version: 2, presses: {} });
    assert.deepEqual([await runsCode(guestPanel), await guest.notifications()], [true, []]);
  });

  it("is one game in VS Code, Chromium and Firefox, through a hot reload", async () => {
    await enterInTab(tab, match.link, "Chromium");
    firefox = await Firefox.start(path.join(folder, "profile"));
    await firefox.goto(match.link);
    await firefox.type("Firefox\uE007");
    const inFirefox = (title) => becomes(() => firefox.evaluate(() => document.title), title);
    await inFirefox("Walkers 2");
    await reach([tab], { version: 2, presses: {} });
    await guestPanel.canvas.click({ force: true });
    await Promise.all([
      firefox.type(" "),
      tab.keyboard.press("Space"),
      guest.keyboard.press("Space"),
    ]);
    await inFirefox("Walkers 2 Chromium,1,Editor,1,Firefox,1");
    host.writeFile("walkers.ts", walkers(3));
    await reach([match.panel, guestPanel, tab], {
      version: 3,
      presses: { Chromium: 1, Editor: 1, Firefox: 1 },
    });
    await inFirefox("Walkers 3 Chromium,1,Editor,1,Firefox,1");
    assert.equal(await firefox.evaluate(() => document.querySelectorAll("iframe").length), 1);
    assert.doesNotMatch(await match.panel.text(), /drift/);
    await firefox.close();
  });

  it("can be joined through code-server's proxy, by someone who is signed in there", async () => {
    host.writeFile("walkers.ts", walkers(3));
    const page = await host.page.context().newPage();
    const proxied = Object.assign(new Panel(page.mainFrame()), { page });
    for (const prefix of ["proxy", "absproxy"]) {
      await enterInTab(
        proxied,
        `http://127.0.0.1:${editor.port}/${prefix}/${match.port}/#${match.code}`,
        "W",
        "Watch",
      );
      await becomes(async () => (await readState(proxied)).version, 3);
    }
    await page.close();
  });

  it("gets an invite through a tunnel, with a QR code, and asks before it opens to the network", async () => {
    await fromMenu(host, "Use a Tunnel");
    await answer(host, /paste its address/, "https://jam-7654.tunnel.invalid/");
    await reads(
      () => clipboard(host),
      new RegExp(`1\\. Open this link.*\\n   https://jam-7654.tunnel.invalid/#${match.code}$`),
    );
    const page = await frameWithHeading(host.page, "Come and play Walkers");
    await page.getByRole("img", { name: "The link as a QR code" }).waitFor();
    await page.getByText(/anyone whom that tunnel lets in/).waitFor();
    await host.page.screenshot({ path: "test-results/the invite.png" });
    await fromMenu(host, "Open to My Network");
    await asks(host, /Open this match to your network\?[^]*Nothing is encrypted/);
    await press(host, "Cancel");
    await fromMenu(host, "End Match");
    await statusItem(host).waitFor({ state: "detached" });
  });

  it("is previewed with three guests side by side, a lag and hot reload", async () => {
    await Promise.all([guest.close(), tab.page.goto("about:blank")]);
    await host.openFile("walkers.ts");
    await host.command("Framepull: Preview Match");
    await host.pick("3 guests");
    await host.pick("150 ms");
    await becomes(async () => (await host.panels()).length, 4);
    const panels = await host.panels();
    await reach(panels, { version: 3, presses: {} });
    await becomes(async () => (await Promise.all(panels.map(runsCode))).filter(Boolean).length, 3);
    await host.tab("Guest 2").click();
    await until(async () =>
      (await Promise.all(panels.map((panel) => panel.hasFocus()))).includes(true),
    );
    await host.keyboard.press("Space");
    await reach(panels, { version: 3, presses: { "Guest 2": 1 } });
    host.writeFile("walkers.ts", walkers(4));
    await reach(panels, { version: 4, presses: { "Guest 2": 1 } });
    await reads(
      () => Promise.all(panels.map((panel) => panel.text())),
      /\b(1[5-9]\d|[2-9]\d\d) ms/,
    );
    await host.page.screenshot({ path: "test-results/a preview.png" });
    await host
      .tab(/Walkers 4/)
      .locator(".codicon-close")
      .click();
    await becomes(() => host.tabs(), ["walkers.ts"]);
  });
});
