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

/**
 * For a `describe` whose tests are the steps of one story. A step that is run alone first goes
 * through the steps before it. After a failure, the rest are skipped.
 */
export function chainTests() {
  let done = 0;
  let broken = false;
  keepOpenForSuite();
  beforeEach(async function () {
    if (broken) this.skip();
    const { tests } = this.currentTest.parent;
    const steps = tests.slice(done, tests.indexOf(this.currentTest));
    this.timeout(this.timeout() * (steps.length + 1));
    for (const { fn } of steps) await fn.call(this);
    done += steps.length + 1;
  });
  afterEach(function () {
    broken ||= this.currentTest.state === "failed";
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
