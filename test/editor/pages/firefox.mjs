import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { WebSocket } from "ws";
import { ensureFirefox } from "../../setup/system-packages.mjs";
import { until } from "../support/wait.mjs";

// With no names to look up, it reaches no host but the test's own.
const PREFERENCES = 'user_pref("network.dns.disabled", true);';

/** A headless Firefox, driven through WebDriver BiDi. Playwright can drive only a build of its own. */
export class Firefox {
  #process;
  #ended;
  #socket;
  #context;
  #lastId = 0;

  /** `profile` is a new folder. `place` may be a network namespace to run in. */
  static async start(profile, env = {}, place = { spawn, reach: (port) => port }) {
    const firefox = new Firefox();
    fs.mkdirSync(profile);
    fs.writeFileSync(path.join(profile, "user.js"), PREFERENCES);
    const args = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"];
    firefox.#process = place.spawn(ensureFirefox(), args, {
      stdio: ["ignore", "ignore", "pipe"],
      env: { ...process.env, HOME: profile, ...env },
    });
    firefox.#ended = once(firefox.#process, "exit");
    try {
      await firefox.#connect(place);
    } catch (error) {
      await firefox.close();
      throw error;
    }
    return firefox;
  }

  goto(url) {
    return this.#send("browsingContext.navigate", {
      context: this.#context,
      url,
      wait: "complete",
    });
  }

  /** Calls a function in the page. Its result must be a string, a number or a boolean. */
  async evaluate(call) {
    const { result, exceptionDetails } = await this.#send("script.evaluate", {
      expression: `(${call})()`,
      target: { context: this.#context },
      awaitPromise: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return result.value;
  }

  /** Presses a key for each character. WebDriver has characters for the keys that type none. */
  type(text) {
    const actions = [...text].flatMap((value) =>
      ["keyDown", "keyUp"].map((type) => ({ type, value })),
    );
    return this.#send("input.performActions", {
      context: this.#context,
      actions: [{ type: "key", id: "keyboard", actions }],
    });
  }

  async close() {
    this.#socket?.terminate();
    this.#process.kill();
    await this.#ended;
  }

  async #connect(place) {
    let printed = "";
    this.#process.stderr.on("data", (text) => (printed += text));
    const [address] = await until(() => /ws:\S+(?=\n)/.exec(printed), 120_000);
    const url = new URL(`${address}/session`);
    const headers = { host: url.host };
    url.port = await place.reach(url.port);
    this.#socket = new WebSocket(url, { headers });
    this.#socket.on("message", (text) => {
      const message = JSON.parse(text);
      this.#socket.emit(`answer ${message.id}`, message);
    });
    await once(this.#socket, "open");
    await this.#send("session.new", { capabilities: {} });
    ({ context: this.#context } = await this.#send("browsingContext.create", { type: "tab" }));
  }

  async #send(method, params) {
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ id, method, params }));
    const [{ result, error, message }] = await once(this.#socket, `answer ${id}`);
    if (error) throw new Error(`${method}: ${message}`);
    return result;
  }
}
