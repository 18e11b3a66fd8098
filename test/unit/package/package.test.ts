import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { version } from "../../../package.json";
import { ROOT, writeProject } from "../bundler/project";
import { listings } from "../support/listings";
import { gitUrl, linkPage, packed, shell } from "./installs";
import { brokenLinks, manualPages } from "./links.mjs";

const MOCHA = path.join(ROOT, "node_modules/mocha/bin/mocha.js");
const TSC = path.join(ROOT, "node_modules/typescript/bin/tsc");

const [INSTALL_GLOBALLY, INSTALL, ...COMMANDS] = commandsIn("docs/command-line.md");

/** The lines of a page's shell listings, with no comments. */
function commandsIn(page) {
  const lines = listings(page, "sh").join("").trim().split("\n");
  return lines.map((line) => line.replace(/\s+#.*/, ""));
}

const installing = (command, source) =>
  command.replace(`path/to/framepull-${version}.tgz`, `"${source}"`);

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
  assert.ok((await driveFile("hop/game.ts")).tap("Enter").hold("right").step(30).state.hero.x > 80);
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

    before(() => {
      folder = writeProject(FILES);
      shell(installing(INSTALL, source()), folder);
      const printed = shell("npx framepull new hop --template platformer", folder);
      assert.match(printed, /^ {2}npx framepull play hop$/m);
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
      assert.equal(run("hop/game.ts --ticks 2").menu.shown.page, "title");
    });

    it("runs every command of the manual", async () => {
      for (const command of COMMANDS) {
        if (/^framepull (play|serve) /.test(command)) {
          assert.match(await linkPage(`npx ${command} --port 0`, folder), /<script/, command);
        } else {
          shell(`npx ${command}`, folder);
          for (const [file] of command.matchAll(/\S+\.(png|replay|html|zip)/g)) {
            assert.ok(fs.statSync(path.join(folder, file)).size > 0, command);
          }
        }
      }
      const offered = shell("npx framepull --help", folder).match(/(?<=^ {2})(?!help)\w+/gm);
      assert.deepEqual(new Set(COMMANDS.map((line) => line.split(" ")[1])), new Set(offered));
    });

    it("has every file of every template", () => {
      const list = (root) => fs.readdirSync(root, { recursive: true }).sort();
      const installed = path.join(folder, "node_modules/framepull/dist/templates");
      assert.deepEqual(list(installed), list(path.join(ROOT, "games")));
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

describe("A game from the globally installed command, inside a project like Framepull's", function () {
  this.timeout(300_000);
  const manifest = fs.readFileSync(path.join(ROOT, "package.json"), "utf8");
  let outer, game, framepull;

  before(() => {
    const prefix = writeProject({});
    shell(`${installing(INSTALL_GLOBALLY, packed())} --prefix "${prefix}"`, prefix);
    framepull = `"${path.join(prefix, process.platform === "win32" ? "" : "bin", "framepull")}"`;
  });

  beforeEach(() => {
    outer = writeProject({ "package.json": manifest });
    assert.match(shell(`${framepull} new 星-chase`, outer), /^ {2}framepull play "星-chase"$/m);
    game = path.join(outer, "星-chase");
  });

  function assertLeftAlone() {
    assert.deepEqual(fs.readdirSync(outer), ["package.json", "星-chase"]);
    assert.equal(fs.readFileSync(path.join(outer, "package.json"), "utf8"), manifest);
  }

  it("passes the tutorial's test, by the tutorial's commands", () => {
    const page = "docs/tutorial.md";
    const [install, test] = commandsIn(page);
    shell(installing(install, packed()), game);
    const [source, tests] = [listings(page, "ts").at(-1), listings(page, "js")[0]];
    writeProject({ "game.ts": source, "game.test.mjs": tests }, game);
    assert.match(shell(test, game), /2 passing/);
    assertLeftAlone();
  });

  it("runs the recipe for physics, with packages of its own", () => {
    const page = "docs/physics.md";
    shell(commandsIn(page)[0], game);
    writeProject({ "game.ts": listings(page, "ts")[0] }, game);
    const { engine } = JSON.parse(shell(`${framepull} run . --ticks 2 --hold MouseLeft@0`, game));
    assert.equal(engine.world.bodies.length, 3);
    assertLeftAlone();
  });
});
