import assert from "node:assert/strict";
import { becomes, eventually, until } from "../support/wait.mjs";

export const [RED, GREEN, BLUE] = [0xc03030, 0x30c030, 0x3030c0];

/** As Notepad would save it. */
export const windowsText = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

/** A game that shows its ticks, its presses of Space and the ticks with a key held as pixels. */
export function probeSource(parts = {}) {
  const { top = "", fields = "", init = "", state = "", update = "", draw = "" } = parts;
  return windowsText(`import { defineGame } from "framepull";
${top}
export default defineGame({
  title: "${parts.title ?? "Probe"}",
  ${fields}
  init() {
    ${init}
    return { ticks: 0, presses: 0, held: 0, ${state} };
  },
  update(state, { input }) {
    state.ticks++;
    if (input.pressed("Space")) state.presses++;
    if (input.down("ArrowRight")) state.held++;
    ${update}
  },
  draw(state, screen) {
    screen.clear(${parts.colour ?? RED});
    [state.ticks, state.presses, state.held].forEach((count, x) => screen.setPixel(x, 0, count));
    ${draw}
  },
});
`);
}

/** Where `text` begins in a source, counted from 1 as the editor does. */
export function placeOf(source, text) {
  assert.ok(source.includes(text), `The source lacks ${text}`);
  const lines = source.slice(1, source.indexOf(text)).split("\n");
  return { line: lines.length, column: lines.at(-1).length + 1 };
}

/** A running probe game. */
export class Probe {
  #nextColour = 0x204060;

  constructor(window, file, panel) {
    Object.assign(this, { window, file, panel });
  }

  static async run(window, file, parts, state) {
    return new Probe(window, file, await window.run(file, probeSource(parts), state));
  }

  async read() {
    const picture = await this.panel.picture();
    const [ticks, presses, held, colour] = [0, 1, 2, 3].map((x) => picture.at(x, 0));
    return { ticks, presses, held, colour };
  }

  shows(expected) {
    return eventually(async () => {
      const shown = await this.read();
      assert.deepEqual(shown, { ...shown, ...expected });
      return shown;
    });
  }

  async runsOn(ticks = 3) {
    const before = await this.shows({});
    await until(async () => (await this.read()).ticks >= before.ticks + ticks);
  }

  /** Saves as another program would, and returns the source. */
  write(parts) {
    const source = probeSource(parts);
    this.window.writeFile(this.file, source);
    return source;
  }

  /** Saves a working game in a new colour, and waits until that shows. */
  async reload(parts) {
    const colour = (this.#nextColour += 0x010101);
    this.write({ ...parts, colour });
    const shown = await this.shows({ colour });
    await this.panel.reaches("running");
    return shown;
  }

  /** Leaves a mark in the state that only a restart removes. */
  async mark() {
    await this.panel.canvas.click();
    await this.window.keyboard.press("Space");
    await this.shows({ presses: 1 });
  }

  get fault() {
    return this.panel.frame.locator("#fault");
  }

  notice(kind) {
    return this.panel.frame.locator(`.notice[data-kind=${kind}]`);
  }
}

export function says(locator, pattern) {
  return eventually(async () => {
    const text = (await locator.allInnerTexts()).join("\n");
    assert.match(text.replaceAll("\u00a0", " "), pattern);
  });
}

export const notifies = (window, pattern) =>
  says(window.page.locator(".notification-list-item-message"), pattern);

export const problems = (window) => window.page.locator(".markers-panel .monaco-list-row");

export function cursorIsAt({ page }, { line, column }) {
  const status = page.locator('[id="status.editor.selection"]');
  return becomes(async () => (await status.innerText()).trim(), `Ln ${line}, Col ${column}`);
}

export async function goTo(window, { line, column }) {
  await window.openPalette();
  await window.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
  await says(window.choices, RegExp(`go to line ${line}`, "i"));
  await window.keyboard.press("Enter");
  await cursorIsAt(window, { line, column });
}

/** Closes Problems or Output. Games go first, since their pages would take the focus late. */
export async function closeBottomPanel(window) {
  await window.reset();
  await window.command("View: Hide Panel");
}
