import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { openWindow, sharedWindow } from "../support/editor.mjs";
import { becomes, until } from "../support/wait.mjs";
import { BLUE, goTo, GREEN, notifies, placeOf, Probe, probeSource } from "./probe.mjs";
import { problems, says, windowsText } from "./probe.mjs";

async function typeName(window, name) {
  await window.command("Framepull: New Game");
  await says(window.page.locator(".quick-input-message"), /What is your game called/);
  await window.keyboard.insertText(name);
}

async function chooseTemplate(window, template) {
  await window.keyboard.press("Enter");
  await window.choices.getByText("Blank", { exact: true }).waitFor();
  await window.pick(template);
}

async function newGame(window, name, template) {
  await typeName(window, name);
  const panel = await window.newPanel(() => chooseTemplate(window, template));
  await until(async () => new Set((await panel.picture()).data).size > 2);
  return panel;
}

function typeErrors(folder) {
  const { config } = ts.readConfigFile(path.join(folder, "tsconfig.json"), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
  const errors = ts.getPreEmitDiagnostics(ts.createProgram(fileNames, options));
  return errors.map(({ messageText }) => messageText);
}

describe("New Game", () => {
  it("writes each kind of template under any name, runs it, and overwrites nothing", async () => {
    const window = await sharedWindow();
    const games = [
      ['../$& "x" \\ <b>', "x-b", "Copy of Blocks"],
      ["跳ぶ ゲーム", "跳ぶ-ゲーム", "Platformer"],
      ["CON", "con-game", "Blank"],
    ];
    for (const [name, folder, template] of games) {
      await newGame(window, name, template);
      await becomes(() => window.tabs(), ["game.ts", name]);
      await window.reset();
      assert.deepEqual(typeErrors(path.join(window.workspace, folder)), []);
    }

    const refusals = [
      ["Con!", /already a folder called con-game/],
      ["../..", /needs a letter or a digit/],
      ["x".repeat(61), /60 characters/],
    ];
    for (const [name, message] of refusals) {
      await typeName(window, name);
      await window.keyboard.press("Enter");
      await says(window.page.locator(".quick-input-message"), message);
      await window.keyboard.press("Escape");
    }

    // The folder appears while the template is being chosen.
    await typeName(window, "Late");
    await window.keyboard.press("Enter");
    await window.highlight("Blank");
    const mine = window.writeFile("late/game.ts", "mine");
    await window.keyboard.press("Enter");
    await notifies(window, /already a folder called late/);
    assert.equal(fs.readFileSync(mine, "utf8"), "mine");
  });

  it("keeps each of its prompts, and Play Game's, open when the focus goes elsewhere", async () => {
    const window = await sharedWindow();
    const prompt = window.page.locator(".quick-input-widget");
    const survives = async (text) => {
      await says(prompt, text);
      await window.clickAway();
      await window.page.evaluate(() => new Promise(requestAnimationFrame));
      await prompt.locator("input:visible").click({ timeout: 2000 });
    };
    await typeName(window, "Patient");
    await survives(/What is your game called/);
    await window.keyboard.press("Enter");
    await survives(/Platformer/);
    await window.keyboard.press("Escape");
    await window.command("Framepull: Play Game");
    await survives(/Square/);
  });

  it("keeps the keyboard in its prompts when a key-up lands on the walkthrough's button", async () => {
    const window = await sharedWindow();
    const { page, keyboard } = window;
    // With motion, as users have it, the walkthrough takes the focus only after its animation.
    window.configure({ "workbench.reduceMotion": "off" });
    await page.locator(".monaco-workbench.enable-motion").waitFor();
    await window.command("Framepull: Get Started");
    const step = page.locator(".getting-started-step", { hasText: "Make your own" });
    // The page runs timers in their order, so this one comes after that of the walkthrough's focus.
    const hasSettled = () => page.evaluate(() => new Promise((done) => setTimeout(done, 250)));
    await step.locator(".step-title").click();
    await hasSettled();
    await step.locator(".monaco-button").focus();

    for (const [question, answer] of [
      [/What is your game called/, "Walker"],
      [/Platformer/, "sumo"],
    ]) {
      await keyboard.press("Enter");
      await says(page.locator(".quick-input-widget"), question);
      await hasSettled();
      await keyboard.type(answer);
      // A person lets go of Enter just as the focus comes back from this prompt to the walkthrough.
      await step.evaluate((element) => {
        const keyUp = new KeyboardEvent("keyup", { keyCode: 13, bubbles: true });
        element.addEventListener("focusin", () => element.dispatchEvent(keyUp), { once: true });
      });
    }
    await becomes(() => window.choices.count(), 1);
    await window.newPanel(() => keyboard.press("Enter"));
    assert.ok(fs.existsSync(path.join(window.workspace, "walker/rules.ts")));
  });

  it("with no folder open asks for one, and gives completion, docs and type checks", async () => {
    const settings = { "typescript.tsserver.useSyntaxServer": "never" };
    const window = await openWindow({ settings });
    const { page, keyboard } = window;
    await page.goto(new URL("/?ew=true", page.url()).href);
    await page.waitForFunction(() => performance.getEntriesByName("code/didLoadExtensions")[0]);
    await typeName(window, "Alone");
    await chooseTemplate(window, "Blank");
    await says(page.locator(".quick-input-title"), /Where should the game's folder go/);
    await window.choices.getByText("extensions").waitFor();
    await page.locator(".quick-input-box input").fill(`${window.workspace}/`);
    await window.choices.getByText("extensions").waitFor({ state: "detached" });
    await window.newPanel(() => page.getByRole("button", { name: "Create Here" }).click());
    const source = `\ufeff${fs.readFileSync(path.join(window.workspace, "alone/game.ts"), "utf8")}`;

    await window.tab("game.ts").click();
    await goTo(window, placeOf(source, "fillCircle"));
    await window.command("Show or Focus Hover");
    await says(
      page.locator(".monaco-hover:visible"),
      /Screen\.fillCircle\(x: number.*\n+.*circle/is,
    );
    await keyboard.press("Escape");
    await keyboard.press("End");
    await keyboard.type(" state.");
    await says(page.locator(".suggest-widget .monaco-list-row"), /^x\b.*^y\b/ms);
    await keyboard.type('x = "far";');
    await keyboard.press("Control+Shift+m");
    await says(problems(window), /'string' is not assignable to type 'number'/);
    // The file's row and that error: the template itself has no problem.
    assert.equal(await problems(window).count(), 2);
  });
});

describe("A game in the workspace", () => {
  it("runs from any of its files, from the title bar and from Play Game", async () => {
    const window = await sharedWindow();
    const runButton = window.page
      .locator(".editor-actions")
      .getByRole("button", { name: /(Run|Debug) Current Game/ });
    const top = 'import { COLOUR } from "./parts 部品/look.js";';
    window.writeFile(
      "script/main.js",
      probeSource({ title: "Script $(bug)", top, colour: "COLOUR" }),
    );
    window.writeFile("script/another.ts", probeSource({ title: "Another", colour: BLUE }));
    const look = windowsText(`export const COLOUR = ${GREEN};\n`);
    window.writeFile("script/parts 部品/look.js", look);
    window.writeFile("tools/tool.ts", "export {};\n");

    await window.command("Framepull: Run Current Game");
    await notifies(window, /Open a file of your game first/);

    // What is not yet saved is saved first.
    await window.openFile("script/parts 部品/look.js");
    await goTo(window, placeOf(look, ";"));
    await window.keyboard.type(" + 1");
    const panel = await window.newPanel(() => runButton.click());
    await until(() => panel.hasFocus());
    const game = new Probe(window, "script/main.js", panel);
    await game.shows({ colour: GREEN + 1 });
    await game.mark();

    await window.tab("look.js").click();
    await window.command("Framepull: Run Current Game");
    await becomes(() => window.activeTab(), "Script $(bug)");
    await game.shows({ presses: 1 });
    assert.equal((await window.panels()).length, 1);

    await window.tab("look.js").click();
    await window.openFile("tools/tool.ts");
    await runButton.waitFor({ state: "detached" });

    const other = await window.newPanel(async () => {
      await window.command("Framepull: Play Game");
      await window.choices.getByText("Square", { exact: true }).waitFor();
      await window.pick("Another");
    });
    await becomes(() => other.pixel(9, 9), BLUE);
  });
});
