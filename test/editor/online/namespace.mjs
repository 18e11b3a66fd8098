import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { SetupError } from "../../setup/shell.mjs";

const IS_ROOT = process.getuid?.() === 0;
/** A user's PATH may lack the folders of ip and nft. */
const PATH = `${process.env.PATH}:/usr/sbin:/sbin`;
/** The kernel ends such a program with this process, and all that it started with it, even if they are frozen. */
const MORTAL = "setpriv --pdeathsig KILL unshare --pid --kill-child --mount-proc".split(" ");
/** A new namespace copies the machine's settings. IPv6 would add addresses late, which upsets browsers. */
const SETTINGS = `
  cd /proc/sys/net
  echo 0 | tee ipv4/ip_forward ipv4/conf/*/rp_filter
  if [ -d ipv6 ]; then echo 1 > ipv6/conf/default/disable_ipv6; fi
  ip link set lo up`;
const HAND_OVER_LISTENER = `
  const server = require("net").createServer();
  server.listen(process.argv[2], process.argv[1], () => process.send("", server, () => process.exit()));`;

/** Waits for `event`, and fails with what the child printed if it ends first. */
function ready(child, event, emitter = child) {
  let printed = "";
  child.stderr?.on("data", (text) => (printed += text));
  return new Promise((resolve, reject) => {
    emitter.once(event, (...values) => resolve(values));
    child.once("error", reject);
    child.once("close", () => reject(new Error(`${child.spawnargs.join(" ")}\n${printed}`)));
  });
}

/** A network namespace with no name. It lasts until `close`, or until this process ends in any way. */
export class Namespace {
  #holder;
  #children = new Set();
  #doors = [];

  /** Namespaces that are to be linked must have the same first one, which gives a user the rights of root. */
  static async start(first) {
    const namespace = new Namespace();
    const unshare = ["unshare", "--net", ...(IS_ROOT || first ? [] : ["--map-root-user"])];
    // cat ends when its input does, which is when this process does.
    const [program, ...args] = [
      ...(first ? first.#enter : []),
      ...unshare,
      "sh",
      "-c",
      "echo; exec cat",
    ];
    namespace.#holder = spawn(program, args);
    await ready(namespace.#holder, "data", namespace.#holder.stdout).catch(({ message }) => {
      throw new SetupError(
        `The tests of online play need Linux, and root or user namespaces (unshare -rn).\n${message}`,
      );
    });
    await namespace.run(SETTINGS);
    return namespace;
  }

  /** What ip takes as the namespace's name. */
  get pid() {
    return this.#holder.pid;
  }

  /** Runs a shell script inside, up to its first failure, and returns what it printed. */
  async run(script) {
    const [program, ...args] = [...this.#enter, "sh", "-ec", script];
    const child = spawn(program, args, { env: { ...process.env, PATH } });
    let printed = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (s) => (printed += s));
    const [code] = await once(child, "close");
    if (code !== 0) throw new Error(`${script}\n${printed}`);
    return printed;
  }

  /** As Node's `spawn`, but the child's `kill` reaches all that it started, and sends SIGKILL by default. */
  spawn(program, args, options) {
    const [first, ...rest] = [...this.#enter, ...MORTAL, program, ...args];
    const child = spawn(first, rest, { ...options, detached: true });
    child.kill = (signal = "SIGKILL") =>
      this.#children.has(child) && process.kill(-child.pid, signal);
    this.#children.add(child);
    child.once("exit", () => this.#children.delete(child));
    return child;
  }

  /** Returns a server of this process that listens inside. The caller closes it. */
  async listen(address, port) {
    const child = this.spawn(process.execPath, ["-e", HAND_OVER_LISTENER, address, `${port}`], {
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    const exited = once(child, "exit");
    const [, server] = await ready(child, "message");
    // Until it has ended, the child could take a connection.
    await exited;
    return server;
  }

  /** Returns a port of the machine's loopback that leads to `port` of the loopback inside. Nothing leads out. */
  async reach(port) {
    const door = net.createServer({ noDelay: true }, (socket) => {
      const child = this.spawn("socat", ["STDIO", `TCP:127.0.0.1:${port},nodelay`], {
        stdio: ["pipe", "pipe", "ignore"],
      });
      child.stdout.pipe(socket).pipe(child.stdin);
      for (const end of [socket, child.stdin]) end.on("error", () => socket.destroy());
      socket.on("close", () => child.kill());
    });
    this.#doors.push(door);
    await once(door.listen(0, "127.0.0.1"), "listening");
    return door.address().port;
  }

  async close() {
    for (const door of this.#doors.splice(0)) door.close();
    await Promise.all([...this.#children, this.#holder].map(end));
  }

  get #enter() {
    if (hasEnded(this.#holder)) throw new Error("The namespace is closed.");
    const user = IS_ROOT ? [] : ["--user", "--preserve-credentials"];
    return ["nsenter", `--target=${this.pid}`, "--net", ...user];
  }
}

const hasEnded = (child) => child.exitCode !== null || child.signalCode !== null;

/** Kills a child, and waits until it has ended. */
export async function end(child) {
  if (hasEnded(child)) return;
  child.kill("SIGKILL");
  await once(child, "exit");
}
