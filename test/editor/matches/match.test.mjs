import assert from "node:assert/strict";
import { editor } from "../support/editor.mjs";
import { chainTests } from "../support/hooks.mjs";
import { startLatencyProxy } from "../support/latency-proxy.mjs";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes, eventually, until } from "../support/wait.mjs";
import { Forwarder } from "./forwarder.mjs";
import { answer, clipboard, copy, enterInTab, fromMenu, hasPlayers } from "./players.mjs";
import { hostMatch, inputBox, notifies, openGuest, openHost, openTab } from "./players.mjs";
import { asks, press, reads, runsCode, shows, statusItem } from "./players.mjs";
import { collectLabels, labels, OTHER_HULL, OWN_HULL } from "./tanks-screen.mjs";
import { placeOnMap, scoreboard } from "./tanks-screen.mjs";

const [HOST, GUEST, BROWSER] = ["Host", "戦車 مرحبا", "$(bug)<b>[a](b)"];
const TITLE = "$(bug) [x](command:y)";
const visible = (text) => text.replaceAll("\u200b", "").trim();

/** Counts each player's presses of Space, and shows what is held. */
const counter = (version, mistake = "") =>
  gameSource({
    title: TITLE,
    players: 3,
    init: () => ({ version: 0, joins: 0, leaves: 0, presses: {}, held: 0 }),
    join: (state) => void state.joins++,
    leave: (state) => void state.leaves++,
    update: (state, { players }) => {
      state.version = "VERSION";
      state.held = players.filter(({ input }) => input.down("ArrowUp")).length;
      for (const { id, input } of players) {
        if (input.pressed("Space")) state.presses[id] = (state.presses[id] ?? 0) + 1;
      }
    },
  }).replace('"VERSION";', `${version}; ${mistake}`);

