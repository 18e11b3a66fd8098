import assert from "node:assert/strict";
import { sharedWindow } from "../support/editor.mjs";
import { becomes } from "../support/wait.mjs";
import { closeBottomPanel, cursorIsAt, placeOf, Probe, problems } from "./probe.mjs";
import { RED, says, windowsText } from "./probe.mjs";

const TICKS_A_SECOND = 60;
const LOOP = "while (true) {}";

describe("A mistake in a game", () => {
  let window;
  beforeEach(async () => (window = await sharedWindow()));

  it("that breaks the build is shown at its place while the last good code runs", async () => {
    const game = await Probe.run(window, "build 誤り/game.ts");
    const card = game.panel.frame.locator(".build-error");
    await game.mark();
    await window.keyboard.press("Control+Shift+m");

    const source = game.write({ update: 'const 名前 = "😀" + ;' });
    const line = placeOf(source, "const 名前").line;
    const column = placeOf(source, " + ;").column + 3;
    await says(card, RegExp(`Unexpected ";".*game.ts:${line}:${column}`, "s"));
    await says(
      problems(window),
      RegExp(`Unexpected ";"\\s*Framepull\\s*.Ln ${line}, Col ${column}`),
    );
    await game.runsOn();
    await game.shows({ colour: RED });
    await card.getByRole("button").click();
    // The status bar counts the emoji's two code units as one column.
    await cursorIsAt(window, { line, column: column - 1 });

    // On the line that begins with the byte order mark, in another file.
    window.writeFile("build 誤り/disk.ts", windowsText('export * from "node:fs";\n'));
    game.write({ top: 'import "./disk";' });
    await says(card, /cannot import "node:fs".*disk\.ts:1:15/s);
    await says(problems(window), /cannot import "node:fs".*Ln 1, Col 15/s);

    assert.equal((await game.reload()).presses, 1);
    await becomes(() => problems(window).count(), 0);
    assert.equal(await card.count(), 0);
    await closeBottomPanel(window);
  });

  it("that throws pauses it before the failing tick, with a stack to click", async () => {
    const helper = windowsText("export function hit(enemy?: any): void {\n  enemy.health--;\n}\n");
    window.writeFile("throw 例外/敵 enemy.ts", helper);
    const top = 'import { hit } from "./敵 enemy";';
    const update = 'if (input.pressed("Space")) hit();';
    const game = await Probe.run(window, "throw 例外/game.ts", { top, update });
    await window.keyboard.press("Space");
    await says(
      game.fault,
      /in update.*TypeError.*敵 enemy\.ts:2:\d+ in hit.*game\.ts:14:33 in update/s,
    );
    await game.panel.frames(3);
    const paused = await game.shows({ presses: 0 });
    await game.fault.getByRole("button", { name: "enemy.ts" }).click();
    await becomes(() => window.activeTab(), "敵 enemy.ts");
    await cursorIsAt(window, placeOf(helper, "enemy.health"));

    // The failing tick runs again, with its key press.
    window.writeFile("throw 例外/敵 enemy.ts", "export function hit(): void {}\n");
    assert.ok((await game.shows({ presses: 1 })).ticks > paused.ticks);

    for (const [part, heading] of [
      ["draw", "in draw"],
      ["init", "in init"],
      ["top", "while loading"],
    ]) {
      const source = game.write({ [part]: 'throw new Error("<b>no</b>");' });
      const { line } = placeOf(source, "throw");
      await says(game.fault, RegExp(`${heading}.*<b>no</b>.*game.ts:${line}:`, "s"));
      assert.equal((await game.reload()).presses, 1);
    }

    game.write({ update: "misspelt = 1;" });
    await says(game.fault, /ReferenceError: misspelt is not defined/);
  });

  it("that hangs, eats memory or exits is stopped, and a fix goes on from there", async () => {
    const game = await Probe.run(window, "hang/game.ts");
    await game.mark();
    await game.runsOn(2 * TICKS_A_SECOND);
    const mistakes = [
      ["update", LOOP, "in update.*endless loop"],
      ["draw", LOOP, "in draw.*endless loop"],
      ["init", LOOP, "in init.*endless loop"],
      ["top", LOOP, "while loading.*endless loop"],
      ["update", "for (const all = []; ; ) all.push(Array(1e6).fill(0.5));", "out of memory"],
      [
        "update",
        "for (const all = []; ; ) all.push(new Uint8Array(1e7).fill(1));",
        "out of memory",
      ],
      ["update", "process.exit(1);", "cannot call process.exit"],
    ];
    for (const [part, code, message] of mistakes) {
      const before = await game.read();
      const { line } = placeOf(game.write({ [part]: code }), code);
      await says(game.fault, RegExp(`${message}.*game.ts:${line}:`, "s"));
      const after = await game.reload();
      assert.equal(after.presses, 1);
      assert.ok(after.ticks >= before.ticks - TICKS_A_SECOND, `${code} cost more than a second`);
    }

    // The log shows that the loop has begun. The editor answers, and the fix does not wait for it.
    game.write({ update: `console.log("looping"); ${LOOP}` });
    await says(window.page.locator(".output-view .view-lines"), /looping/);
    await window.command("Framepull: Play Game");
    await window.highlight("Square");
    await window.keyboard.press("Escape");
    assert.equal((await game.reload()).presses, 1);
    await game.runsOn();
    await closeBottomPanel(window);
  });

  it("that logs on every tick does not flood the output channel", async () => {
    const game = await Probe.run(window, "log/game.ts", { init: 'console.log("やあ", { a: 1 });' });
    const output = window.page.locator(".output-view .view-lines");
    await says(output, /やあ { a: 1 }/);
    await window.keyboard.press("Space");
    await game.shows({ presses: 1 });

    await game.reload({ update: 'for (let n = 0; n < 50; n++) console.log("tick", state.ticks);' });
    await says(output, /… \d{3,} more logged, too fast to show/);
    await game.runsOn();
    await closeBottomPanel(window);
  });
});
