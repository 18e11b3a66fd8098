import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../../setup/shell.mjs";
import { startEditor } from "../support/editor.mjs";
import { findProcesses } from "../support/processes.mjs";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes } from "../support/wait.mjs";
import { openTab, shows, startCommand } from "./players.mjs";

const counter = (version, mistake = "") =>
  gameSource({
    init: () => ({ version: 0, presses: 0 }),
    update: (state, { input }) => {
      state.version = "VERSION";
      if (input.pressed("Space")) state.presses++;
    },
  }).replace('"VERSION";', `${version}; ${mistake}`);

describe("framepull play", () => {
  let child, tab;
  afterEach(() => {
    child?.kill();
    return tab?.close();
  });

  it("keeps the state through a hot reload, an error and a page reload, and says when it stops", async () => {
    // Starting the editor builds the command too.
    const home = fs.mkdtempSync(path.join((await startEditor()).home, "play ゲーム "));
    const file = path.join(home, "played.ts");
    const save = (...parts) => fs.writeFileSync(file, counter(...parts));
    save(1);
    let link;
    ({ child, link } = await startCommand(home, "play", file));

    tab = await openTab();
    const reach = (version, presses) => becomes(() => readState(tab), { version, presses });
    await tab.page.goto(link);
    await reach(1, 0);
    await tab.keyboard.press("Space");
    await reach(1, 1);
    save(2);
    await reach(2, 1);

    save(3, 'throw new Error("<b>oops</b>");');
    await tab.reaches("failed");
    await shows(tab, /<b>oops<\/b>[^]*played\.ts:\d+/);
    save(4);
    await reach(4, 1);
    await tab.page.reload();
    await reach(4, 1);
    await tab.keyboard.press("Space");
    await reach(4, 2);

    const isChild = ({ parent }) => parent === child.pid;
    const pids = findProcesses(ROOT)
      .filter(isChild)
      .map(({ pid }) => pid);
    assert.notDeepEqual(pids, []);
    child.kill("SIGINT");
    await once(child, "exit");
    await shows(tab, /framepull play has stopped/);
    await becomes(() => findProcesses(ROOT).filter(({ pid }) => pids.includes(pid)), []);
  });
});
