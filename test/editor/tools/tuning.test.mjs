import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { goTo, notifies, says } from "../authoring/probe.mjs";
import { TimeBar } from "../rewind/time-bar.mjs";
import { sharedWindow } from "../support/editor.mjs";
import { becomes, until } from "../support/wait.mjs";

/** Its first pixels show its numbers. */
const SOURCE = `import { defineGame } from "framepull";
const JUMP = 5.8;
const LIVES = 3;
export default defineGame({
  init: () => ({ ticks: 0 }),
  update: (state) => void state.ticks++,
  draw(state, screen) {
    screen.clear(0x204060);
    screen.setPixel(0, 0, Math.round(JUMP * 10));
    screen.setPixel(1, 0, LIVES);
    screen.setPixel(2, 0, 100 + 1);
    screen.setPixel(3, 0, state.ticks);
  },
});
`;

const editorText = async ({ page }) =>
  (await page.locator(".editor-instance .view-lines").innerText()).replaceAll("\u00a0", " ");

async function saveReplay(window, name) {
  const [file, field] = [
    path.join(window.workspace, name),
    window.page.locator(".quick-input-box input"),
  ];
  await window.command("Framepull: Save Replay");
  await until(async () => (await field.inputValue()).startsWith("/"));
  await window.choices.first().waitFor();
  await field.fill(file);
  await window.keyboard.press("Enter");
  await until(() => fs.existsSync(file));
}

