import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { gameSource, readState } from "../support/probe.mjs";
import { chainTests } from "../support/hooks.mjs";
import { becomes, until } from "../support/wait.mjs";
import { clipboard, fromMenu, hostMatch, LIVE_SHARE, notifies, openHost } from "./players.mjs";
import { reads, shows } from "./players.mjs";

const QUESTION = /A yes lets your guests run any code on this machine/;

describe("With a stand-in for Live Share", () => {
  chainTests();
  let window, panel;

  const lines = (name) => {
    const file = path.join(window.home, name);
    const text = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
    return text.split("\n").filter(Boolean).map(JSON.parse);
  };
  const calls = () => lines("live-share.jsonl");
  const shared = ({ port, link }) => [
    "share",
    { port, displayName: "Framepull match", browseUrl: link.replace("127.0.0.1", "localhost") },
  ];
  const click = (name) =>
    window.page.locator(".notifications-toasts").getByRole("button", { name, exact: true }).click();

  async function session(command, id) {
    await window.command(`Stand-in: ${command} Session`);
    await becomes(() => calls().findLast(([call]) => call === "session"), ["session", id]);
  }

  before(async () => {
    const settings = { "framepull.playerName": "Host" };
    window = await openHost({ settings, extensions: [LIVE_SHARE] });
  });

  it("asks before a workspace game runs if Live Share denies its API", async () => {
    const deny = async (denied) => {
      await window.command("Stand-in: Deny or Allow the API");
      await becomes(() => calls().at(-1), ["denied", denied]);
    };
    await deny(true);
    panel = await window.run("denied.ts", gameSource({}), "loading");
    await notifies(window, /Live Share does not tell Framepull whether you are hosting/);
    await click("Yes, Run It");
    await panel.reaches("running");
    await window.reset();
    await deny(false);
    fs.rmSync(path.join(window.home, "live-share.jsonl"));
  });

  describe("Host Match", () => {
    let match;

    it("offers to start a session, and then shares the port and invites to both", async () => {
      match = await hostMatch(window, "Paddles");
      assert.deepEqual(calls(), []);
      await click("Start Live Share Session");
      await becomes(calls, [["session", "SESSION1"], shared(match)]);
      await becomes(
        async () => (await clipboard(window)).split("\n"),
        [
          "Come and play Paddles!",
          "1. Join my Live Share session:",
          "   https://live-share.invalid/join?SESSION1",
          '2. Open this link in a browser, or paste it into "Framepull: Join Match" in VS Code:',
          `   ${match.link.replace("127.0.0.1", "localhost")}`,
        ],
      );
      await notifies(window, new RegExp(`Port ${match.port} is shared in Live Share`));
    });

    it("shares the port again in a later session, and unshares it at the end", async () => {
      await session("End", null);
      await session("Start", "SESSION2");
      await reads(() => clipboard(window), /join\?SESSION2/);
      await fromMenu(window, "End Match");
      const unshared = ["unshare", match.port];
      await becomes(
        () => calls().slice(2),
        [["session", null], unshared, ["session", "SESSION2"], shared(match), unshared],
      );
    });

    it("shares the port at once in a session, and asks nothing for a built-in game", async () => {
      match = await hostMatch(window, "Paddles");
      assert.deepEqual(calls().at(-1), shared(match));
      assert.match(match.invite, /1\. Join my Live Share session:\n.*SESSION2\n2\./);
      assert.doesNotMatch((await window.notifications()).join(), QUESTION);
      await window.reset();
      await becomes(() => calls().at(-1), ["unshare", match.port]);
    });
  });

  describe("a workspace game", () => {
    /** Each version notes in a file that its code was loaded. */
    const source = (version) =>
      gameSource({
        title: "Versions",
        players: 2,
        update: (state) => void (state.version = "VERSION"),
      }).replace('"VERSION"', version) +
      `Reflect.get(globalThis, "process").getBuiltinModule("fs").appendFileSync(${JSON.stringify(path.join(window.home, "ran.jsonl"))}, "${version}\\n");\n`;
    const ran = () => [...new Set(lines("ran.jsonl"))];
    const save = (version) => window.writeFile("versions.ts", source(version));
    const runs = (version) => becomes(() => readState(panel), { version });
    const asks = () => notifies(window, QUESTION);
    const isQuiet = () => until(async () => !QUESTION.test((await window.notifications()).join()));

    it("does not run before a yes or after a no, in solo development too", async () => {
      panel = await window.run("versions.ts", source(1), "loading");
      await asks();
      await shows(panel, /Live Share guests can edit it/);
      await click("No");
      await isQuiet();

      // A build error that comes and goes shows that the save after it has been built.
      window.writeFile("versions.ts", "export default (");
      await panel.frame.locator(".build-error").waitFor();
      save(2);
      await panel.frame.locator(".build-error").waitFor({ state: "detached" });
      await panel.frames(30);
      assert.doesNotMatch((await window.notifications()).join(), QUESTION);
      assert.deepEqual(ran(), []);
    });

    it("runs after a yes, which holds for the whole session", async () => {
      await window.command("Framepull: Run Current Game");
      await asks();
      await click("Yes, Run It");
      await runs(2);
      save(3);
      await runs(3);
      await isQuiet();
      assert.doesNotMatch(await panel.text(), /Live Share/);
    });

    it("asks again in the next session, and the old code plays on until then", async () => {
      await session("End", null);
      save(4);
      await runs(4);
      await session("Start", "SESSION3");
      save(5);
      await asks();
      await click("No");
      await shows(panel, /The newest code is not running/);
      await panel.frames(30);
      await runs(4);
      assert.deepEqual(ran(), [2, 3, 4]);
    });

    it("is asked about when it is hosted", async () => {
      ({ panel } = await hostMatch(window, "Versions", { state: "loading" }));
      await asks();
      assert.deepEqual(ran(), [2, 3, 4]);
      await click("Yes, Run It");
      await runs(5);
    });
  });
});
