import { spawn } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { CODE_SERVER_ENTRY } from "./install-code-server.mjs";
import { node, SetupError } from "./shell.mjs";

/** Installing an extension and starting the server each take a few seconds. */
const LIMIT_MS = 120_000;

/** A code-server that keeps its password, settings and extensions in `home`. */
export class CodeServer {
  #env;
  #child;

  constructor(home, env = process.env) {
    this.home = home;
    this.extensionsFolder = path.join(home, "extensions");
    this.userDataFolder = path.join(home, "data");
    this.configFile = path.join(home, "config.yaml");
    // These would override the config, or hand the folder to an editor that is running already.
    const { PASSWORD: _1, HASHED_PASSWORD: _2, PORT: _3, VSCODE_IPC_HOOK_CLI: _4, ...rest } = env;
    // With no gallery of its own, code-server would call an outside one.
    this.#env = { ...rest, CODE_SERVER_HOST: "127.0.0.1", EXTENSIONS_GALLERY: "{}" };

    fs.mkdirSync(home, { recursive: true });
    if (!fs.existsSync(this.configFile)) {
      const config = { auth: "password", password: randomBytes(12).toString("hex") };
      fs.writeFileSync(this.configFile, JSON.stringify(config), { mode: 0o600 });
    }
    this.password = JSON.parse(fs.readFileSync(this.configFile, "utf8")).password;
    // Given only the password, code-server runs Argon2 on every request, which costs half a second
    // for each webview. The password is random, so a quick hash guards it as well.
    this.#env.HASHED_PASSWORD = createHash("sha256").update(this.password).digest("hex");
  }

  get #args() {
    return [
      CODE_SERVER_ENTRY,
      ...["--config", this.configFile],
      ...["--user-data-dir", this.userDataFolder],
      ...["--extensions-dir", this.extensionsFolder],
    ];
  }

  install(vsix) {
    const options = { env: this.#env, quiet: true, timeout: LIMIT_MS };
    node([...this.#args, "--install-extension", vsix, "--force"], options);
  }

  /** Listens on loopback, and resolves to the port. Port 0 picks a free one. */
  start(port = 0) {
    const args = [
      ...this.#args,
      ...["--bind-addr", `127.0.0.1:${port}`],
      ...["--disable-telemetry", "--disable-update-check"],
      "--disable-getting-started-override",
    ];
    // Its own process group, so that stopping it also stops extension hosts and their children.
    const child = spawn(process.execPath, args, { cwd: this.home, env: this.#env, detached: true });
    this.#child = child;
    this.exited = once(child, "exit");
    process.once("exit", () => this.#kill());
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
      process.once(signal, () => process.exit(1));

    this.log = "";
    const limit = setTimeout(() => {
      this.log += `\nGave up after ${LIMIT_MS / 1000} s.`;
      this.#kill();
    }, LIMIT_MS);
    return new Promise((resolve, reject) => {
      const read = (text) => {
        this.log += text;
        const found = /listening on http:\/\/127\.0\.0\.1:(\d+)/.exec(this.log);
        if (found) resolve(Number(found[1]));
      };
      child.stdout.on("data", read);
      child.stderr.on("data", read);
      child.once("close", () => reject(new SetupError(`${this.log}\ncode-server did not start.`)));
    }).finally(() => clearTimeout(limit));
  }

  #kill() {
    if (!this.#child) return;
    try {
      process.kill(-this.#child.pid, "SIGKILL");
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
    this.#child = undefined;
  }

  async stop() {
    this.#kill();
    await this.exited;
  }
}
