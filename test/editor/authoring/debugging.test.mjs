import assert from "node:assert/strict";
import fs from "node:fs";
import { editor, openWindow } from "../support/editor.mjs";
import { becomes, eventually, until } from "../support/wait.mjs";
import { goTo, placeOf, Probe, probeSource, says, windowsText } from "./probe.mjs";

const LOOPBACK = "0100007F";
const LISTENING = "0A";
/** More display frames than pass before a call counts as a hang. */
const LONG_PAUSE_FRAMES = 160;

/** The addresses on which the extension's processes listen, as Linux lists them. */
function listeningAddresses() {
  const open = editor.processes().flatMap(({ pid }) =>
    fs.readdirSync(`/proc/${pid}/fd`).map((fd) => {
      const file = `/proc/${pid}/fd/${fd}`;
      return fs.existsSync(file) && fs.readlinkSync(file);
    }),
  );
  return ["tcp", "tcp6"]
    .filter((table) => fs.existsSync(`/proc/net/${table}`))
    .flatMap((table) => fs.readFileSync(`/proc/net/${table}`, "utf8").split("\n"))
    .map((row) => row.trim().split(/\s+/))
    .filter((fields) => fields[3] === LISTENING && open.includes(`socket:[${fields[9]}]`))
    .map((fields) => fields[1].split(":")[0]);
}

async function listensOn(addresses) {
  if (process.platform === "linux") await becomes(listeningAddresses, addresses);
}

const OTHER_FILE = windowsText(`let total = 700;
export function other() {
  return total;
}
`);

/** A game whose state holds two closures that share a variable, and a generator that has begun. */
const WITH_CLOSURES = {
  top: `import { other } from "./other";
let total = 40;
class Foe {
  static count = 0;
  #hp = 50;
  hitter(damage: number) {
    Foe.count++;
    let hits = 0, last = {};
    const hit = () => {
      last = { blow: ++hits };
      this.#hp -= damage;
      total++;
    };
    return { hit, hits: () => [hits, last] };
  }
}
function* volley(shots: number) {
  for (let shot = 100; ; shot++) {
    Foe.count += shots;
    yield shot;
  }
}
function* boss() {
  yield* volley(3);
}`,
  state: "foe: new Foe().hitter(2), boss: boss()",
  update: `if (input.pressed("KeyC")) state.foe.hit();
    if (input.pressed("KeyG") || state.ticks === 1) state.boss.next();
    if (input.pressed("KeyO")) other();
    if (input.pressed("ArrowRight")) {
      state.held += 100;
    }`,
};

