import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { writeGame } from "../../../extension/bundler/templates";
import { ROOT, writeProject } from "../bundler/project";
import { brokenLinks, manualPages } from "./links.mjs";

const MOCHA = path.join(ROOT, "node_modules/mocha/bin/mocha.js");
const TSC = path.join(ROOT, "node_modules/typescript/bin/tsc");
const NPM_OPTIONS = "--prefer-offline --no-audit --no-fund";
/** What `npm test` and git hooks set would point the commands back at this checkout. */
const INHERITED = /^(npm_config_local_prefix|GIT_(DIR|INDEX_FILE|WORK_TREE))$/;

/** Through a shell, since npm is a batch file on Windows. */
function shell(command, cwd) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !INHERITED.test(name)),
  );
  const { status, stdout, stderr } = spawnSync(command, {
    cwd,
    env,
    shell: true,
    encoding: "utf8",
  });
  assert.equal(status, 0, `${command}\n${stdout}${stderr}`);
  return stdout;
}

function packed() {
  const folder = writeProject({});
  shell(`npm pack --pack-destination "${folder}"`, ROOT);
  return path.join(folder, fs.readdirSync(folder)[0]);
}

/** A repository whose one commit is the working tree as it is now. */
function gitUrl() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-git-"));
  process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
  const git = `git --work-tree="${ROOT}" -c user.name=test -c user.email=test@example.invalid`;
  shell(`git init -q && ${git} add -A && ${git} commit -q --no-gpg-sign -m Snapshot`, folder);
  return `git+${pathToFileURL(folder)}`;
}

const TESTS = `
it("drives a game that the test made", () => {
  const dot = Sprite.fromText("r", { r: 0xff0000 });
  const game = drive(defineGame({
    init: () => ({ x: 0 }),
    update(state, { input }) { state.x += input.axis("left", "right"); },
    draw(state, screen) { screen.sprite(dot, state.x, 0); },
  }));
  assert.equal(game.hold("right").step(3).screen.getPixel(3, 0), 0xff0000);
});
it("drives a game with assets", async () => {
  assert.ok((await driveFile("hop/game.ts")).hold("right").step(30).state.hero.x > 80);
});`;

const TYPED_TEST = `import { defineGame, type Screen } from "framepull";
import { drive, driveFile } from "framepull/driver";
const game = drive(defineGame({ init: () => ({ x: 0 }), update() {}, draw() {} }));
export const read: [number, Screen, number] = [game.state.x, game.screen, game.sounds.length];
export const later: Promise<{ state: { y: 1 } }> = driveFile<{ y: 1 }>("game.ts");
// @ts-expect-error The state has no such field.
game.state.y;
// @ts-expect-error There is no such key.
game.hold("Rigth");
// @ts-expect-error A colour is a number.
game.screen.clear("red");
`;

const FILES = {
  "package.json": { private: true },
  "test/a.cjs": `const assert = require("node:assert");
    const { defineGame, Sprite } = require("framepull");
    const { drive, driveFile } = require("framepull/driver");${TESTS}`,
  "test/b.mjs": `import assert from "node:assert";
    import { defineGame, Sprite } from "framepull";
    import { drive, driveFile } from "framepull/driver";${TESTS}`,
  "typed.mts": TYPED_TEST,
  "typed.cts": TYPED_TEST,
  "tsconfig.json": {
    compilerOptions: { module: "NodeNext", lib: ["ES2023"], types: [], strict: true, noEmit: true },
    include: ["typed.*", "hop"],
    exclude: ["hop/framepull.d.ts"],
  },
};

for (const [name, source] of [
  ["npm pack", packed],
  ["a git URL", gitUrl],
] as const) {
  describe(`The package from ${name}`, function () {
    this.timeout(300_000);
    let folder;
    const node = (script, args) => shell(`"${process.execPath}" "${script}" ${args}`, folder);

    before(async () => {
      folder = writeProject(FILES);
      shell(`npm install ${NPM_OPTIONS} "${source()}"`, folder);
      await writeGame(path.join(ROOT, "dist"), "platformer", path.join(folder, "hop"), "Hop");
    });

    it("holds no sources, and needs esbuild alone", () => {
      const list = (inside) =>
        fs.readdirSync(path.join(folder, inside)).filter((n) => !/^[.@]/.test(n));
      assert.deepEqual(list("node_modules"), ["esbuild", "framepull"]);
      assert.deepEqual(list("node_modules/framepull"), [
        "LICENSE",
        "README.md",
        "dist",
        "docs",
        "package.json",
      ]);
    });

    it("has the manual, and no link or picture that leads nowhere", () => {
      const installed = path.join(folder, "node_modules/framepull");
      assert.deepEqual(manualPages(installed), manualPages(ROOT));
      assert.deepEqual(brokenLinks(installed, ["README.md", ...manualPages(installed)]), []);
    });

    it("has the command, for built-in games and source files", () => {
      const command = path.join("node_modules", ".bin", "framepull");
      const run = (args) => JSON.parse(shell(`${command} run ${args}`, folder));
      assert.deepEqual(run("square --ticks 2 --hold ArrowLeft@0"), { x: 120, y: 128 });
      assert.equal(run("hop/game.ts --ticks 2").ticks, 2);
    });

    it("has the driver, for mocha in CommonJS and ES modules", () => {
      assert.match(node(MOCHA, "--timeout 60000"), /4 passing/);
    });

    it("has types that need no others", () => {
      assert.equal(node(TSC, "--skipDefaultLibCheck"), "");
    });

    it("has types that agree with those that New Game writes", () => {
      writeProject({ "hop/typed.ts": TYPED_TEST }, folder);
      assert.equal(node(TSC, "-p hop"), "");
    });
  });
}
