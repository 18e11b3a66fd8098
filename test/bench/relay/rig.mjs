import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { buildSync } from "esbuild";
import { cpuMs, findProcesses } from "../../editor/support/processes.mjs";
import { until } from "../../editor/support/wait.mjs";
import { node, ROOT } from "../../setup/shell.mjs";

const HERE = path.join(ROOT, "test/bench/relay");
const JOIN_MS = 60_000;

export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** Runs `use` with a copy of the built product and the bench's own programs, and stops all it started. */
export async function withRig(use) {
  const rig = new Rig();
  try {
    return await use(rig);
  } finally {
    await rig.stopAll();
    fs.rmSync(rig.folder, { recursive: true, force: true });
  }
}

class Rig {
  folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "framepull-bench-")));
  dist = path.join(this.folder, "dist");
  children = [];

  constructor() {
    node(["esbuild.js"]);
    fs.cpSync(path.join(ROOT, "dist"), this.dist, { recursive: true });
    buildSync({
      entryPoints: ["guests.ts", "baseline.ts"].map((name) => path.join(HERE, name)),
      outdir: this.folder,
      bundle: true,
      platform: "node",
      external: ["bufferutil", "utf-8-validate"],
    });
  }

  /** Puts a timer round the ticks of the game processes that start from now on. */
  timeTicks() {
    const entry = path.join(this.dist, "game-process.js");
    fs.copyFileSync(path.join(HERE, "tick-timer.cjs"), path.join(this.dist, "tick-timer.cjs"));
    fs.writeFileSync(entry, `require("./tick-timer.cjs");${fs.readFileSync(entry, "utf8")}`);
  }

  /** The durations of the ticks since the last call. */
  async takeTicks() {
    const file = path.join(this.dist, "ticks.json");
    fs.rmSync(file, { force: true });
    process.kill(findProcesses(path.join(this.dist, "game-process.js"))[0].pid, "SIGUSR2");
    await until(() => fs.existsSync(file));
    return JSON.parse(fs.readFileSync(file));
  }

  /** `framepull serve tanks`: the command's process, the relay and the game. */
  async serve(game = "tanks") {
    const args = [path.join(this.dist, "cli.js"), "serve", game, "--port", "0"];
    const child = spawn(process.execPath, args, {
      env: { ...process.env, HOME: this.folder },
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.children.push(child);
    const link = String(await once(child.stdout, "data")).trim();
    const { port, hash } = new URL(link);
    return {
      link,
      port,
      code: hash.slice(1),
      processes: () => findProcesses(this.dist),
    };
  }

  async baseline(kind) {
    const script = path.join(this.folder, "baseline.js");
    const [port] = await once(this.#fork(script, kind), "message");
    return { port, processes: () => findProcesses(script) };
  }

  /** Starts guests, and waits until all are in. Returns a function that reads their totals. */
  async guests({ port, code }, options) {
    const plan = { port, code, ...options };
    const child = this.#fork(path.join(this.folder, "guests.js"), JSON.stringify(plan));
    const read = async () => (child.send("report"), (await once(child, "message"))[0]);
    const enough = options.leaversPerSecond ? 0.95 * options.count : options.count;
    for (
      const endMs = Date.now() + JOIN_MS;
      (await read()).totals.length < enough;
      await sleep(200)
    ) {
      if (Date.now() > endMs) throw new Error("The guests could not all join.");
    }
    return read;
  }

  async stopAll() {
    for (const child of this.children.splice(0).reverse()) {
      if (child.exitCode === null && child.kill()) await once(child, "exit");
    }
  }

  #fork(script, argument) {
    const child = fork(script, [argument], { execArgv: [] });
    this.children.push(child);
    return child;
  }
}

/** The server's share of a core, and each guest's rates, over some seconds. */
export async function watch(server, readGuests, seconds) {
  const pids = server.processes().map(({ pid }) => pid);
  const sample = async () => ({
    guests: await readGuests?.(),
    cpuMs: sum(pids.map(cpuMs)),
    atMs: performance.now(),
  });
  const before = await sample();
  await sleep(1000 * seconds);
  const after = await sample();
  if (after.guests?.made !== before.guests?.made) throw new Error("A guest lost its connection.");
  const rates = (name) =>
    after.guests.totals.map(
      (totals, i) =>
        (1000 * (totals[name] - before.guests.totals[i][name])) /
        (after.guests.atMs - before.guests.atMs),
    );
  return { corePercent: (100 * (after.cpuMs - before.cpuMs)) / (after.atMs - before.atMs), rates };
}

/** A figure with no target. */
export const shown = (name, value, unit) => ({ name, value, unit, target: "", pass: true });
