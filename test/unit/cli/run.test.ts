import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { gameSource, ROOT, writeProject } from "../bundler/project";

function run(args, cwd = writeProject({})): Promise<any> {
  const command = [path.join(ROOT, "dist/cli.js"), "run", ...args.split(" ")];
  return new Promise((resolve) => {
    execFile(process.execPath, command, { cwd }, (error, stdout, stderr) => {
      resolve({ code: error ? error.code : 0, stdout, stderr });
    });
  });
}

const project = (parts) => writeProject({ "game.ts": gameSource(parts) });

async function stateOf(args, cwd?) {
  const { code, stdout, stderr } = await run(args, cwd);
  assert.deepEqual([code, stderr], [0, ""]);
  return JSON.parse(stdout);
}

async function assertFails(message, args, cwd?) {
  const { code, stdout, stderr } = await run(args, cwd);
  assert.deepEqual([code, stdout], [1, ""], stderr);
  assert.match(stderr, message);
  assert.equal(stderr.match(/^\S/gm).length, 1, stderr);
  assert.doesNotMatch(stderr, /node:internal|dist.(cli|game-process)\.js/);
}

describe("framepull run", () => {
  it("runs a built-in game, holding keys through both ends of each range", async () => {
    const holds = "--hold ArrowRight@0-9 --hold ArrowRight@5-10 --hold ArrowUp@3";
    assert.deepEqual(await stateOf(`square --ticks 20 ${holds}`), { x: 216, y: 120 });
  });

  it("repeats a game with its seed, which is 0 by default", async () => {
    const cwd = project({ state: "{ n: Math.random() }" });
    const seeds = ["", " --seed 0", " --seed 7"];
    const [a, b, c] = await Promise.all(seeds.map((s) => stateOf(`game.ts --ticks 0${s}`, cwd)));
    assert.deepEqual(a, b);
    assert.notDeepEqual(a, c);
  });

  it("writes the last picture", async () => {
    const draw = "screen.setPixel(state.x, 0, 0x123456);";
    const cwd = project({ state: "{ x: 0 }", update: "state.x++;", draw });
    await stateOf("game.ts --ticks 3 --png 絵.png", cwd);
    const { width, height, data } = PNG.sync.read(fs.readFileSync(path.join(cwd, "絵.png")));
    const pixels = data.toString("hex", 8, 16);
    assert.deepEqual([width, height, pixels], [256, 256, "000000ff123456ff"]);
  });

  it("prints Map, Set, typed arrays, odd numbers and cycles", async () => {
    const state =
      "{ a: new Map([[1, 2]]), b: new Set(['x']), c: Int8Array.of(-1), d: 1 / 0, e: 1n }";
    const cwd = project({ state, update: "state.self = state;" });
    assert.deepEqual(await stateOf("game.ts --ticks 1", cwd), {
      a: { $map: [[1, 2]] },
      b: { $set: ["x"] },
      c: { $Int8Array: [-1] },
      d: { $number: "Infinity" },
      e: { $bigint: "1" },
      self: { $ref: "state" },
    });
  });

  it("prints a large state whole", async () => {
    const cwd = project({ state: "{ text: 'x'.repeat(500_000) }" });
    assert.equal((await stateOf("game.ts --ticks 1", cwd)).text.length, 500_000);
  });

  it("stops when the game quits", async () => {
    const cwd = project({ update: "state.last = tick; if (tick === 2) window.quit();" });
    assert.deepEqual(await stateOf("game.ts --ticks 100", cwd), { last: 2 });
  });

  it("prints a notice, and still the state", async () => {
    const cwd = project({ top: "export const bus = new EventTarget();" });
    const { code, stdout, stderr } = await run("game.ts --ticks 2", cwd);
    assert.deepEqual([code, stdout], [0, "{}\n"]);
    assert.match(stderr, /bus is an EventTarget, whose listeners no snapshot can read/);
  });

  it("keeps the game's logs out of stdout", async () => {
    const update =
      "console.log('tick', tick); Reflect.get(globalThis, 'process').stdout.write('raw');";
    const cwd = project({ top: "console.info('top');", update });
    const { stdout, stderr } = await run("game.ts --ticks 2", cwd);
    assert.equal(stdout, "{}\n");
    assert.match(stderr, /top\n[^]*tick 0\n[^]*tick 1\n/);
  });

  for (const [args, message] of [
    ["absent --ticks 1", /no file, folder or built-in game \(.*square/],
    [". --ticks 1", /There is no game in \./],
    ["square", /--ticks/],
    ["square --ticks 1.5", /whole number/],
    ["square --ticks 1 --seed x", /whole number/],
    ["square --ticks 1 --hold ArrowRight", /must look like ArrowRight@0-9/],
    ["square --ticks 1 --hold ArrowRight@5-1", /ends before it begins/],
    ["square --ticks 1 --hold Rigth@1", /Rigth/],
  ] as const) {
    it(`refuses ${args}`, () => assertFails(message, args));
  }

  it("reports a picture that cannot be written", () =>
    assertFails(/a.b\.png/, "square --ticks 1 --png a/b.png", writeProject({ a: "a file" })));

  for (const [what, parts, message] of [
    ["a build error", { update: "let = ;" }, /^Build error: [^]*game\.ts:5:\d+/],
    ["a Node import", { top: 'import "fs";' }, /cannot import "fs"[^]*game\.ts:1:8/],
    ["an error in init", { state: "absent" }, /init[^]*absent is not defined[^]*game\.ts:4/],
    ["an error in update", { top: "\ufeff\r", update: "state.a.b;" }, /TypeError[^]*game\.ts:5:/],
    ["an error in draw", { draw: "screen.clear('red');" }, /A colour is[^]*game\.ts:6:/],
    ["process.exit", { update: "process.exit(0);" }, /window\.quit[^]*game\.ts:5:/],
    ["an endless loop", { update: "for (;;) {}" }, /2 s[^]*game\.ts:5:/],
  ] as const) {
    it(`reports ${what}`, () => assertFails(message, "game.ts --ticks 1", project(parts)));
  }

  it("reports runaway memory", () => {
    const update = "if (kept.length < 100) kept.push(new Uint8Array(1e7).fill(1));";
    const cwd = project({ top: "const kept = [];", update });
    return assertFails(/512 MB/, "game.ts --ticks 10000000", cwd);
  });

  it("reports a file that is no game", () =>
    assertFails(
      /exports no game/,
      "a.js --ticks 1",
      writeProject({ "a.js": "export const a = 1;" }),
    ));

  it("adds as many bots as it is told, and records them", async () => {
    const cwd = writeProject({});
    assert.equal(
      (await stateOf("tanks --ticks 2 --bots 6 --record a.replay", cwd)).tanks.$map.length,
      7,
    );
    await assertFails(
      /bots must be a whole number from 0 to 1, not 2/,
      "paddles --ticks 1 --bots 2",
    );
    await assertFails(/no bot function/, "square --ticks 1 --bots 1");
  });

  it("enlarges its pictures", async () => {
    const cwd = writeProject({});
    await stateOf("square --ticks 2 --scale 3 --png a.png --gif a.gif", cwd);
    const [png, gif] = ["a.png", "a.gif"].map((name) => fs.readFileSync(path.join(cwd, name)));
    assert.deepEqual([PNG.sync.read(png).width, gif.readUInt16LE(6)], [768, 768]);
    await assertFails(/from 1 to 16/, "square --ticks 1 --scale 0");
  });
});
