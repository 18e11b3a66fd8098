import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { editor, openWindow } from "../support/editor.mjs";
import { becomes, eventually, until } from "../support/wait.mjs";
import { goTo, placeOf, Probe, probeSource, problems, says } from "./probe.mjs";

/** A probe whose `held` shows the most presses that any run has had. */
const recordKeeper = (fields = "") => ({
  fields,
  update: 'arguments[1].saved.keepBest("best", state.presses);',
  draw: 'screen.setPixel(2, 0, arguments[2].saved.get("best", 0));',
});

describe("a game's saves and its panel", () => {
  let window;
  // A reload, and the Problems view, would outlast a reset of the shared window.
  beforeEach(async () => (window = await openWindow()));
  const inWorkspace = (name) => path.join(window.workspace, name);

  async function rename(from, to) {
    await window.page.locator(".explorer-folders-view").getByText(from, { exact: true }).click();
    await window.keyboard.press("F2");
    await window.page.locator(".explorer-folders-view input").fill(to);
    await window.keyboard.press("Enter");
    await until(() => fs.existsSync(inWorkspace(to)));
  }

  it("follow a rename in the Explorer, also through a window reload, or while it is closed", async () => {
    const parts = recordKeeper();
    let game = await Probe.run(window, "first/game.ts", parts);
    await game.mark();
    await rename("first", "second 二");
    game.file = "second 二/game.ts";
    assert.equal((await game.reload(parts)).presses, 1);

    // Another game in the old folder gets neither the panel nor the record.
    window.writeFile("first/game.ts", probeSource({ ...parts, title: "Other" }));
    await window.reload();
    game = new Probe(window, game.file, await window.panel());
    await game.reload(parts);
    await game.shows({ presses: 0, held: 1 });
    await window.reset();
    const other = await Probe.run(window, "first/game.ts", parts);
    await other.runsOn();
    await other.shows({ held: 0 });
    await window.reset();

    await window.reload();
    // No extension hears of a rename until the window has started it.
    await window.command("Developer: Show Running Extensions");
    const row = window.page.locator(".runtime-extensions-editor .extension", {
      hasText: "Framepull",
    });
    await says(row, /Activation: \d+/);
    await window.reset();
    await rename("second 二", "third");
    await (await Probe.run(window, "third/game.ts", parts)).shows({ presses: 0, held: 1 });
  });

  it("follow a game with an id that another program moves", async () => {
    const parts = recordKeeper('id: "moved-outside",');
    const game = await Probe.run(window, "here/game.ts", parts);
    await game.mark();
    await window.watchesFiles();
    fs.renameSync(inWorkspace("here"), inWorkspace("there"));
    game.file = "there/game.ts";
    await game.reload(parts);
    await game.shows({ presses: 1, held: 1 });
  });

  it("are not handed to a new game in the place of a deleted one", async () => {
    const old = await Probe.run(window, "again/game.ts", { ...recordKeeper(), title: "Again" });
    await old.mark();
    fs.rmSync(inWorkspace("again"), { recursive: true });
    await window.newPanel(async () => {
      // The palette would hand the focus back to the game, which takes it late, and from the question.
      await window.clickAway();
      await window.command("Framepull: New Game");
      await says(window.page.locator(".quick-input-message"), /What is your game called/);
      await window.keyboard.type("Again\n");
      await window.choices.getByText("Blank", { exact: true }).waitFor();
      await window.pick("Blank");
    });
    const [, id] = /^ {2}id: "(again-\w{10})",$/m.exec(fs.readFileSync(inWorkspace(old.file)));
    const save = path.join(editor.storageFolder, "saves", `id-${id}.json`);
    assert.deepEqual(JSON.parse(fs.readFileSync(save)).data, {});
    assert.equal((await window.panels()).length, 1);
  });

  it("get a Problem, with a quick fix, when a copy has the same id", async () => {
    const source = probeSource({ fields: 'id: "twice",' });
    window.writeFile("original/game.ts", source);
    await window.openFile("original/game.ts");
    await window.keyboard.press("Control+Shift+m");
    // A copy that is made before the window's watcher has started is never heard of.
    await eventually(() => {
      fs.rmSync(inWorkspace("copy"), { recursive: true, force: true });
      fs.cpSync(inWorkspace("original"), inWorkspace("copy"), { recursive: true });
      return until(() => problems(window).count(), 4000);
    });
    await says(problems(window), /original\/game\.ts has the id "twice" too.*\[Ln 5, Col 7\]/s);
    await says(problems(window), /copy\/game\.ts has the id "twice" too/);

    // The editor may not yet watch a folder that has just appeared.
    await eventually(() => {
      window.writeFile("copy/game.ts", source.replace("twice", "pulled"));
      return becomes(() => problems(window).count(), 0, 3000);
    });
    window.writeFile("copy/game.ts", source);
    await becomes(() => problems(window).count(), 4);

    await window.openFile("copy/game.ts");
    await goTo(window, placeOf(source, "twice"));
    // VS Code drops a request for fixes when another provider or problem arrives, and then says that there are none.
    await eventually(async () => {
      await window.command("Quick Fix...");
      const fix = window.page.locator(".action-widget").getByText("Give this game a new id");
      await fix.waitFor({ timeout: 4000 });
    });
    await window.keyboard.press("Enter");
    await becomes(() => problems(window).count(), 0);
    const [copy, original] = ["copy", "original"].map((name) =>
      fs.readFileSync(inWorkspace(`${name}/game.ts`), "utf8"),
    );
    assert.deepEqual([copy.replace(/"probe-\w{10}"/, '"twice"'), original], [source, source]);
    assert.notEqual(copy, source);
  });
});
