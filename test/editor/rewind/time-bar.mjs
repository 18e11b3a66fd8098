import { becomes } from "../support/wait.mjs";

/** The time bar of a panel. */
export class TimeBar {
  constructor(panel) {
    this.frame = panel.frame;
    this.slider = panel.frame.locator("#slider");
  }

  button(name) {
    return this.frame.getByRole("button", { name, exact: true });
  }

  /** The tick of the frame that is shown. */
  async tick() {
    return Number(/\d+/.exec(await this.slider.getAttribute("aria-valuetext")));
  }

  async end() {
    return Number(await this.slider.getAttribute("max"));
  }

  async seek(tick) {
    await this.slider.fill(String(tick));
    await becomes(() => this.tick(), tick);
  }

  /** Drags the slider with the mouse, from its middle to a share of its length. */
  async drag(share) {
    const { mouse } = this.frame.page();
    // While the game runs, the bar comes out under a pointer that is on the pause button.
    await this.frame.locator("#toggle").hover();
    const { x, y, width, height } = await this.slider.boundingBox();
    await mouse.move(x + width / 2, y + height / 2);
    await mouse.down();
    await mouse.move(x + width * share, y + height / 2, { steps: 5 });
    await mouse.up();
  }

  opacity() {
    return this.frame.locator("#time").evaluate((bar) => getComputedStyle(bar).opacity);
  }
}
