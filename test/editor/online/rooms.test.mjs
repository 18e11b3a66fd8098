import assert from "node:assert/strict";
import { becomes, eventually, until } from "../support/wait.mjs";
import { ONLINE } from "./addresses.mjs";
import { countsIn, tally } from "./tally.mjs";
import { agree, Town } from "./town.mjs";
import { watchChannels } from "./visitor.mjs";

/** Runs in a page, and counts the connections that it makes. */
function countConnections() {
  window.connections = 0;
  for (const name of ["WebSocket", "RTCPeerConnection"])
    window[name] = new Proxy(window[name], {
      construct: (Class, args) => (window.connections++, new Class(...args)),
    });
}

const VIEWS = `view: { schema: schema.record({ ticks: schema.int }), see: ({ ticks }) => () => ({ ticks }) },`;

/** Expects a notice with this cause, and then that the solo game goes on. */
async function assertTold(visitor, cause) {
  assert.match(await visitor.notice(), cause);
  assert.equal(await visitor.role(), undefined);
  await becomes(() => visitor.state(), "running");
  const before = await until(async () => countsIn(await visitor.caption()).You + 1);
  await visitor.tap("Space");
  await agree([visitor], { You: before });
}

describe("An exported game's room", () => {
  const online = ONLINE.withStun;
  const town = new Town({
    tally: tally({ online }),
    edited: tally({ online, width: 65 }),
    lan: tally({ online: ONLINE.withoutStun, players: 8, fps: 10 }),
    broken: tally({
      online,
      init: ({ saved }) => {
        if (saved.get("motto", "")) throw new Error("The motto is broken");
        return { scores: {}, hash: 0, ticks: 0 };
      },
    }),
    turn: tally({ online: ONLINE.withTurn }),
    frames: tally({ online, netcode: "frames", players: 2, id: "frames" }),
    views: tally({ online, netcode: "views" })
      .replace("defineGame }", "defineGame, schema }")
      .replace("defineGame({", `defineGame({ ${VIEWS}`),
  });

  it("takes eight players on one network, makes no request before they ask, and shows the relays nothing", async () => {
    const browser = await town.browser();
    const host = await town.visit(browser, "lan", "Ann", { prepare: countConnections });
    await host.openCard();
    assert.match(await host.frame.locator("#online").innerText(), /will see your IP address/);
    assert.equal(await host.frame.evaluate(() => window.connections), 0);
    const code = await host.host();
    assert.match(code, /^\w{4}-\w{4}-\w{4}$/);
    await host.openCard();
    const link = await host.control("Invite link").inputValue();
    assert.ok(await host.frame.locator("#qr svg").isVisible());
    await host.press("Play");

    const options = { hash: new URL(link).hash, prepare: countConnections };
    const invited = await town.visit(browser, "lan", "Player", options);
    assert.equal(await invited.control("Room code").inputValue(), code);
    assert.equal(await invited.frame.evaluate(() => window.connections), 0);
    await invited.press("Join");
    const people = [host, invited];
    await agree(people, { Ann: 0, Player: 0 });
    for (let number = 3; number <= 8; number++) {
      people.push(await town.visit(browser, "lan", `P${number}`));
      await people.at(-1).join(code.toLowerCase());
      // Eight windows that draw would take all of a small machine.
      await browser.hide(people.at(-2).page);
    }
    await agree(people);
    await people[7].tap("Space");
    await agree(
      people,
      Object.fromEntries(people.map(({ name }) => [name, Number(name === "P8")])),
    );

    const seen = town.net.relays[0].messages.map(
      (text) => text + atob(JSON.parse(text)[1].content ?? ""),
    );
    assert.ok(seen.length > 14);
    assert.doesNotMatch(
      seen.join(),
      new RegExp(`${code}|${code.replaceAll("-", "")}|candidate|tally|Player`),
    );
  });

  it("has chat, bots, watchers, a way back after a reload, and removal, across two NATs and in itch.io's frame by touch", async () => {
    const phone = {
      framed: true,
      hasTouch: true,
      isMobile: true,
      viewport: { width: 390, height: 700 },
    };
    const ann = await town.visit(await town.browser(), "tally", "<b>Ann</b>", phone);
    const code = await ann.host();
    const other = await town.browser();
    const [bo, wes] = [
      await town.visit(other, "tally", "Bo"),
      await town.visit(other, "tally", "Wes"),
    ];
    await bo.join(code);
    await wes.join(code, "Watch");
    await ann.openCard();
    assert.equal(await ann.control("Invite link").count(), 0);
    await ann.press("Add Bot");
    await agree([ann, bo, wes], { "<b>Ann</b>": 0, Bo: 0, "Bot 1": 0 });
    await becomes(() => wes.roster(), ["<b>Ann</b>", "Bo", "Wes", "Bot 1"]);
    await bo.say("<i>Hi</i>");
    for (const each of [ann, wes])
      await until(async () => (await each.chat()).includes("Bo <i>Hi</i>"));

    await bo.tap("Space");
    await agree([ann, bo], { "<b>Ann</b>": 0, Bo: 1, "Bot 1": 0 });
    await bo.page.reload();
    await bo.openCard();
    await bo.press("Join");
    await agree([ann, bo], { "<b>Ann</b>": 0, Bo: 1, "Bot 1": 0 });

    await ann.frame.getByTitle("Remove Bo", { exact: true }).tap();
    await assertTold(bo, /has removed you/);
    const newCode = await eventually(async () => {
      assert.notEqual(await wes.control("Room code").inputValue(), code);
      return wes.control("Room code").inputValue();
    });
    const stranger = await town.visit(other, "tally", "Cy");
    await stranger.knock(code);
    await assertTold(stranger, /has another code/);
    await stranger.join(newCode);
    await agree([ann, wes, stranger], { "<b>Ann</b>": 0, "Bot 1": 0, Cy: 0 });
  });

  it("names the cause of each failure, and the solo game goes on", async () => {
    const [near, far] = [await town.browser(), await town.browser("symmetric")];
    const { code } = await town.match("frames", ["Ann", "Bo"], near);
    const attempt = async (browser, game, typed, cause) => {
      const visitor = await town.visit(browser, game, "Cy");
      await visitor.knock(typed);
      await assertTold(visitor, cause);
      await visitor.page.close();
    };
    const { code: tallyCode } = await town.match("tally", ["Di"], near);
    const late = await town.visit(near, "frames", "Cy");
    await late.knock(code);
    await Promise.all([
      assertTold(late, /match is full/),
      attempt(near, "frames", "0000-0000-0000", /no such room as 0000-0000-0000/),
      attempt(far, "frames", code, /need a TURN server/),
      attempt(near, "tally", code, /is for another game/),
      attempt(near, "edited", tallyCode, /different versions of the game/),
    ]);
    await late.knock("123");
    assert.match(await late.frame.locator("#online").innerText(), /has 12 letters and digits/);

    for (const relay of town.net.relays) await relay.kill();
    await late.press("Host");
    await assertTold(late, /No relay answers/);
    await late.knock(code);
    await assertTold(late, /No relay answers/);
  });

  it("tells a guest that the host's game has failed to start", async () => {
    const browser = await town.browser();
    const ann = await town.visit(browser, "broken", "Ann");
    await ann.tap("ArrowDown");
    await until(async () => (await ann.saved()).motto);
    const code = await ann.host();
    await ann.frame.getByText("The motto is broken").waitFor();
    const bo = await town.visit(browser, "broken", "Bo");
    await bo.knock(code);
    await assertTold(bo, /has not started yet/);
  });

  it("goes through a TURN server where the networks need one, from Chromium to Firefox", async () => {
    const ann = await town.visit(await town.browser("symmetric"), "turn", "Ann");
    const code = await ann.host();
    const firefox = await (await town.net.addHome("symmetric")).firefox();
    await firefox.goto(`${town.net.web.url("turn.html")}#room=${code}`);
    await eventually(() =>
      firefox.evaluate(() => document.querySelector('[aria-label="Join"]').click()),
    );
    const guest = { caption: () => firefox.evaluate(() => document.title) };
    await agree([ann, guest], { Ann: 0, Player: 0 });
    await firefox.type(" ");
    await ann.tap("Space");
    await agree([ann, guest], { Ann: 1, Player: 1 });

    // Firefox goes on from the state that Chromium made, and Chromium from the one that Firefox then makes.
    await until(async () => (await ann.roster()).length === 2);
    await ann.press("Leave");
    await agree([guest], { Player: 1 });
    await ann.join(code);
    await agree([ann, guest], { Player: 1, Ann: 0 });
  });

  for (const netcode of ["frames", "views"])
    it(`plays with netcode "${netcode}" while the host's tab is hidden, and tells its guests when the host is gone`, async () => {
      const [ann, bo] = await town.match(netcode, ["Ann", "Bo"]);
      await ann.browser.hide(ann.page);
      await bo.tap("Space");
      await agree([bo], { Ann: 0, Bo: 1 });
      const shades = new Set();
      const shade = () => `${document.querySelector("#screen").toDataURL()}`;
      await until(async () => shades.add(await bo.frame.evaluate(shade)).size > 2);
      await (netcode === "frames" ? ann.closeTab() : ann.browser.kill());
      await assertTold(
        bo,
        netcode === "frames" ? /The host has ended the match/ : /The host is gone/,
      );
    });

  it("sends no code and no saved data that the game has not read, and cuts off a page that sends nonsense", async () => {
    const browser = await town.browser();
    const visit = (name) => town.visit(browser, "tally", name, { prepare: watchChannels });
    const [ann, bo] = [await visit("Ann"), await visit("Bo")];
    for (const each of [ann, bo]) {
      for (const key of ["Space", "ArrowUp", "ArrowDown"]) await each.tap(key);
      await until(async () => (await each.saved()).motto);
    }
    const code = await ann.host();
    await bo.join(code);
    await agree([ann, bo], { Ann: 0, Bo: 0 });
    await bo.tap("Space");
    await agree([ann, bo], { Ann: 0, Bo: 1 });
    for (const each of [ann, bo]) {
      const all = await each.frame.evaluate(() =>
        window.received.map((data) => new TextDecoder().decode(data)),
      );
      assert.doesNotMatch(all.join(), /kept by|"part"|"want"/);
      assert.ok(Math.max(...all.map(({ length }) => length)) < 2000);
    }

    await bo.frame.evaluate(() => window.channels.at(-1).send(new Uint8Array(5000)));
    await assertTold(bo, /too many messages or a wrong one/);
    await bo.join(code);
    await ann.frame.evaluate(() =>
      window.channels.at(-1).send(new TextEncoder().encode('\x02{"term":"x"}')),
    );
    await assertTold(bo, /The host sent something that is not valid/);
    await agree([ann], { Ann: 0 });

    // The solo game has read the value that the match now changes, so it must not go on with its old copy.
    await bo.join(code);
    await agree([ann, bo]);
    await bo.tap("ArrowDown");
    await until(async () => (await ann.saved()).motto !== "set by player 1");
    await ann.leave();
    await agree([ann], { You: 0 });
  });

  it("tells the player of a browser with no WebRTC so", async () => {
    const webkit = await (await town.net.addHome()).webkit();
    await webkit.goto(town.net.web.url("tally.html"));
    const hasWebRtc = await webkit.evaluate(() => "RTCPeerConnection" in window);
    // The bar is laid out again at the first frame, and a click could miss its button.
    await until(() => webkit.evaluate(() => document.title.startsWith("You")));
    await webkit.evaluate(() => document.querySelector('[aria-label="Play Online"]').click());
    await webkit.click('[aria-label="Host"]');
    const text = () => webkit.evaluate(() => document.querySelector("#online").innerText);
    await eventually(async () =>
      assert.match(await text(), hasWebRtc ? /Your room/ : /has no WebRTC/),
    );
  });
});
