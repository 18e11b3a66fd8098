import { Panel } from "../support/panel.mjs";
import { becomes, until } from "../support/wait.mjs";

/** Runs in a page. It keeps the page's data channels in `window.channels`, and all that they get in `window.received`. */
export function watchChannels() {
  const { createDataChannel } = RTCPeerConnection.prototype;
  Object.assign(window, { channels: [], received: [] });
  RTCPeerConnection.prototype.createDataChannel = function (...args) {
    const channel = createDataChannel.apply(this, args);
    channel.addEventListener("message", ({ data }) => window.received.push(data));
    window.channels.push(channel);
    return channel;
  };
}

/** Someone at an exported page in Chromium, who uses it as a player does. */
export class Visitor {
  /** `frame` holds the game. It is the page's own, unless the page is a portal. */
  constructor(browser, page, frame, name) {
    Object.assign(this, { browser, page, frame, name });
  }

  /** `options` are those of Playwright's `newContext`. Errors of the page go into `errors`. */
  static async open(browser, url, name, { errors = [], prepare, ...options } = {}) {
    const page = await browser.newPage(options);
    page.on("pageerror", (error) => errors.push(`${name}: ${error.stack}`));
    if (prepare) await page.addInitScript(prepare);
    await page.goto(url);
    const visitor = new Visitor(browser, page, page.frames().at(-1), name);
    // The bar is laid out again for the first picture, so an earlier press could land on another button.
    await visitor.frame.waitForFunction(() => document.querySelector("#area")?.ariaLabel);
    await new Panel(visitor.frame).frames(3);
    return visitor;
  }

  control(label) {
    return this.frame.locator(`[aria-label="${label}"]`);
  }

  /** Presses the button with this text, as a finger does if the page has a touch screen. */
  async press(text) {
    const button = this.frame.getByRole("button", { name: text, exact: true });
    const hasTouch = await this.frame.evaluate(() => navigator.maxTouchPoints > 0);
    await (hasTouch ? button.tap() : button.click());
  }

  async openCard() {
    if (!(await this.frame.locator("#online").isVisible())) await this.press("Play Online");
  }

  /** Resolves with the room's code, once the card is closed again. */
  async host() {
    await this.openCard();
    await this.control("Your name").fill(this.name);
    await this.press("Host");
    await becomes(() => this.role(), "host");
    const code = await this.control("Room code").inputValue();
    await this.press("Play");
    return code;
  }

  /** Does not wait for the outcome. */
  async knock(code, button = "Join") {
    await this.openCard();
    await this.control("Your name").fill(this.name);
    await this.control("Room code").fill(code);
    await this.press(button);
  }

  async join(code, button) {
    await this.knock(code, button);
    await becomes(() => this.role(), "guest");
  }

  async leave() {
    await this.openCard();
    await this.press("Leave");
  }

  /** As a user does. Playwright's own `close` may end the page before its pagehide. */
  async closeTab() {
    const session = await this.page.context().newCDPSession(this.page);
    await Promise.all([this.page.waitForEvent("close"), session.send("Page.close")]);
  }

  /** "host", "guest", or undefined outside a match. */
  role() {
    return this.frame.evaluate(() => document.body.dataset.online);
  }

  state() {
    return this.frame.evaluate(() => document.body.dataset.state);
  }

  caption() {
    return this.frame.title();
  }

  /** Waits for a notice, and returns its text. */
  notice() {
    return until(() =>
      this.frame.evaluate(() => document.querySelector(".notice .text")?.textContent),
    );
  }

  /** What the game has saved in this browser, by key. */
  async saved() {
    const isSave = ([key]) => key.startsWith("framepull.save.");
    const [, json] =
      (await this.frame.evaluate(() => Object.entries(localStorage))).find(isSave) ?? [];
    return json ? JSON.parse(json).data : {};
  }

  /** The lines of the chat. */
  chat() {
    return this.frame.locator("#chat p").allTextContents();
  }

  async say(text) {
    await this.control("Chat").fill(text);
    await this.control("Chat").press("Enter");
  }

  async tap(key) {
    await this.frame.locator("#area").focus();
    await this.page.keyboard.press(key);
  }

  /** The rows of the card's roster. It leaves the card open. */
  async roster() {
    await this.openCard();
    return this.frame.locator("#roster bdi").allTextContents();
  }
}
