import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { parseInvite } from "../../../extension/match/invite";
import { PROTOCOL_VERSION } from "../../../extension/protocol/guest-messages";
import { DIST, until, useScratch } from "../support/scratch";
import { connect, listenOn, rawGuest } from "./rig";

const source = (title, parts = "") => `import { defineGame } from "framepull";
export default defineGame({ title: "${title}", init: () => ({}), update() {}, draw() {}, ${parts} });`;

describe("the command line's servers", () => {
  const scratch = useScratch();
  before(function () {
    // These tests signal process groups.
    if (process.platform === "win32") this.skip();
  });

  /** Runs the command in a process group of its own, as a terminal does. */
  function start(command, ...args) {
    const temp = fs.mkdtempSync("/tmp/framepull-test-");
    const child = spawn(process.execPath, [`${DIST}/cli.js`, command, "--port", "0", ...args], {
      detached: true,
      cwd: scratch.folder,
      env: { ...process.env, HOME: scratch.folder, TMPDIR: temp },
    });
    const processes = () =>
      execFileSync("ps", ["-Aww", "-o", "pgid=,stat=,pid=,command="], { encoding: "utf8" })
        .split("\n")
        .map((line) => line.trim().split(/ +/))
        .filter(([group, state]) => Number(group) === child.pid && !state.startsWith("Z"))
        .map(([, , pid, ...command]) => ({ pid: Number(pid), command: command.join(" ") }));
    const run = {
      pid: child.pid,
      stdout: "",
      stderr: "",
      processes,
      closed: once(child, "close"),
      invite: () => until(() => parseInvite(run.stdout), 30_000),
      async leavesNothing() {
        const [code] = await run.closed;
        await until(() => processes().length === 0);
        assert.deepEqual(fs.readdirSync(temp), []);
        return code;
      },
    };
    child.stdout.on("data", (text) => (run.stdout += text));
    child.stderr.on("data", (text) => (run.stderr += text));
    scratch.defer(() => {
      for (const { pid } of processes()) process.kill(pid, "SIGKILL");
      fs.rmSync(temp, { recursive: true });
    });
    return run;
  }

  const fetchPage = async ({ port }) => (await fetch(`http://127.0.0.1:${port}/`)).text();

  describe("framepull serve", () => {
    it("prints a link that lets a guest in, with bots, on a free port for a busy one", async () => {
      const busy = await listenOn(scratch, net.createServer());
      const run = start("serve", "tanks", "--bots", "3", "--port", `${busy}`);
      const invite = await run.invite();
      assert.match(run.stdout, /^http:\/\/127\.0\.0\.1:\d+\/#[0-9A-Z]{16}\n$/);
      assert.match(await fetchPage(invite), /<title>Framepull/);
      const guest = await connect(scratch, invite);
      await until(async () => {
        await guest.pull();
        // Labels are sent only when they change, which they do not while the guest has the help card.
        const labels = guest.all("frame").flatMap((frame) => frame.labels ?? []);
        return labels.some(({ text }) => /Bot \d/.test(text));
      });

      process.kill(-run.pid, "SIGINT");
      assert.equal(await run.leavesNothing(), 0);
      assert.equal(await until(() => guest.client.endReason), "ended");
      assert.match(
        run.stderr,
        /^Port \d+ is busy\.\nTanks is running.*\nGuests receive .* code.*\n$/,
      );
    });

    it("reloads a saved game, and tells its guests when it is killed", async () => {
      const run = start("serve", scratch.write("game.ts", source("One")));
      const guest = await connect(scratch, await run.invite());
      scratch.write("game.ts", source("Two"));
      const captions = () => guest.all("frame").map(({ stage }) => stage?.caption);
      await until(async () => (await guest.pull(), captions().includes("Two")));
      process.kill(run.pid, "SIGKILL");
      await run.leavesNothing();
      assert.equal(await until(() => guest.client.endReason), "ended");
    });

    it("leaves nothing behind when its terminal closes", async () => {
      const run = start("serve", "paddles");
      await run.invite();
      process.kill(-run.pid, "SIGHUP");
      assert.equal(await run.leavesNothing(), 0);
    });

    it("fails when its relay dies", async () => {
      const run = start("serve", "paddles");
      await run.invite();
      process.kill(
        run.processes().find(({ command }) => command.includes("relay.js")).pid,
        "SIGKILL",
      );
      assert.equal(await run.leavesNothing(), 1);
      assert.match(run.stderr, /\nThe relay has stopped\.\n$/);
    });

    const failures = [
      ["a game that is not there", /no file, folder or built-in game/, ["nonesuch"]],
      ["a syntax error", /game\.ts:2/, ["game.ts"], "}{"],
      [
        "a game that cannot start",
        /no start/,
        ["game.ts"],
        'init() { throw new Error("no start") }',
      ],
      ["bots for a game with none", /Square has no bot/, ["square", "--bots", "1"]],
      ["too many bots", /takes 2 players/, ["game.ts", "--bots", "3"], "players: 2, bot: () => []"],
    ];
    for (const [name, message, args, parts] of failures) {
      it(`fails with one message at ${name}`, async () => {
        scratch.write("game.ts", source("Bad", parts));
        const run = start("serve", ...args);
        assert.deepEqual([await run.leavesNothing(), run.stdout], [1, ""]);
        assert.match(run.stderr, message);
        assert.equal(run.stderr.match(/^\S/gm).length, 1, run.stderr);
      });
    }
  });

  describe("framepull play", () => {
    it("serves the newest tab that has the code, with hot reload, until Ctrl+C", async () => {
      const run = start("play", scratch.write("game.ts", source("One")));
      const invite = await run.invite();
      assert.match(await fetchPage(invite), /<title>Framepull/);
      assert.equal((await rawGuest(scratch, invite, { code: "wrong" })).refusal, "code");
      await assert.rejects(
        rawGuest(scratch, invite, {}, { origin: "http://example.invalid" }),
        /403/,
      );

      const open = async () => {
        const tab = await rawGuest(scratch, invite, null);
        tab.send({
          type: "hello",
          protocol: PROTOCOL_VERSION,
          code: invite.code,
          name: "",
          watch: false,
        });
        tab.send({ type: "ready" });
        return tab;
      };
      const shows = (tab, caption) =>
        until(() => tab.messages.some(({ stage }) => stage?.caption === caption));
      const first = await open();
      await shows(first, "One");
      scratch.write("game.ts", source("Two"));
      await shows(first, "Two");
      const second = await open();
      await shows(second, "Two");
      second.socket.send("{");
      await until(() => first.refusal === "replaced" && second.refusal === "misbehaved");

      process.kill(-run.pid, "SIGINT");
      assert.equal(await run.leavesNothing(), 0);
      assert.equal(run.stderr, "Open this link to play. Ctrl+C ends it.\n");
    });
  });
});
