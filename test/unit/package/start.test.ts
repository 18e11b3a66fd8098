import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { scripts } from "../../../package.json";
import { notOnWindows } from "../../setup/after-test.cjs";
import { ROOT } from "../bundler/project";
import { useScratch } from "../support/scratch";

/** A program that notes what it is handed. */
const STAND_IN = `#!${process.execPath}
const call = { args: process.argv.slice(2), welcome: process.env.FRAMEPULL_WELCOME };
require("fs").appendFileSync(process.env.CALLS, JSON.stringify(call) + "\\n");
process.exitCode = process.env.EXIT_CODE;`;

/** The words that a program gets from `cmd.exe /s /c LINE`, by the rules of the two in turn. */
function windowsWords(line) {
  const words = line
    .slice(1, -1)
    .replace(/%OS%/g, "Windows_NT")
    .replace(/("[^"]*")|\^(.)/g, "$1$2");
  const found = [""];
  let quoted = false;
  for (const [text, slashes] of words.matchAll(/(\\*)"|./g)) {
    if (slashes !== undefined) {
      const isLiteral = slashes.length % 2 === 1;
      found.push(found.pop() + "\\".repeat(slashes.length >> 1) + (isLiteral ? '"' : ""));
      if (!isLiteral) quoted = !quoted;
    } else if (text === " " && !quoted) found.push("");
    else found.push(found.pop() + text);
  }
  return found;
}

describe("With a stand-in for VS Code's `code`", () => {
  const scratch = useScratch();
  const vsix = () => scratch.path("home/framepull.vsix");

  // The stand-ins are scripts with a #! line.
  before(notOnWindows);

  function addStandIn(name) {
    const file = scratch.write(name, STAND_IN);
    fs.chmodSync(file, 0o755);
    return file;
  }

  function runScript(name, { args = [], env = {}, nodeOptions = [] } = {}) {
    const calls = scratch.write("calls", "");
    const script = scripts[name].replace(/^node /, "");
    const result = spawnSync(process.execPath, [...nodeOptions, script, ...args], {
      cwd: ROOT,
      encoding: "utf8",
      env: {
        PATH: scratch.path("bin"),
        INIT_CWD: scratch.folder,
        FRAMEPULL_EDITOR_HOME: scratch.path("home"),
        CALLS: calls,
        ...env,
      },
    });
    const lines = fs.readFileSync(calls, "utf8").split("\n").filter(Boolean);
    return { ...result, calls: lines.map((line) => JSON.parse(line)) };
  }

  function assertIsExtension(file) {
    const names = Object.keys(unzipSync(fs.readFileSync(file)));
    assert.ok(names.includes("extension/dist/extension.js"));
  }

  describe("npm start", () => {
    const development = `--extensionDevelopmentPath=${ROOT}`;

    it("opens a desktop window on the checkout, and asks for the walkthrough", () => {
      addStandIn("bin/code");
      const { status, calls, stderr } = runScript("start", { args: ["my games"] });
      assert.equal(status, 0, stderr);
      const args = ["--new-window", development, scratch.path("my games")];
      assert.deepEqual(calls, [{ args, welcome: "1" }]);
    });

    it("opens a folder outside the checkout unless it is given one, and names that folder", () => {
      addStandIn("bin/code");
      const { calls, stdout } = runScript("start", { env: { HOME: scratch.folder } });
      const folder = scratch.path("framepull-games");
      assert.deepEqual(calls[0].args, ["--new-window", development, folder]);
      assert.ok(fs.existsSync(folder) && stdout.includes(folder));
    });

    it("hands Windows each path whole, even with a last backslash or a variable's name", () => {
      addStandIn("bin/cmd.exe");
      const code = scratch.write("bin/code.cmd", "");
      const folder = "a & b %OS% ^ c\\";
      const { status, calls, stderr } = runScript("start", {
        args: [folder],
        env: { comspec: "cmd.exe" },
        nodeOptions: [
          "--import",
          'data:text/javascript,Object.defineProperty(process, "platform", { value: "win32" })',
        ],
      });
      assert.equal(status, 0, stderr);
      assert.deepEqual(
        calls.map(({ args }) => windowsWords(args.at(-1))),
        [[code, "--new-window", development, scratch.path(folder)]],
      );
    });

    for (const [place, env] of [
      ["a remote window's terminal", { VSCODE_IPC_HOOK_CLI: "unused.sock" }],
      ["WSL", { WSL_DISTRO_NAME: "Debian" }],
    ] as const) {
      it(`installs the extension from ${place}, and says how to remove it`, () => {
        addStandIn("bin/code");
        const { status, calls, stdout, stderr } = runScript("start", { args: ["games"], env });
        assert.equal(status, 0, stderr);
        assert.deepEqual(
          calls.map(({ args }) => args),
          [
            ["--install-extension", vsix(), "--force"],
            ["--new-window", scratch.path("games")],
          ],
        );
        assertIsExtension(vsix());
        assert.match(stdout, /code --uninstall-extension framepull\.framepull/);
      });
    }
  });

  describe("npm run install-extension", () => {
    it("is in the README's first screen", () => {
      const lines = fs.readFileSync(path.join(ROOT, "README.md"), "utf8").split("\n");
      assert.match(lines.slice(0, 15).join("\n"), /^npm run install-extension /m);
    });

    it("builds the VSIX and installs it", () => {
      addStandIn("bin/code");
      const { status, calls, stdout, stderr } = runScript("install-extension");
      assert.equal(status, 0, stderr);
      assert.deepEqual(calls, [{ args: ["--install-extension", vsix(), "--force"] }]);
      assertIsExtension(vsix());
      assert.match(stdout, /Framepull is installed/);
    });

    it("fails if VS Code refuses it", () => {
      addStandIn("bin/code");
      const { status, stdout, stderr } = runScript("install-extension", { env: { EXIT_CODE: 1 } });
      assert.equal(status, 1);
      assert.match(stderr, /Failed: code --install-extension/);
      assert.doesNotMatch(stdout, /is installed/);
    });

    it("says how to install by hand if the only `code` is a remote one with no window", () => {
      const env = { PATH: path.dirname(addStandIn("remote-cli/code")) };
      const { status, calls, stderr } = runScript("install-extension", { env });
      assert.deepEqual([status, calls], [1, []]);
      assert.ok(stderr.includes(`"Extensions: Install from VSIX...", and pick\n${vsix()}`), stderr);
      assertIsExtension(vsix());
    });
  });
});