describe("Debug Current Game", () => {
  let window, toolbar;
  // Breakpoints and the debugger's views would outlast a reset of the shared window.
  beforeEach(async () => {
    window = await openWindow();
    toolbar = window.page.locator(".debug-toolbar");
  });

  async function toggleBreakpoint(source, text) {
    await goTo(window, placeOf(source, text));
    await window.keyboard.press("F9");
  }

  function stopsAt(name, file, source, text) {
    const top = window.page.locator(".debug-call-stack .stack-frame").first();
    return says(top, RegExp(`${name}\\s+.*${file}\\s+${placeOf(source, text).line}:`));
  }

  async function resume() {
    await toolbar.getByRole("button", { name: "Continue" }).click();
  }

  it("stops at breakpoints, also after a reload, and costs the game no time", async () => {
    const rules = windowsText(
      "export function jump(height: number): number {\n  return height * 2;\n}\n",
    );
    window.writeFile("debug 虫/規則 rules.ts", rules);
    const parts = {
      top: 'import { jump } from "./規則 rules";',
      update: 'if (input.pressed("ArrowRight")) {\n      jump(21);\n    }',
    };
    const source = probeSource(parts);
    window.writeFile("debug 虫/game.ts", source);
    await window.openFile("debug 虫/game.ts");
    await toggleBreakpoint(source, "return { ticks");
    await toggleBreakpoint(source, "jump(21)");
    await window.command("Framepull: Debug Current Game");
    await stopsAt("init", "game.ts", source, "return { ticks");
    await listensOn([LOOPBACK]);
    await toggleBreakpoint(source, "return { ticks");
    await resume();
    const panel = await window.panel();
    const game = new Probe(window, "debug 虫/game.ts", panel);
    await game.mark();
    await window.keyboard.down("ArrowRight");
    await stopsAt("update", "game.ts", source, "jump(21)");
    await window.keyboard.up("ArrowRight");
    const before = await game.read();
    await panel.frames(LONG_PAUSE_FRAMES);
    await toggleBreakpoint(source, "jump(21)");
    await window.openFile("debug 虫/規則 rules.ts");
    await toggleBreakpoint(rules, "return height");
    await resume();
    await stopsAt("jump", "規則 rules.ts", rules, "return height");
    await says(window.page.locator(".debug-variables"), /height\s*=?\s*21/);
    const startMs = performance.now();
    await resume();
    await game.runsOn();
    const after = await game.read();
    const dueTicks = ((performance.now() - startMs) / 1000) * 60;
    assert.ok(after.ticks - before.ticks < dueTicks + 20, "The pause was made up for");
    await game.runsOn();
    await game.shows({ held: after.held });

    await game.reload({ ...parts, top: `${parts.top}\nconsole.assert(true);\n\n` });
    await panel.canvas.click();
    await window.keyboard.press("ArrowRight");
    await stopsAt("jump", "規則 rules.ts", rules, "return height");

    // Disconnecting lets the game go on.
    await toolbar.getByRole("button", { name: "Disconnect" }).first().click();
    await toolbar.waitFor({ state: "hidden" });
    await listensOn([]);
    await game.runsOn();
    await game.shows({ presses: 1 });

    // Debugging can be asked for during a hang, which is stopped all the same.
    await window.highlightInPalette("Framepull: Debug Current Game");
    game.write({ ...parts, update: 'jump(1); console.log("looping"); while (true) {}' });
    const output = window.page.locator(".output-view .view-lines");
    await says(output, /looping/);
    await window.keyboard.press("Enter");
    await says(output, /endless loop/);
    await toolbar.getByRole("button", { name: "Continue" }).waitFor();
    await stopsAt("jump", "規則 rules.ts", rules, "return height");
    assert.deepEqual(await window.notifications(), []);
  });

  /** Runs a game under the debugger, with a breakpoint at each of these texts. */
  async function debug(file, parts, ...breakpoints) {
    const source = probeSource(parts);
    window.writeFile(file, source);
    await window.openFile(file);
    // The stop in init shows that the debugger has attached.
    const first = "return { ticks";
    for (const text of [first, ...breakpoints]) await toggleBreakpoint(source, text);
    await window.command("Framepull: Debug Current Game");
    await stopsAt("init", "game.ts", source, first);
    await toggleBreakpoint(source, first);
    await resume();
    const game = new Probe(window, file, await window.panel());
    await game.mark();
    return game;
  }

  it("leaves the keys with the game at a breakpoint, and shows the state as it is there", async () => {
    const parts = {
      state: "hits: 0",
      update: 'if (input.pressed("KeyD")) {\n      state.hits += 7;\n      state.hits *= 2;\n    }',
    };
    const game = await debug("keys/game.ts", parts, "state.hits *= 2");
    await window.keyboard.down("d");
    await stopsAt("update", "game.ts", probeSource(parts), "state.hits *= 2");
    await says(window.page.locator(".debug-variables"), /state/);
    // The key repeats, and is tapped again by someone who has not yet noticed.
    for (const action of ["down", "down", "up", "press"]) await window.keyboard[action]("d");
    assert.equal(await window.page.locator(".tab.dirty").count(), 0);
    assert.ok(await game.panel.hasFocus());

    await window.command("Explorer: Focus on Game State View");
    const hits = window.page.locator(".tree-explorer-viewlet-tree-view .monaco-list-row", {
      hasText: "hits",
    });
    await says(hits, /^hits\s*7$/);
    await window.tab("game.ts").click();
    await window.keyboard.press("F10");
    await says(hits, /^hits\s*14$/);

    await toggleBreakpoint(probeSource(parts), "state.hits *= 2");
    await window.keyboard.press("F5");
    await until(() => game.panel.hasFocus());
    await window.keyboard.press("Space");
    await game.shows({ presses: 2 });
  });

  it("pauses in an endless loop, says so, and goes on with a fix, still attached", async () => {
    const parts = { update: 'while (input.down("KeyL")) {}' };
    const game = await debug("loop/game.ts", parts);
    await game.runsOn(30);
    await window.keyboard.press("l");
    const { line } = placeOf(probeSource(parts), "while");
    await says(game.fault, RegExp(`debugger has paused.*endless loop.*game.ts:${line}:`, "s"));
    await stopsAt("update", "game.ts", probeSource(parts), "while");

    await resume();
    await says(game.fault, /still in one call/);
    assert.equal((await game.reload({})).presses, 1);
    await toolbar.locator(".codicon-debug-pause:not(.disabled)").waitFor();
    await game.runsOn();
    assert.deepEqual(await window.notifications(), []);
  });

  /** Unfolds each scope but the global one, and checks the rows of Variables. */
  async function showsVariables(...patterns) {
    const rows = window.page.locator(".debug-variables .monaco-list-row");
    const folded = rows
      .and(window.page.locator('[aria-level="1"][aria-expanded=false]'))
      .filter({ hasNotText: "Global" });
    await eventually(async () => {
      while (await folded.count()) await folded.first().click({ timeout: 1000 });
      const text = (await rows.allInnerTexts()).join("\n").replace(/\s*=\s+/g, " = ");
      for (const pattern of patterns) assert.match(text, pattern);
      assert.doesNotMatch(text, /__|import_|_exports|_default|_Foe|require|Shared|total2/);
    });
  }

  const showsStack = (names) =>
    becomes(
      () => window.page.locator(".debug-call-stack .stack-frame .label").allInnerTexts(),
      names,
    );

  async function evaluates(expression, pattern) {
    await window.page.locator(".repl-input-wrapper .monaco-editor").click();
    await window.keyboard.insertText(expression);
    await window.keyboard.press("Enter");
    await says(window.page.locator(".repl .evaluation-result").last(), pattern);
  }

  it("attaches to a running game, stops in its closures and generators, and ends with its panel", async () => {
    await window.page.setViewportSize({ width: 1280, height: 1600 });
    window.writeFile("attach/other.ts", OTHER_FILE);
    await window.openFile("attach/other.ts");
    await toggleBreakpoint(OTHER_FILE, "return total");
    const parts = WITH_CLOSURES;
    const source = probeSource(parts);
    const game = await Probe.run(window, "attach/game.ts", parts);
    await game.mark();
    await listensOn([]);
    await window.tab("game.ts").click();
    const breakpoints = ["state.held += 100", "total++", "Foe.count += shots", "yield shot"];
    for (const text of breakpoints) await toggleBreakpoint(source, text);
    await window.command("Framepull: Debug Current Game");
    await toolbar.waitFor();
    await game.panel.canvas.click();
    await eventually(async () => {
      await window.keyboard.press("ArrowRight");
      await toolbar.getByRole("button", { name: "Continue" }).waitFor({ timeout: 200 });
    });
    await stopsAt("update", "game.ts", source, "state.held += 100");
    await game.shows({ presses: 1 });
    await window.command("Debug Console: Focus on Debug Console View");
    assert.doesNotMatch(await window.page.locator(".repl").innerText(), /source.map/);

    await window.tab("game.ts").click();
    await toggleBreakpoint(source, "state.held += 100");
    await resume();
    const press = async (key) => {
      await game.runsOn();
      await game.panel.canvas.click();
      await window.keyboard.press(key);
    };
    for (const round of [1, 2]) {
      await press("c");
      await stopsAt("hit", "game.ts", source, "total++");
      await showsStack(["Foe.hit", "Object.update"]);
      await showsVariables(
        RegExp(`^hits = ${round}$`, "m"),
        /^damage = 2$/m,
        /^this = Foe/m,
        RegExp(`^total = ${39 + round}$`, "m"),
        /^total \(other.ts\) = 700$/m,
      );
      const last = window.page.locator(".debug-variables .monaco-list-row", { hasText: /^last/ });
      if ((await last.getAttribute("aria-expanded")) === "false") await last.click();
      await showsVariables(RegExp(`^blow = ${round}$`, "m"));
      await window.page.screenshot({ path: "test-results/a stop in a closure.png" });
      await evaluates(
        `[this.#hp, total, hits === ${round}].join()`,
        RegExp(`${50 - 2 * round},${39 + round},true`),
      );
      await resume();

      // A restored generator skips past both of its breakpoints on the way to its yield.
      await press("g");
      await stopsAt("volley", "game.ts", source, "Foe.count += shots");
      await showsStack(["volley", "boss", "Object.update"]);
      await showsVariables(RegExp(`^shot = ${100 + round}$`, "m"), /^shots = 3$/m);
      await window.page.screenshot({ path: "test-results/a stop in a generator.png" });
      await toolbar.getByRole("button", { name: "Step Over" }).click();
      await stopsAt("volley", "game.ts", source, "yield shot");
      await resume();

      await press("o");
      await stopsAt("other", "other.ts", OTHER_FILE, "return total");
      await evaluates("total", /^700$/);
      await resume();
      if (round === 1) await game.reload({ ...parts, draw: "screen.setPixel(9, 9, total);" });
    }

    // The debugger's own Restart starts the game anew, and stays attached.
    await window.tab("game.ts").click();
    for (const text of breakpoints) await toggleBreakpoint(source, text);
    await press("ArrowRight");
    await stopsAt("update", "game.ts", source, "state.held += 100");
    await toolbar.getByRole("button", { name: "Restart" }).click();
    await game.shows({ presses: 0 });
    await game.panel.canvas.click();
    await window.keyboard.press("ArrowRight");
    await stopsAt("update", "game.ts", source, "state.held += 100");

    await window.tab("Probe").getByRole("button", { name: "Close" }).click();
    await toolbar.waitFor({ state: "hidden" });
    await becomes(() => editor.processes(), []);
    assert.deepEqual(await window.notifications(), []);
  });
});
