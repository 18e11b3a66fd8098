import assert from "node:assert/strict";
import { superviseProcess } from "../../../extension/node/game-process";
import { GameSaves } from "../../../extension/node/saves/game-saves";
import { bundleOnce } from "../bundler/project";
import { DIST, until, useScratch } from "../support/scratch";

const source = (update = "", rest = "") => `import { defineGame } from "framepull";
${rest}
export default defineGame({
  init: () => ({ n: 0 }),
  update(state, { window }) {
    window.setCaption("n=" + ++state.n);
    ${update}
  },
  draw() {},
});`;

describe("the supervisor", () => {
  const scratch = useScratch();

  function supervise() {
    const supervisor = superviseProcess(DIST, new GameSaves(scratch.folder, { builtIn: "save" }));
    scratch.defer(() => supervisor.dispose());
    const game = {
      supervisor,
      caption: "",
      resets: 0,
      pulls: 0,
      answered: 0,
      log: [],
      get status() {
        return supervisor.board.status;
      },
      async load(text) {
        supervisor.load((await bundleOnce(scratch.write("game.ts", text))).bundle);
      },
      async run(text) {
        const { resets } = game;
        await game.load(text);
        await until(() => game.resets > resets);
      },
      pull: (ticks) => supervisor.receive({ type: "pull", id: ++game.pulls, ticks, events: [] }),
      async step(ticks) {
        game.pull(ticks);
        await until(() => game.answered === game.pulls);
        return game.caption;
      },
    };
    supervisor.on("log", (text) => game.log.push(text));
    supervisor.on("present", (message) => {
      if (message.type === "reset") game.resets++;
      game.caption = message.stage?.caption ?? game.caption;
      game.answered = Math.max(game.answered, message.pull ?? 0);
    });
    return game;
  }

  it("names the line of a hang, and goes on with a fix saved during it", async () => {
    const game = supervise();
    const faults = [];
    game.supervisor.on("present", ({ fault }) => fault && faults.push(fault));
    await game.run(source("while (state.n === 51) {}"));
    await game.step(50);
    game.pull(1);
    await game.run(source());
    assert.match(faults[0].message, /more than 2 s/);
    assert.deepEqual(
      [faults[0].places[0].file, faults[0].places[0].line],
      [scratch.path("game.ts"), 7],
    );
    assert.deepEqual([await game.step(1), game.status.fault], ["n=46", undefined]);
  });

  it("keeps the state through new code that runs out of memory while it loads", async () => {
    const game = supervise();
    await game.run(source());
    await game.step(30);
    await game.load(source("", "for (const all = []; ; ) all.push(new Uint8Array(1e6).fill(1));"));
    const { heading, message, places } = await until(() => game.status.fault);
    assert.match(`${heading} ${message} ${places[0].line}`, /while loading .*512 MB\. 2$/);
    await game.run(source());
    assert.equal(await game.step(1), "n=31");
  });

  it("goes on with a state that has closures after each hang", async () => {
    const game = supervise();
    const closure = "state.act ??= ((n) => () => ++n)(0); window.setCaption('n=' + state.act());";
    await game.run(source(`${closure} while (state.n === 41);`));
    await game.step(40);
    game.pull(1);
    await until(() => game.status.fault);
    await game.run(source(`${closure} while (state.n === 71);`));
    assert.deepEqual([await game.step(1), game.status.notices], ["n=31", []]);
    game.pull(40);
    await until(() => game.status.fault);
    await game.run(source(closure));
    assert.deepEqual([await game.step(1), game.status.notices], ["n=61", []]);
  });

  it("takes its own work on a large state for no endless loop", async () => {
    const game = supervise();
    const crowd = (fields) =>
      source().replace(
        "n: 0",
        `n: 0, all: Array.from({ length: 40_000 }, (_, x) => ({ x, ${fields} }))`,
      );
    await game.run(crowd(""));
    await game.step(3);
    await game.run(
      crowd("home: { x }, path: []").replace("++state.n", "++state.n + state.all[39_999].home.x"),
    );
    assert.deepEqual([await game.step(1), game.status.fault], ["n=439999", undefined]);
  });

  for (const [code, message] of [
    ["process.exit(1);", /call window\.quit/],
    ["Buffer.from('');", /^ReferenceError: Buffer is not defined\. A game gets nothing from Node/],
    ["setTimeout(() => {}, 5);", /cannot use setTimeout/],
    ["Promise.reject(new Error('later'));", /later/],
    ["(function deep() { deep(); })();", /call stack/],
  ]) {
    it(`reports ${code} at its line, and restarts`, async () => {
      const game = supervise();
      await game.run(source(`if (state.n === 2) ${code}`));
      game.pull(2);
      const fault = await until(() => game.status.fault);
      assert.match(fault.message, message);
      assert.equal(fault.places[0].line, 7);
      game.supervisor.receive({ type: "restart" });
      await until(() => !game.status.fault);
      assert.equal(await game.step(1), "n=1");
    });
  }

  it("lets a burst of log lines through, counts a flood, and repeats none", async () => {
    const game = supervise();
    await game.run(source("console.log('n', state.n); if (state.n === 290) throw 1;"));
    while (!game.status.fault) await game.step(50);
    await until(() => game.log.at(-1) === "n 290");
    assert.deepEqual(game.log.slice(0, 2), ["n 1", "n 2"]);
    assert.ok(game.log.length < 150, `${game.log.length} lines`);
    assert.match(game.log.at(-2), /^… \d+ more logged/);
    assert.equal(game.log.filter((line) => line === "n 1").length, 1);
  });

  it("ends a game that has never started at the first request", () => {
    const game = supervise();
    game.supervisor.stop();
    assert.equal(game.status.ended, true);
  });

  it("shows a dismissed notice again after a restart", async () => {
    const game = supervise();
    await game.run(source("state.lost = NaN;"));
    for (let run = 0; run < 2; run++) {
      await game.step(30);
      assert.deepEqual(
        game.status.notices.map(({ kind }) => kind),
        ["nan"],
      );
      const { resets } = game;
      game.supervisor.receive({ type: "dismiss", notice: "nan" });
      game.supervisor.receive({ type: "restart" });
      await until(() => game.resets > resets);
    }
  });

  it("ends a game that refuses to close at the second request", async () => {
    const game = supervise();
    await game.run(source("window.refuseClose();"));
    game.supervisor.stop();
    await until(() => game.caption === "n=1");
    assert.equal(game.status.ended, false);
    game.supervisor.stop();
    assert.equal(game.status.ended, true);
  });
});
