import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { ROOT } from "../../setup/shell.mjs";
import { ensureWebKit } from "../../setup/system-packages.mjs";
import { eventually, WAIT_MS } from "../support/wait.mjs";

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK's browser on a virtual display, driven through WebDriver. It has Safari's engine, but not its shell. */
export class WebKit {
  #processes = [];
  #url;
  #hasSession = false;

  /** `home` is a new folder. `place` may be a network namespace to run in. */
  static async start(home, env = {}, place = { spawn, reach: (port) => port }) {
    const webkit = new WebKit();
    fs.mkdirSync(home);
    try {
      await webkit.#connect({ ...process.env, HOME: home, XDG_RUNTIME_DIR: home, ...env }, place);
    } catch (error) {
      await webkit.close();
      throw error;
    }
    return webkit;
  }

  goto(url) {
    return this.#send("POST", "/url", { url });
  }

  /** From now on, all goes to the page's first frame. */
  enterFrame() {
    return this.#send("POST", "/frame", { id: 0 });
  }

  /** Calls a function in the page. */
  evaluate(call) {
    return this.#send("POST", "/execute/sync", { script: `return (${call})()`, args: [] });
  }

  /** Presses a key for each character. WebDriver has characters for the keys that type none. */
  type(text) {
    const actions = [...text].flatMap((value) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value })),
    );
    return this.#send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions }] });
  }

  /** Waits for the element, since an exported page is built after it has loaded. */
  async click(selector) {
    await this.#send("POST", "/timeouts", { implicit: WAIT_MS });
    const found = await this.#send("POST", "/element", { using: "css selector", value: selector });
    await this.#send("POST", `/element/${Object.values(found)[0]}/click`, {});
  }

  /** Leaves a screenshot in test-results. */
  async shoot(name) {
    const folder = path.join(ROOT, "test-results");
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(
      path.join(folder, `${name}.png`),
      await this.#send("GET", "/screenshot"),
      "base64",
    );
  }

  async close() {
    try {
      if (this.#hasSession) await this.#send("DELETE", "");
    } finally {
      for (const { child, ended } of this.#processes.reverse()) {
        child.kill();
        await ended;
      }
    }
  }

  #keep(child) {
    this.#processes.push({ child, ended: once(child, "exit") });
    return child;
  }

  async #connect(env, place) {
    const driver = ensureWebKit();
    // Xvfb takes a free display, and prints its number once it is ready.
    const screen = this.#keep(
      spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], {
        stdio: ["ignore", "pipe", "ignore"],
      }),
    );
    const [display] = await once(screen.stdout, "data", { signal: AbortSignal.timeout(60_000) });
    const port = await freePort();
    this.#keep(
      place.spawn(driver, [`--port=${port}`, "--host=127.0.0.1"], {
        stdio: "ignore",
        env: { ...env, DISPLAY: `:${parseInt(display)}`, GDK_BACKEND: "x11" },
      }),
    );
    this.#url = `http://127.0.0.1:${await place.reach(port)}`;
    await eventually(() => this.#send("GET", "/status"));
    const { sessionId } = await this.#send("POST", "/session", { capabilities: {} });
    this.#url += `/session/${sessionId}`;
    this.#hasSession = true;
  }

  async #send(method, route, body) {
    const response = await fetch(this.#url + route, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${route}: ${value.error}: ${value.message}`);
    return value;
  }
}