describe("Two editors and a browser", () => {
  chainTests();
  let host, guest, tab, forwarder, deadPort, slowLink, match, hostPanel, guestPanel;
  const linkAt = ({ port }) => `http://127.0.0.1:${port}/#${match.code}`;
  const everyone = () => [hostPanel, guestPanel, tab];
  const chat = (panel) => panel.frame.locator("#chat p").allTextContents();

  before(async () => {
    host = await openHost({ files: { "counter.ts": counter(1) } });
    [forwarder, deadPort] = [await Forwarder.open(), await Forwarder.open()];
  });
  before(async () => {
    guest = await openGuest();
    tab = await openTab();
  });
  after(() => Promise.all([tab, forwarder, deadPort, slowLink].map((each) => each?.close())));

  describe("in a match of Tanks", () => {
    let scores;

    it("start with an invite, and with the way to forward a port without Live Share", async () => {
      match = await hostMatch(host, "Tanks", { name: HOST });
      hostPanel = match.panel;
      const { port, link } = match;
      forwarder.target = port;
      const ssh = `ssh -L ${port}:127.0.0.1:${port} USER@HOST`;
      assert.deepEqual(match.invite.split("\n"), [
        "Come and play Tanks!",
        `1. Unless you are on my machine, forward its port ${port} to yours:`,
        `   ${ssh}`,
        '2. Open this link in a browser, or paste it into "Framepull: Join Match" in VS Code:',
        `   ${link}`,
      ]);
      await notifies(
        host,
        /Invite copied\. So far only this machine.*Guests receive the game's code/,
      );
      await hasPlayers(host, "Tanks: 1 player");
    });

    it("are offered the invite on the clipboard, in each form that people paste", async () => {
      const { invite, link, code } = match;
      for (const [pasted, offered] of [
        [invite, link],
        [` LocalHost:81  ${code.toLowerCase()}\n`, `http://localhost:81/#${code}`],
        [code.toLowerCase(), `http://127.0.0.1:7654/#${code}`],
        ["see you at the lunch", ""],
      ]) {
        await copy(guest, pasted);
        await guest.command("Framepull: Join Match");
        await reads(() => inputBox(guest).allInnerTexts(), offered ? /clipboard/ : /Paste/);
        assert.equal(await inputBox(guest).locator("input[type=text]").inputValue(), offered);
        await guest.keyboard.press("Escape");
        await inputBox(guest).waitFor({ state: "detached" });
      }
    });

    it("join from a virtual, untrusted workspace, once the port and the code are right", async () => {
      // Where there is IPv6, the forwarder answers there alone.
      const { addresses } = forwarder;
      forwarder.addresses = addresses.slice(-1);
      guestPanel = await guest.newPanel(async () => {
        await guest.command("Framepull: Join Match");
        await answer(guest, /Paste/, ` 127.0.0.1:${deadPort.port} ${"a".repeat(16)} `);
        await answer(guest, /Your name/, GUEST);
        await answer(
          guest,
          /Nothing answers.*remote machine.*Shared Servers/,
          `http://localhost:${forwarder.port}/`,
        );
        await answer(guest, /has another code/, linkAt(forwarder).toLowerCase());
      });
      forwarder.addresses = addresses;
      await hasPlayers(host, "Tanks: 2 players");
      await reads(() => guestPanel.frame.locator("#ping").innerText(), /^\d+ ms$/);
      // Tanks is its own, byte for byte, so it is not asked.
      assert.deepEqual([await runsCode(guestPanel), editor.gameProcesses().length], [true, 1]);
      assert.doesNotMatch((await guest.notifications()).join(), /sandbox/);
    });

    it("see one shot score on all three", async () => {
      await enterInTab(tab, linkAt(forwarder), BROWSER);
      await tab.reaches("running");
      await hasPlayers(host, "Tanks: 3 players");
      const news = await Promise.all([hostPanel, guestPanel].map(collectLabels));
      await hostPanel.canvas.click();
      await host.keyboard.press("KeyQ");
      await guest.keyboard.down("Space");
      await until(async () => (await news[1]()).includes(`You hit ${HOST}`));
      await guest.keyboard.up("Space");
      await until(async () => (await news[0]()).includes(`${GUEST} hit you`));
      await tab.keyboard.press("KeyQ");
      await eventually(async () => {
        scores = await scoreboard(hostPanel, 3);
        // A key that is let go late may fire again at a tank that is back.
        const hits = Math.max(scores[0]?.[1], 1);
        assert.deepEqual(scores, [
          [GUEST, hits],
          [BROWSER, 0],
          [HOST, -hits],
        ]);
        for (const panel of everyone()) assert.deepEqual(await scoreboard(panel, 3), scores);
      });
      for (const panel of everyone())
        await until(async () => (await panel.picture()).find(OWN_HULL));
    });

    it("get their tanks and scores back after the link is cut", async () => {
      const guests = [guestPanel, tab];
      const places = () => Promise.all(guests.map(placeOnMap));
      const before = await places();
      const mend = forwarder.cut();
      for (const panel of guests) await shows(panel, /Reconnecting…/);
      mend();
      for (const panel of guests) await panel.reaches("running");
      await becomes(places, before);
      for (const panel of everyone()) await becomes(() => scoreboard(panel, 3), scores);
    });

    it("chat in any script, with markup as text, and do not drive while they type", async () => {
      const line = "wasd <img src=x> [a](command:b) $(bug) こんにちは שלום 🎮";
      const before = await placeOnMap(guestPanel);
      await guest.keyboard.press("KeyT");
      // The tank has a clear way ahead, in one of these directions.
      for (const key of "wasd") {
        await guest.keyboard.press(key, { delay: 100 });
        assert.deepEqual(await placeOnMap(guestPanel), before);
      }
      await guest.keyboard.insertText(line.slice(4));
      await guest.keyboard.press("Enter");
      for (const panel of everyone()) {
        await until(async () => (await chat(panel)).includes(`${GUEST} ${line}`));
        assert.equal(await panel.frame.locator("#chat :is(img, a, b), #labels b").count(), 0);
      }
      await host.keyboard.press("KeyT");
      await host.keyboard.type("hi\n");
      await until(async () => (await chat(tab)).includes(`${HOST} hi`));
    });

    it("drive on while the host's panel is hidden", async () => {
      await host.command("File: New Untitled Text File");
      await becomes(async () => (await host.panels()).length, 0);
      for (const [player, panel] of [
        [guest, guestPanel],
        [tab, tab],
      ]) {
        const before = await placeOnMap(panel);
        const arrows = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
        await eventually(async () => {
          arrows.push(arrows.shift());
          await player.keyboard.press(arrows[0], { delay: 200 });
          assert.notDeepEqual(await placeOnMap(panel), before);
        });
      }
      hostPanel = await host.newPanel(() => fromMenu(host, "Show Match"));
      await until(async () => (await chat(hostPanel)).includes(`${HOST} hi`));
    });

    it("are listed, invited, joined by a bot and removed from the status bar", async () => {
      await statusItem(host).hover();
      const names = await until(() => host.page.locator(".workbench-hover").innerText());
      assert.deepEqual(visible(names).split("\n"), [`${HOST} · you`, GUEST, BROWSER]);

      await copy(host, "");
      await fromMenu(host, "Copy Invite");
      await becomes(() => clipboard(host), match.invite);
      await fromMenu(host, "Add Bot");
      await hasPlayers(host, "Tanks: 4 players");
      await until(async () => (await labels(guestPanel)).includes("Bot 1"));

      await fromMenu(host, "Remove Player");
      const rows = async () =>
        (await host.choices.locator(".label-name:visible").allTextContents()).map(visible);
      await becomes(async () => (await rows()).filter(Boolean), [GUEST, BROWSER, "Bot 1"]);
      await host.choices.filter({ hasText: "<b>" }).click();
      await shows(tab, /The host has removed you/);
      await hasPlayers(host, "Tanks: 3 players");
      await enterInTab(tab, linkAt(forwarder), BROWSER);
      await shows(tab, /The host has removed you/);
      await enterInTab(tab, linkAt(forwarder).replace("127.0.0.1", "localhost"), BROWSER);
      await shows(tab, /has another code/);
      await notifies(host, /The invite has a new code/);
      await press(host, "Copy Invite");
      await until(async () => !(await clipboard(host)).includes(match.code));
      match.code = (await clipboard(host)).slice(-16);
    });

    it("can watch without a tank", async () => {
      await enterInTab(tab, linkAt(forwarder), "Watcher", "Watch");
      await shows(tab, /Watching · \d+ ms/);
      await until(async () => (await chat(hostPanel)).includes("Watcher is watching"));
      await until(async () => (await tab.picture()).find(OTHER_HULL));
      assert.equal((await tab.picture()).find(OWN_HULL), undefined);
      await hasPlayers(host, "Tanks: 3 players");
    });

    it("do not lag on a slow link, to which the one who stayed comes back with the old code", async () => {
      slowLink = await startLatencyProxy(match.port, { roundTripMs: 150 });
      forwarder.target = slowLink.port;
      forwarder.cut()();
      await enterInTab(tab, linkAt(forwarder), "Slow");
      for (const panel of [guestPanel, tab]) {
        await until(async () => parseInt(await panel.frame.locator("#ping").innerText()) >= 150);
        assert.doesNotMatch(await panel.text(), /answer late/);
      }
    });

    it("can save a screenshot of what their own page has drawn", async () => {
      await guest.command("Framepull: Save Screenshot");
      await reads(() => inputBox(guest).locator("input[type=text]").inputValue(), /tanks\.png/i);
      await guest.keyboard.press("Escape");
    });

    it("are told when the host ends the match, which leaves no process", async () => {
      await fromMenu(host, "End Match");
      for (const panel of [guestPanel, tab]) await shows(panel, /The host has ended the match/);
      await statusItem(host).waitFor({ state: "detached" });
      await becomes(() => editor.processes(), []);
    });
  });

  describe("in a match of a workspace game", () => {
    const reach = async (expected, panels = everyone()) => {
      for (const panel of panels) {
        await eventually(async () => {
          const state = await readState(panel);
          assert.deepEqual(state, { ...state, ...expected });
        });
      }
    };

    it("are not asked for their names again, and see the title as text", async () => {
      match = await hostMatch(host, TITLE.replace(/[\]$](?=\()/g, "$&\u200b"));
      hostPanel = match.panel;
      forwarder.target = match.port;
      await guest.reset();
      guestPanel = await guest.newPanel(async () => {
        await copy(guest, linkAt(forwarder));
        await guest.command("Framepull: Join Match");
        await answer(guest, /from your clipboard/);
      });
      await enterInTab(tab, linkAt(forwarder), BROWSER);
      await reach({ version: 1, joins: 3 });
      await until(async () => (await chat(hostPanel)).includes(`${GUEST} joined`));
      await becomes(async () => visible(await statusItem(host).innerText()), `${TITLE}: 3 players`);

      await host.command("Framepull: Add Bot");
      await until(async () =>
        (await host.notifications()).map(visible).includes(`${TITLE} has no bot.`),
      );
      assert.equal(await host.page.locator(".notification-list-item-message a").count(), 0);
    });

    it("are told why they lag, and the host which line cures it, for as long as they do", async () => {
      const slow = await startLatencyProxy(match.port, { roundTripMs: 150 });
      await slowLink.close();
      slowLink = slow;
      forwarder.target = slow.port;
      forwarder.cut()();
      await shows(tab, /Your keys answer late/);
      await shows(hostPanel, /add netcode: "rollback" to defineGame/);
      slow.roundTripMs = 0;
      for (const panel of everyone())
        await until(async () => !/answer.* late/.test(await panel.text()));
    });

    it("keep their match when the host restarts it or closes its tab by mistake", async () => {
      await host.command("Framepull: Restart Game");
      await asks(host, /Restart the match for everyone\?[^]*2 guests/);
      await press(host, "Cancel");
      await host.tab(/bug/).locator(".codicon-close").click();
      await asks(host, /End the match for everyone/);
      await press(host, "Cancel");
      hostPanel = await until(async () => (await host.panels())[0]);
      await hostPanel.reaches("running");
      await reach({ version: 1, joins: 3, leaves: 0 });
    });

    it("reach a host whose panel is hidden by chat", async () => {
      await host.command("File: New Untitled Text File");
      await until(() => hostPanel.frame.isDetached());
      await tab.page.locator("#chat-field").fill("[ready](command:x)?");
      await tab.page.locator("#chat-field").press("Enter");
      await notifies(host, /ready/);
      assert.equal(await host.page.locator(".notification-list-item-message a").count(), 0);
      hostPanel = await host.newPanel(() => press(host, "Show Match"));
      await until(async () => (await chat(hostPanel)).join().includes("ready"));
    });

    it("let go of the keys of a panel that is hidden", async () => {
      await guest.keyboard.down("ArrowUp");
      await reach({ held: 1 });
      await guest.command("File: New Untitled Text File");
      await guest.keyboard.up("ArrowUp");
      await reach({ held: 0 }, [tab]);
      guestPanel = await guest.newPanel(() => guest.command("View: Close Editor"));
    });

    it("all stay through a hot reload, an error and a hang, of which guests see nothing", async () => {
      await tab.keyboard.press("Space");
      await reach({ presses: { 3: 1 } });
      host.writeFile("counter.ts", counter(2));
      await reach({ version: 2 });

      for (const [version, mistake] of [
        [3, 'throw new Error("secret");'],
        [4, "for (;;);"],
      ]) {
        host.writeFile("counter.ts", counter(0, mistake));
        await hostPanel.reaches("failed");
        await shows(hostPanel, /counter\.ts:\d+/);
        for (const panel of [guestPanel, tab]) {
          await shows(panel, /The host's game has stopped/);
          assert.doesNotMatch(await panel.frame.content(), /secret|counter\.ts/);
        }
        host.writeFile("counter.ts", counter(version));
        await reach({ version });
      }
      for (const panel of everyone()) await panel.reaches("running");
      await guest.keyboard.press("Space");
      await reach({ joins: 3, leaves: 0, presses: { 2: 1, 3: 1 } });
    });

    it("go on past a tick that throws when the host says so, and chat over its card", async () => {
      host.writeFile(
        "counter.ts",
        counter(
          5,
          'if (players.some(({ input }) => input.pressed("KeyX"))) throw new Error("secret");',
        ),
      );
      await reach({ version: 5 });
      await tab.keyboard.press("KeyX");
      await hostPanel.reaches("failed");
      await tab.page.locator("#chat-field").fill("sorry");
      await tab.page.locator("#chat-field").press("Enter");
      await until(async () => (await chat(hostPanel)).join().includes("sorry"));
      await host.page.screenshot({ path: "test-results/the host's error card.png" });
      await hostPanel.frame.getByRole("button", { name: "Go On" }).click();
      for (const panel of everyone()) await panel.reaches("running");
      await tab.keyboard.press("Space");
      await reach({ presses: { 2: 1, 3: 2 } });
    });

    it("offer a fourth to watch, and are told when the host's window closes", async () => {
      const watching = await guest.newPanel(async () => {
        await guest.command("Framepull: Join Match");
        await answer(guest, /from your clipboard/);
        await notifies(guest, /The match is full/);
        await guest.page
          .locator(".notifications-toasts")
          .getByRole("button", { name: "Watch" })
          .click();
      });
      await shows(watching, /Watching/);
      const second = await guest.newPanel(async () => {
        await guest.command("Framepull: Watch Match");
        await answer(guest, /from your clipboard/);
      });
      await reach({ joins: 3, leaves: 0 }, [second]);
      await shows(second, /Watching/);
      await host.close();
      for (const panel of [second, tab]) await shows(panel, /The host has ended the match/);
      await becomes(() => editor.processes(), []);
    });
  });
});
