import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Firefox } from "../pages/firefox.mjs";
import { WebKit } from "../pages/webkit.mjs";
import { eventually } from "../support/wait.mjs";
import { publicAddress } from "./addresses.mjs";
import { Chromium } from "./chromium.mjs";
import { end, Namespace } from "./namespace.mjs";

const DELAY_LINE = fileURLToPath(new URL("delay-line.mjs", import.meta.url));

/** Linux keeps a packet's port if it can, so plain masquerading maps it alike for every destination. */
const NATS = { ordinary: "masquerade", symmetric: "masquerade fully-random" };

/**
 * A packet that nobody asked for must be dropped on input. If conntrack confirmed it, it would hold the very
 * port that the home's own packet is about to need, and no hole could be punched.
 */
const firewall = (nat) => `
  table ip home {
    chain input { type filter hook input priority filter; iifname "wan" drop; }
    chain forward { type filter hook forward priority filter; iifname "wan" ct state new drop; }
    chain plug { type filter hook forward priority filter; }
    chain leaving { type nat hook postrouting priority srcnat; oifname "wan" ${NATS[nat]}; }
  }`;

/** A computer behind a router. All the browsers of a home run on that one computer. */
export class Home {
  /** The computer's namespace. */
  computer;
  #router;
  #number;
  #gateway;
  #folder;
  #delayLine;
  #drivers = [];

  /** `number` is from 1 to 150, and no other home has it. */
  constructor(number, folder) {
    this.#number = number;
    this.#folder = folder;
    this.#gateway = `192.168.${number}.1`;
    this.privateAddress = `192.168.${number}.2`;
    this.publicAddress = publicAddress(100 + number);
  }

  async start(publicNetwork, nat) {
    if (!NATS[nat]) throw new Error(`A NAT is ${Object.keys(NATS).join(" or ")}, not ${nat}.`);
    this.#router = await Namespace.start(publicNetwork);
    this.computer = await Namespace.start(publicNetwork);
    await publicNetwork.run(`
      ip link add home${this.#number} up master internet type veth peer name wan netns ${this.#router.pid}`);
    await this.#router.run(`
      ip link add lan up type veth peer name eth0 netns ${this.computer.pid}
      ip address add ${this.#gateway}/24 dev lan
      ip address add ${this.publicAddress}/24 dev wan
      ip link set wan up
      ip route add default via ${publicAddress(1)}
      echo 1 > /proc/sys/net/ipv4/ip_forward
      nft '${firewall(nat)}'`);
    await this.computer.run(`
      ip address add ${this.privateAddress}/24 dev eth0
      ip link set eth0 up
      ip route add default via ${this.#gateway}`);
  }

  /** Silently drops all that enters or leaves the home. Its pages still reach each other. */
  async unplug() {
    await this.#router.run("nft add rule ip home plug drop");
  }

  async plugIn() {
    await this.#router.run("nft flush chain ip home plug");
  }

  /**
   * Makes a round trip out of the home take `roundTripMs` longer, give or take up to `jitterMs`, half of each in
   * each direction. Packets may overtake each other. `loss` is the share of them that is lost in each direction.
   * Open connections go on, and a later call replaces the settings.
   */
  async slowDown({ roundTripMs = 0, jitterMs = 0, loss = 0, seed = this.#number } = {}) {
    const settings = { roundTripMs, jitterMs, loss, seed };
    if (this.#delayLine) await this.#set(settings);
    else await this.#startDelayLine(settings);
  }

  /** See `Chromium.start` for the options. */
  chromium(options) {
    return Chromium.start(this.computer, this.#newProfile(), options);
  }

  firefox(env) {
    return this.#startDriver(Firefox, env);
  }

  webkit(env) {
    return this.#startDriver(WebKit, env);
  }

  /** Kills its browsers too. */
  async close() {
    await Promise.all([this.computer?.close(), this.#router?.close()]);
    // WebKit's driver has a display to end, though it fails to reach its browser.
    await Promise.allSettled(this.#drivers.splice(0).map((driver) => driver.close()));
  }

  #newProfile() {
    return path.join(fs.mkdtempSync(path.join(this.#folder, "browser-")), "profile");
  }

  /** Gives the driver the `kill`, `freeze` and `thaw` that a Chromium has. */
  async #startDriver(Driver, env) {
    let child;
    const driver = await Driver.start(this.#newProfile(), env, {
      spawn: (...args) => (child = this.computer.spawn(...args)),
      reach: (port) => this.computer.reach(port),
    });
    this.#drivers.push(driver);
    return Object.assign(driver, {
      kill: () => end(child),
      freeze: () => void child.kill("SIGSTOP"),
      thaw: () => void child.kill("SIGCONT"),
    });
  }

  async #set(settings) {
    this.#delayLine.send(settings);
    await once(this.#delayLine, "message");
  }

  /** Not every kernel has netem, so the way between computer and router becomes a tunnel through a program. */
  async #startDelayLine(settings) {
    const line = `${this.#gateway}:7000`;
    const ends = [
      [this.computer, `${this.privateAddress}:7001`],
      [this.#router, `${this.#gateway}:7001`],
    ];
    const args = [DELAY_LINE, line, ...ends.map(([, address]) => address)];
    this.#delayLine = this.#router.spawn(process.execPath, args, {
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    for (const [namespace, address] of ends) {
      // Chromium takes a new device for a change of network, unless its name begins with "tun".
      const device = "TUN,tun-name=tun0,iff-no-pi,iff-up";
      namespace.spawn("socat", [`UDP-DATAGRAM:${line},bind=${address},rcvbuf=4194304`, device], {
        stdio: ["ignore", "ignore", "inherit"],
      });
    }
    await this.#set(settings);
    await eventually(() => this.#router.run("ip route replace default dev tun0 table 1"));
    await eventually(() =>
      this.computer.run(`ip route replace default dev tun0 src ${this.privateAddress}`),
    );
    await this.#router.run("ip rule add iif wan table 1");
  }
}
