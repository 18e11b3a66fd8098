import assert from "node:assert/strict";
import { says } from "../authoring/probe.mjs";
import { TimeBar } from "../rewind/time-bar.mjs";
import { sharedWindow } from "../support/editor.mjs";
import { becomes, until } from "../support/wait.mjs";

const SOURCE = `import { defineGame } from "framepull";
const LIFT = 3;
let score = 0;
export default defineGame({
  width: 160,
  height: 90,
  init: () => ({ balls: [{ x: 0, y: 0, vy: 0, hp: 9 }, { x: 20, y: 80, vy: 0, hp: 3 }] }),
  update({ balls }, { tick }) {
    if (tick === 30) balls[1].hp--;
    if (tick === 40) balls.shift();
    if (tick === 50) score += 5;
    for (const ball of balls) {
      ball.x += 0.5;
      ball.y += ball.vy += 0.1;
      if (ball.y > 80) ball.vy = -LIFT;
    }
  },
  draw({ balls }, screen) {
    screen.clear(0x204060);
    screen.setCamera(10, 0);
    for (const { x, y } of balls) screen.fillCircle(x, y, 3, 0xff0000);
  },
});
`;

describe("the tools for values", () => {
  let window, panel, bar;
  const inPanel = (selector) => panel.frame.locator(selector);
  const cursorLine = async () =>
    Number(await window.page.locator(".active-line-number").innerText());
  const prompt = () => window.page.locator(".quick-input-widget");
  const answer = async (title, text) => {
    await says(prompt(), title);
    await prompt().getByRole("combobox").or(prompt().getByRole("textbox")).fill(text);
    await window.keyboard.press("Enter");
  };
  const toggleViews = async () => {
    for (const name of [/^Game State/, /^Explorer Section/])
      await window.page.getByRole("button", { name }).click({ position: { x: 10, y: 10 } });
  };

  beforeEach(async () => {
    window = await sharedWindow();
    panel = await window.run("balls.ts", SOURCE);
    bar = new TimeBar(panel);
    await until(async () => (await bar.tick()) > 100);
  });

  it("go from a row of Game State to the line that changed it, and set it, by mouse", async () => {
    await toggleViews();
    const rows = window.page.getByRole("tree", { name: "Game State" }).getByRole("treeitem");
    const row = (text) => rows.filter({ hasText: text });
    await bar.seek(90);
    await row(/^balls/).click();
    await row(/^0/).click();
    await row(/^hp/).click();
    await says(inPanel("#graph"), /balls\[0\]\.hp\s+2[^]*3\s+2/);
    await bar.button("Go to Previous Change").click();
    await says(inPanel("#graph"), /balls\[1\]\.hp\s+2\s+3 → 2 at tick 31\s+in balls\.ts:9/);
    await becomes(cursorLine, 9);
    // The ball is second in its list here, and is still the one that is unfolded.
    await says(rows, /^1\s*{ x: 35.5.*\nx\s*35.5$/m);

    await row(/^hp/).hover();
    await row(/^hp/).getByRole("button", { name: "Set Value" }).click();
    await answer(/Set Value: balls\[1\]\.hp/, "many");
    await says(prompt(), /many is not defined\. A string needs quotes/);
    await answer(/Set Value/, "7");
    await says(inPanel("#graph output"), /^7$/);
    await bar.seek(95);
    await says(rows, /^hp\s*7$/m);

    await window.command("Framepull: Filter Game State");
    await answer(/Filter Game State/, "VY");
    await says(rows, /^balls\[0\]\.vy\s*-?\d\.\d{1,3}$/);
    await window.command("Framepull: Clear Game State Filter");
    await says(rows, /Module variables/);
    await toggleViews();
  });

  it("find a variable's change, pause when an expression holds, and draw a trail, by keyboard", async () => {
    await window.command("Framepull: Go to Previous Change");
    await answer(/Go to Previous Change/, "score");
    await says(inPanel("#change"), /0 → 5 at tick 51\s+in balls\.ts:11/);
    await becomes(cursorLine, 11);

    await window.command("Framepull: Pause When");
    await answer(/Pause When/, "balls.length === 1");
    await says(inPanel("#pause-when"), /Found at tick 41/);
    await becomes(() => bar.tick(), 41);

    await window.command("Framepull: Show Trail");
    await answer(/Show Trail/, "balls[0]");
    const middleOf = async (selector) => {
      const { x, y, width, height } = await inPanel(selector).boundingBox();
      return [x + width / 2, y + height / 2];
    };
    const tops = () =>
      inPanel("#trail :is(.older, .future) .line").evaluateAll((all) =>
        all.map((line) => Math.round(line.getBBox().y)),
      );
    await becomes(tops, [37]);
    const [here, ball] = [await middleOf("#trail .here"), await panel.point(30, 36)];
    assert.ok(Math.abs(here[0] - ball[0]) < 6, `The trail is at ${here}, and the ball at ${ball}`);
    window.writeFile("balls.ts", SOURCE.replace("LIFT = 3", "LIFT = 3.6"));
    await until(async () => (await tops()).length === 2);
    await bar.button("Hide the trail").press("Enter");
    await becomes(tops, []);
  });
});