describe("tuning", () => {
  it("follows sliders, keys, typing and undo before any save", async () => {
    const window = await sharedWindow();
    const { keyboard, mouse, page } = window;
    const panel = await window.run("tuned.ts", SOURCE);
    const shows = (x, value) => becomes(() => panel.pixel(x, 0), value);
    const [jump, lives] = ["JUMP", "LIVES"].map((name) =>
      panel.frame.getByRole("slider", { name }),
    );
    await panel.frame.getByRole("button", { name: "Sliders" }).click();
    await becomes(() => jump.inputValue(), "5.8");

    const { x, y, width, height } = await jump.boundingBox();
    await mouse.move(x + width * 0.3, y + height / 2);
    await mouse.down();
    for (const share of [0.4, 0.6, 0.8]) {
      await mouse.move(x + width * share, y + height / 2, { steps: 4 });
      await shows(0, Math.round(10 * (await jump.inputValue())));
    }
    await mouse.up();
    const dragged = Number(await jump.inputValue());
    assert.ok(dragged > 14);
    await until(async () => (await editorText(window)).includes(`= ${dragged.toFixed(1)};`));
    await keyboard.press("Control+Z");
    await shows(0, 58);
    await becomes(() => jump.inputValue(), "5.8");
    await becomes(() => page.locator(".tab.dirty").count(), 0);

    await goTo(window, { line: 4, column: 1 });
    await keyboard.type("if (half.typed");
    await keyboard.press("Control+Alt+U");
    await notifies(window, /no number at the cursor/);
    await goTo(window, { line: 11, column: 33 });
    for (let i = 0; i < 3; i++) await keyboard.press("Control+Alt+M");
    await shows(2, 98);
    await keyboard.press("Control+Alt+U");
    await shows(2, 99);
    await window.command("Notifications: Clear All Notifications");
    await lives.press("ArrowRight");
    await shows(1, 4);
    await panel.frame.getByRole("button", { name: "4", exact: true }).click();
    await until(async () => /1 selected/.test(await page.locator(".statusbar").innerText()));
    await keyboard.type("25");
    await shows(1, 25);
    await becomes(() => lives.inputValue(), "25");
    assert.equal(await panel.frame.locator(".card:visible").count(), 0);

    await window.command("File: Revert File");
    await shows(1, 3);
    await shows(2, 101);
    await lives.press("ArrowLeft");
    await shows(1, 2);
    await window.tab("tuned.ts").click({ button: "middle" });
    await page.getByRole("button", { name: "Don't Save" }).click();
    await shows(1, 3);
    await becomes(() => lives.inputValue(), "3");
    const onDisk = () => fs.readFileSync(path.join(window.workspace, "tuned.ts"), "utf8");
    assert.equal(onDisk(), SOURCE);

    // A slider opens the source that it needs, and Undo is followed after a save too.
    await lives.press("ArrowRight");
    await shows(1, 4);
    await window.tab("tuned.ts").click();
    await keyboard.press("Control+S");
    await becomes(onDisk, SOURCE.replace("LIVES = 3", "LIVES = 4"));
    await becomes(() => page.locator(".tab.dirty").count(), 0);
    await keyboard.press("Control+Z");
    await shows(1, 3);
  });

  it("marks a stale picture, loops input under new numbers, and restarts at a bookmark", async () => {
    const window = await sharedWindow();
    const { keyboard } = window;
    const source = SOURCE.replace("state.ticks++", "(state.ticks += LIVES)");
    const panel = await window.run("looped.ts", source);
    const bar = new TimeBar(panel);
    const note = panel.frame.locator("#stale:visible");
    const counted = () => panel.pixel(3, 0);
    await until(async () => (await bar.tick()) > 40);
    await bar.button("Pause").click();
    await bar.seek(30);
    await bar.button("Sliders").click();
    await panel.frame.getByRole("slider", { name: "LIVES" }).press("ArrowRight");
    await says(note, /Older code played up to here/);
    await bar.button("Replay Last 3 s").press("Enter");
    await becomes(counted, 30 * 4);
    await says(note, /^$/);

    await bar.button("Bookmark").click();
    await bar.seek(10);
    await bar.button("Loop").click();
    await panel.reaches("running");
    await bar.seek(20);
    await bar.button("End Here").click();
    await says(panel.frame.locator("#shelf"), /Looping 0.17 s/);
    await panel.frame.getByRole("slider", { name: "LIVES" }).press("ArrowRight");
    await until(async () => (await counted()) === 10 * 4 + 10 * 5);
    await window.command("Framepull: Loop");
    await panel.reaches("paused");
    assert.ok((await bar.tick()) <= 20 && (await bar.end()) > 40);

    await window.tab("looped.ts").click();
    await goTo(window, { line: 4, column: 1 });
    await keyboard.type("oops ");
    await says(note, /lacks the unsaved changes in looped.ts/);
    await bar.button("Save").click();
    await says(note, /does not build/);
    window.writeFile("looped.ts", source.replace("LIVES = 3", "LIVES = oops"));
    await says(note, /does not load/);
    window.writeFile("looped.ts", source.replace("0x204060", "state.no.color"));
    await says(note, /before draw threw/);

    window.writeFile("looped.ts", source.replace("LIVES = 3", "LIVES = 0"));
    await panel.reaches("paused");
    await bar.button("Restart game").click();
    await panel.reaches("running");
    await becomes(counted, 30 * 4);
    await bar.button("Restart from the Start").click();
    await becomes(counted, 0);
    await bar.button("Go There").click();
    await becomes(counted, 30 * 4);
    await bar.button("Remove bookmark").click();
    await panel.frame.locator("#bookmark-flag").waitFor({ state: "detached" });
    await bar.button("Restart game").click();
    await becomes(counted, 0);
  });

  it("works on a replay file, and is all there after its tab was hidden", async () => {
    const window = await sharedWindow();
    const source = SOURCE.replace("state.ticks++", "(state.ticks += LIVES)");
    const played = new TimeBar(await window.run("replayed.ts", source));
    await until(async () => (await played.tick()) > 40);
    await window.page.locator(".part.sidebar .title-label").click();
    await saveReplay(window, "run.replay");
    await window.reset();
    const open = () => window.page.getByRole("treeitem", { name: "run.replay" }).dblclick();
    let bar = new TimeBar(await window.newPanel(open, "paused"));
    await bar.seek(30);
    for (const name of ["Sliders", "Bookmark", "Loop"]) await bar.button(name).click();
    await bar.button("Stop Loop").waitFor();

    await window.openFile("replayed.ts");
    const panel = await window.newPanel(() => window.tab("run.replay").click());
    bar = new TimeBar(panel);
    await says(panel.frame.locator("#shelf"), /Looping[^]*JUMP/);
    await panel.frame.getByRole("slider", { name: "LIVES" }).press("Home");
    await becomes(() => panel.pixel(1, 0), 0);
    await becomes(() => panel.pixel(3, 0), 30 * 3);
    await bar.button("Go There").click();
    await panel.reaches("paused");
    await becomes(() => panel.pixel(3, 0), 0);
  });
});
