import path from "node:path";
import { ROOT } from "../../setup/shell.mjs";
import { editor, stopEditor } from "./editor.mjs";

let keeping = false;

/** Call this in a `describe` whose tests share what its `before` opens. */
export function keepOpenForSuite() {
  before(() => (keeping = true));
  after(() => {
    keeping = false;
    return editor?.tidy();
  });
}

export async function saveScreenshots(test, windows = editor.windows) {
  const name = test.fullTitle().replace(/\W+/g, "-").slice(0, 120);
  for (const [index, { page }] of [...windows].entries()) {
    await page.screenshot({ path: path.join(ROOT, "test-results", `${name}-${index + 1}.png`) });
  }
}

export const mochaHooks = {
  async afterEach() {
    if (!editor) return;
    if (this.currentTest.state === "failed") await saveScreenshots(this.currentTest);
    if (!keeping) await editor.tidy();
  },
  afterAll: stopEditor,
};
