import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gunzipSync, gzipSync, inflateRawSync } from "node:zlib";
import { gameSource, ROOT, writeProject } from "../bundler/project";
import { CLI, exec, framepull } from "../support/command-line";
import { readGif } from "./read-gif.mjs";

const FIXTURES = path.join(ROOT, "test/fixtures/format-1");

describe("sharing on the command line", () => {
  let cwd;
  beforeEach(() => (cwd = writeProject({})));

  const write = (parts) => writeProject({ "game.ts": gameSource(parts) }, cwd);
  const read = (name) => fs.readFileSync(path.join(cwd, name));

  async function succeeds(args, warning = /^$/) {
    const { code, stdout, stderr } = await framepull(args, cwd);
    assert.equal(code, 0, stderr);
    assert.match(stderr, warning);
    return stdout;
  }

  async function fails(args, message) {
    const { code, stdout, stderr } = await framepull(args, cwd);
    assert.deepEqual([code, stdout], [1, ""], stderr);
    assert.match(stderr, message);
  }

  it("takes --hold before the game", async () => {
    const printed = await succeeds("run --hold ArrowRight@0-1 --hold ArrowUp@0 square --ticks 3");
    assert.deepEqual(JSON.parse(printed), { x: 144, y: 120 });
  });

  it("replays a recorded run to the same state, from a small file", async () => {
    const holds = "--hold start@0 --hold Space@20 --hold ArrowLeft@30-60 --hold Space@90";
    const state = await succeeds(`run blocks --ticks 600 --seed 5 ${holds} --record 記録.replay`);
    assert.equal(await succeeds("replay blocks 記録.replay"), state);
    assert.ok(read("記録.replay").length < 5000);
  });

  it("plays a replay of format 1", async () => {
    cwd = FIXTURES;
    const printed = await succeeds("replay game.ts walk.replay", /^$|code has changed/);
    assert.deepEqual(JSON.parse(printed), {
      walker: { x: 20, trail: { $set: [11, 20] } },
      rolls: {
        $map: [
          [10, 73],
          [60, 681],
        ],
      },
      visits: { $Uint8Array: [43, 33, 7, 7] },
      best: 25,
      name: "",
      far: { $number: "Infinity" },
    });
  });

  it("plays a replay of format 1 with the native Math, its own module-level randomness and its sprites", async () => {
    const fixture = (name) => fs.readFileSync(path.join(FIXTURES, "native-math", name));
    writeProject({ "game.ts": fixture("game.ts"), "a.replay": fixture("orbit.replay") }, cwd);
    assert.equal(await succeeds("replay game.ts a.replay"), `${fixture("state.json")}`);
  });

  for (const [format, name] of [2, 3].flatMap((each) => [
    [each, "from-start"],
    [each, "from-snapshot"],
  ])) {
    it(`plays a replay of format ${format}: ${name}`, async () => {
      cwd = path.join(FIXTURES, `../format-${format}`);
      const printed = await succeeds(`replay game.ts ${name}.replay`, /^$|code has changed/);
      assert.equal(printed, `${read(`${name}.json`)}`);
    });
  }

  it("plays the replays in format-3/tiled, whose state holds a map while music plays", async () => {
    cwd = path.join(FIXTURES, "../format-3/tiled");
    for (const from of ["start", "snapshot"]) {
      const { foes } = JSON.parse(await succeeds(`replay game.ts from-${from}.replay`));
      // The foe has walked from 8 up to the wall.
      assert.equal(foes[0].x, 4);
    }
  });

  it("plays the replays of format 4 to their end, and says that Framepull has changed their camera", async () => {
    cwd = path.join(FIXTURES, "../format-4");
    for (const from of ["start", "snapshot"]) {
      const { code, stdout, stderr } = await framepull(`replay game.ts from-${from}.replay`, cwd);
      assert.deepEqual([code, JSON.parse(stdout).foes[0].x], [1, 4]);
      assert.match(
        stderr,
        /^This replay was recorded with Framepull 0\.3\.0 or earlier, .* because Framepull has changed.*\n.*diverges at tick \d+: state\.camera/,
      );
    }
  });

  for (const folder of ["format-5", "format-5/with-closures"]) {
    it(`plays the replays in ${folder}`, async () => {
      cwd = path.join(FIXTURES, "..", folder);
      for (const from of ["start", "snapshot"]) {
        const printed = await succeeds(`replay game.ts from-${from}.replay`, /^$|code has changed/);
        assert.equal(printed, `${read("state.json")}`);
      }
    });
  }

  it("blames the author's code for nothing in a replay from another version, and still reaches its bug", async () => {
    const rewrite = (change) => {
      const file = { ...JSON.parse(`${gunzipSync(read("a.replay"))}`), version: "0.3.9" };
      change(file);
      writeProject({ "old.replay": gzipSync(JSON.stringify(file)) }, cwd);
    };
    const otherHashes = (file) => (file.hashes = file.hashes.replace(/^..../, "AAAA"));
    write({ state: "{ n: 0 }", update: "if (++state.n === 9) state.hero.jump();" });
    await succeeds("run game.ts --ticks 5 --record a.replay");
    rewrite((file) => (file.game.code = "built another way"));
    assert.equal(await succeeds("replay game.ts old.replay"), '{"n":5}\n');

    await fails("run game.ts --ticks 50 --record a.replay", /TypeError/);
    rewrite(() => {});
    await fails("replay game.ts old.replay", /^(?![^]*Framepull)[^]*TypeError/);
    rewrite(otherHashes);
    await fails(
      "replay game.ts old.replay",
      /^This replay was recorded with Framepull 0\.3\.9, .*code is the same, .* because Framepull has changed\.\n.*diverges at tick 0[^]*TypeError/,
    );
  });

  for (const file of fs.readdirSync(path.join(FIXTURES, "../built-in"))) {
    it(`plays ${file} to its end, on the build that recorded it`, async () => {
      cwd = path.join(FIXTURES, "../built-in");
      assert.ok(JSON.parse(await succeeds(`replay ${file.replace(/-\w+\.replay$/, "")} ${file}`)));
    });
  }

  it("says that a replay is of another game, even if its state cannot be restored", async () => {
    fs.copyFileSync(path.join(FIXTURES, "walk.replay"), path.join(cwd, "a.replay"));
    await fails(
      "replay square a.replay",
      /^a\.replay is a replay of "Format 1", not of "Square"\.\n$/,
    );
  });

  it("knows a replay's game by its id, under a new title and in a new place", async () => {
    const source = (title) =>
      gameSource({}).replace("  init", `  id: "mine", title: "${title}", init`);
    writeProject({ "game.ts": source("Old"), "moved/main.ts": source("New") }, cwd);
    await succeeds("run game.ts --ticks 5 --record a.replay");
    assert.equal(await succeeds("replay moved/main.ts a.replay", /code has changed/), "{}\n");
  });

  it("says that the code has changed, and fails at the first tick that diverges", async () => {
    write({ state: "{ n: 0 }", update: "state.n++;" });
    await succeeds("run game.ts --ticks 50 --record a.replay");
    write({ state: "{ n: 0 }", update: "state.n += 1;" });
    assert.equal(await succeeds("replay game.ts a.replay", /code has changed/), '{"n":50}\n');
    write({ state: "{ n: 0 }", update: "state.n += tick === 17 ? 2 : 1;" });
    await fails("replay game.ts a.replay", /code has changed[^]*diverges at tick 17:/);
  });

  it("makes a run that throws a test, which fails until the bug is fixed", async () => {
    write({ update: 'if (input.pressed("Space")) state.hero.jump();' });
    const thrown = /TypeError[^]*game\.ts:5:/;
    await fails("run game.ts --ticks 50 --hold Space@9 --record bug.replay", thrown);
    await fails("replay game.ts bug.replay", thrown);
    write({ update: 'if (input.pressed("Space")) state.jumped = tick;' });
    assert.equal(await succeeds("replay game.ts bug.replay", /changed/), '{"jumped":9}\n');
  });

  it("runs init in a replay from the start, so that a fix there makes it pass", async () => {
    const update = "state.hero.x = state.act();";
    write({ state: "{ act: () => 1 }", update });
    await fails("run game.ts --ticks 50 --record bug.replay", /TypeError/);
    write({ state: "{ act: () => 1, hero: {} }", update });
    assert.match(await succeeds("replay game.ts bug.replay", /changed/), /"hero":{"x":1}/);
  });

  it("takes an instance of another class for a divergence, and names the path of one", async () => {
    const top = "class Bat { x = 0 } class Rat { x = 0 } const LOOK = { color: 1 };";
    const parts = {
      top,
      state: "{ look: LOOK, foes: [new Bat(), new Bat()] }",
      update: "state.foes[1].x++;",
    };
    write(parts);
    await succeeds("run game.ts --ticks 50 --record a.replay");
    write({ ...parts, top: top.replace("color: 1", "color: 2") });
    await succeeds("replay game.ts a.replay", /changed/);
    write({ ...parts, state: parts.state.replace("new Bat()]", "new Rat()]") });
    await fails(
      "replay game.ts a.replay",
      /diverges at tick 0: state\.foes\[1\] is not what was recorded/,
    );
    write({ ...parts, update: "state.foes[1].x += tick === 17 ? 2 : 1;" });
    await fails(
      "replay game.ts a.replay",
      /diverges at tick 17:.*By tick 49, state\.foes\[1\]\.x differs/,
    );
  });

  it("finds a divergence in a state that lives at module level", async () => {
    const parts = {
      top: "const game = (globalThis.forDebugging = { hero: { x: 0 } });",
      state: "game",
      update: "game.hero.x++;",
    };
    write(parts);
    await succeeds("run game.ts --ticks 20 --record a.replay");
    write({ ...parts, update: "game.hero.x += tick === 7 ? 2 : 1;" });
    await fails("replay game.ts a.replay", /diverges at tick 7:/);
  });

  it("writes no replay that would not play", async () => {
    write({ update: "state.id = crypto.randomUUID();" });
    await fails(
      "run game.ts --ticks 1 --record a.replay",
      /not deterministic, so no replay was written.*state\.id/,
    );
    assert.deepEqual(fs.readdirSync(cwd), ["game.ts"]);
  });

  it("gives a game one NODE_ENV, and none of Node's globals", async () => {
    write({
      state:
        "{ seen: [process.env.NODE_ENV, typeof Buffer, typeof process, typeof globalThis.process] }",
    });
    const { seen } = JSON.parse(await succeeds("run game.ts --ticks 1"));
    assert.deepEqual(seen, ["production", "undefined", "undefined", "undefined"]);
  });

  it("refuses a missing file, a cut-off one, and a run too long to record", async () => {
    writeProject(
      { "a.replay": fs.readFileSync(path.join(FIXTURES, "walk.replay")).subarray(0, 99) },
      cwd,
    );
    await fails("replay square b.replay", /^There is no file b\.replay\.\n$/);
    await fails("replay square a.replay", /^a\.replay is cut off\.\n$/);
    await fails("run square --ticks 1000001 --record a.replay", /may have 1,000,000 ticks/);
  });

  it("writes the last 10 s as a GIF, also of a game that quits early", async () => {
    const update =
      "state.n = tick; if (tick === 0) window.setSize(64, 2); if (tick === 699) window.quit();";
    write({ state: "{ n: 0 }", update, draw: "screen.clear(state.n);" });
    await succeeds("run game.ts --ticks 5000 --gif a.gif");
    const { lengthMs, frames } = readGif(read("a.gif"));
    assert.deepEqual([lengthMs, frames[0].at(0, 0), frames.at(-1).at(0, 0)], [10_000, 101, 699]);
  });

  it("exports online play only for a game that asks for it, and says which line does", async () => {
    const exported = async (fields, warning?) => {
      writeProject(
        { "game.ts": gameSource({}).replace("({", `({ id: "a", players: 2, ${fields}`) },
        cwd,
      );
      await succeeds("export game.ts --out a.html", warning);
      const html = `${read("a.html")}`;
      const data = JSON.parse(/id="data"[^>]*>(.*)<\/script>/.exec(html)[1]);
      const scripts = [data.page, data.worker].map((each) =>
        inflateRawSync(Buffer.from(each, "base64")),
      );
      return { html, data, hasNetwork: /RTCPeerConnection|WebSocket/.test(scripts.join()) };
    };
    const plain = await exported("", /add this line to defineGame: online: true,/);
    assert.deepEqual([plain.hasNetwork, /connect-src/.test(plain.html)], [false, false]);
    assert.equal((await exported("online: false,")).hasNetwork, false);

    const own = await exported('online: { relays: ["wss://relay.example.com/a;b"] },');
    assert.match(own.html, /; connect-src wss:\/\/relay\.example\.com"/);
    assert.ok(own.hasNetwork && own.data.online.iceServers.length > 0);
    assert.ok(own.html.length - plain.html.length < 150_000);
  });

  it("exports no game that cannot start", async () => {
    write({ state: "absent" });
    await fails("export game.ts --out a.html", /absent is not defined[^]*game\.ts:4/);
    assert.deepEqual(fs.readdirSync(cwd), ["game.ts"]);
  });

  const itOutsideWindows = process.platform === "win32" ? it.skip : it;

  itOutsideWindows("leaves an existing file whole when a write fails halfway", async () => {
    writeProject({ "a.html": "the old page" }, cwd);
    // With its signal ignored, a limit on the size of files acts as a full disk does.
    const ignore = "--import=data:text/javascript,process.on('SIGXFSZ',()=>{})";
    const limited = ["-c", 'ulimit -f 8; exec "$@"', "sh", process.execPath, ignore, CLI];
    const { code, stderr } = await exec(
      "sh",
      [...limited, "export", "square", "--out", "a.html"],
      cwd,
    );
    assert.deepEqual([code, stderr], [1, "Cannot write a.html: file too large.\n"]);
    assert.deepEqual([fs.readdirSync(cwd), `${read("a.html")}`], [["a.html"], "the old page"]);
  });

  itOutsideWindows("writes into a pipe, and leaves it a pipe", async () => {
    execFileSync("mkfifo", ["pipe"], { cwd });
    const pipe = fs.openSync(
      path.join(cwd, "pipe"),
      fs.constants.O_RDONLY | fs.constants.O_NONBLOCK,
    );
    await succeeds("run square --ticks 1 --png pipe");
    assert.equal(fs.readFileSync(pipe).toString("latin1", 1, 4), "PNG");
    fs.closeSync(pipe);
  });
});
