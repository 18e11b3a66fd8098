import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { ROOT } from "../bundler/project";

/** Runs a set-up script whose one step is a Node program with this source. */
function runStep(source, options) {
  const script = `import { main, node } from "./test/setup/shell.mjs";
    await main(() => node(["-e", ${JSON.stringify(source)}], ${JSON.stringify(options)}));`;
  const args = ["--input-type=module", "-e", script];
  return spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8", timeout: 60_000 });
}

describe("A set-up step", () => {
  it("that hangs is named while it runs, and is ended with all that it has printed", () => {
    const source =
      "console.log(6 * 7); process.on('SIGTERM', () => {}); setTimeout(() => {}, 50_000)";
    const { status, stderr } = runStep(source, { quiet: true, remindMs: 50, timeout: 3000 });
    assert.equal(status, 1);
    assert.match(stderr, /^Still running after 0.05 s: node.* -e .*\nStill running after 0.1 s: /);
    assert.match(stderr, /\n42\s+Gave up after 3 s: node.* -e console/);
  });

  it("that ends in time says nothing, and keeps no one waiting", () => {
    const { status, stdout, stderr } = runStep("console.log(1)", { quiet: true });
    assert.deepEqual([status, stdout, stderr], [0, "", ""]);
  });
});

describe("FRAMEPULL_CODE_SERVER", () => {
  it("is refused if it names no release", () => {
    const script =
      'import("./test/setup/code-server-releases.mjs").then((it) => it.chosenRelease())';
    const env = { ...process.env, FRAMEPULL_CODE_SERVER: "latest" };
    const { stderr } = spawnSync(process.execPath, ["-e", script], { cwd: ROOT, env });
    assert.match(`${stderr}`, /FRAMEPULL_CODE_SERVER must be oldest or newest, not latest\./);
  });
});
