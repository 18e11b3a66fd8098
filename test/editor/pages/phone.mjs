import assert from "node:assert/strict";

export const PORTRAIT = { width: 390, height: 844 };
export const LANDSCAPE = { width: 844, height: 390 };

/** The options of a browser context that is a phone. */
export const phone = (viewport = PORTRAIT) => ({
  viewport,
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
});

const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** Fingers on a page, through Chromium's touch emulation. A place is `[x, y]`, or the name of a button. */
export class Fingers {
  #down = new Map();

  static async on(page, frame = page) {
    const cdp = await page.context().newCDPSession(page);
    return Object.assign(new Fingers(), { frame, cdp });
  }

  button(name) {
    return this.frame.getByRole("button", { name, exact: true });
  }

  /** Puts a finger down, or moves it. */
  async put(id, place) {
    const [x, y] = Array.isArray(place) ? place : middleOf(await this.button(place).boundingBox());
    const type = this.#down.has(id) ? "touchMove" : "touchStart";
    this.#down.set(id, { id, x, y });
    await this.cdp.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: [...this.#down.values()],
    });
  }

  async lift(id) {
    const touchPoints = [this.#down.get(id)];
    if (this.#down.delete(id))
      await this.cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints });
  }

  async tap(place) {
    await this.put(9, place);
    await this.lift(9);
  }
}

/** The names of the on-screen pad's buttons, in the order of the alphabet. */
export const padButtons = (page) =>
  page
    .locator(".pad [role=button]:visible")
    .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel).sort());

const isOverPicture = (target) => target.evaluate((each) => each.matches("[data-pad=over] .pad *"));

/** Checks that a finger can hit each button, and that none lies on another. Only a pad that has no room elsewhere may lie on the picture. */
export async function assertFitsFingers(page, inset = { top: 0, left: 0, bottom: 0, right: 0 }) {
  const { width, height } = page.viewportSize();
  const targets = await page.locator(":is(button, [role=button], #chat-field):visible").all();
  const boxes = await Promise.all(targets.map((target) => target.boundingBox()));
  const picture = await page.locator("#screen").boundingBox();
  const overlap = (a, b) =>
    Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.5 &&
    Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.5;
  for (const [at, box] of boxes.entries()) {
    const name = `${await targets[at].getAttribute("aria-label")} at ${JSON.stringify(box)}`;
    assert.ok(Math.min(box.width, box.height) >= 43.9, `Too small: ${name}`);
    const margins = [
      box.x - inset.left,
      box.y - inset.top,
      width - inset.right - box.x - box.width,
      height - inset.bottom - box.y - box.height,
    ];
    assert.ok(Math.min(...margins) >= -0.1, `Out of reach: ${name}`);
    assert.ok(!boxes.slice(0, at).some((other) => overlap(box, other)), `On another: ${name}`);
    assert.ok(
      !overlap(box, picture) || (await isOverPicture(targets[at])),
      `On the picture: ${name}`,
    );
  }
}
