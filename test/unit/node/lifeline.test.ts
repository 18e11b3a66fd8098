import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import { notOnWindows } from "../../setup/after-test.cjs";
import { DIST, until, useScratch } from "../support/scratch";

/** Starts one child as the product does, and does nothing else. */
const OWNER = `
  const { Child } = require("./extension/node/child");
  const [, folder, name, ...args] = process.argv;
  new Child(folder, name, { args }, () => {});`;

describe("a child process whose owner is killed", function () {
  before(notOnWindows);
  const scratch = useScratch();

  /** The owner gets a process group of its own, by which all that it has started is found. */
  function startOwner(folder, name, ...args) {
    const owner = spawn(process.execPath, ["--import=tsx", "-e", OWNER, folder, name, ...args], {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, TMPDIR: scratch.folder },
    });
    const living = () =>
      execFileSync("ps", ["-A", "-o", "pgid=,stat=,pid="], { encoding: "utf8" })
        .split("\n")
        .map((line) => line.trim().split(/ +/))
        .filter(([group, state]) => Number(group) === owner.pid && !state.startsWith("Z"))
        .map(([, , pid]) => Number(pid));
    scratch.defer(() => living().forEach((pid) => process.kill(pid, "SIGKILL")));
    return async function kill() {
      assert.ok(living().length > 1);
      owner.kill("SIGKILL");
      await until(() => living().length === 0);
    };
  }

  for (const [name, ...args] of [
    ["builder", "missing/game.ts", "run"],
    ["game-process"],
    ["relay", '{ "port": 0 }'],
    ["capture"],
    ["formats"],
  ]) {
    it(`ends, though it is stuck in a loop: ${name}`, async () => {
      const [entry, mark] = [`${DIST}/${name}.js`, scratch.path("stuck")];
      scratch.write(
        `${name}.js`,
        `require(${JSON.stringify(entry)});
        require("node:fs").writeFileSync(${JSON.stringify(mark)}, "");
        for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);`,
      );
      const kill = startOwner(scratch.folder, name, ...args);
      await until(() => fs.existsSync(mark));
      await kill();
    });
  }

  it("takes with it an esbuild that is stuck", async () => {
    const entry = scratch.write("game.ts", 'import "slow";');
    const pipe = scratch.write("node_modules/slow/index.js", "");
    fs.rmSync(pipe);
    execFileSync("mkfifo", [pipe]);
    const kill = startOwner(DIST, "builder", entry, "run");
    // A named pipe can be opened for writing only once esbuild is reading it, which then waits for ever.
    const { O_WRONLY, O_NONBLOCK } = fs.constants;
    const end = await until(() => fs.promises.open(pipe, O_WRONLY | O_NONBLOCK).catch(() => {}));
    scratch.defer(() => end.close());
    await kill();
  });
});
