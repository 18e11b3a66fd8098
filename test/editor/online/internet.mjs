import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ensureNetworkTools } from "../../setup/system-packages.mjs";
import { COTURN, GAMES, PORTAL, publicAddress, RELAYS } from "./addresses.mjs";
import { startCoturn } from "./coturn.mjs";
import { Home } from "./home.mjs";
import { Namespace } from "./namespace.mjs";
import { Relay } from "./relay.mjs";
import { Web } from "./web.mjs";

/** Packets for any other address go to a gateway that is not there, and so vanish as on the real internet. */
const PUBLIC_NETWORK = `
  ip link add internet address 02:00:00:00:00:01 up type bridge
  for address in ${[COTURN, ...RELAYS, GAMES, PORTAL].join(" ")}; do
    ip address add $address/24 dev internet
  done
  ip neighbour add ${publicAddress(254)} lladdr 02:00:00:00:00:02 dev internet
  ip route add default via ${publicAddress(254)}`;

/** A little internet of network namespaces, with no link to the machine's network: services, and homes. */
export class Internet {
  /** The two relays that every value of `ONLINE` names. */
  relays = [];
  web = new Web();
  /** The public network's namespace. */
  network;
  #folder = fs.mkdtempSync(path.join(os.tmpdir(), "internet-"));
  #homes = [];
  #lastHome = 0;

  /** `pages` is the folder that `web` serves. */
  static async start(pages) {
    ensureNetworkTools();
    const internet = new Internet();
    try {
      await internet.#start(pages);
    } catch (error) {
      await internet.close();
      throw error;
    }
    return internet;
  }

  /** `nat` is "ordinary", which STUN gets through, or "symmetric", which needs TURN. */
  async addHome(nat = "ordinary") {
    const home = new Home(++this.#lastHome, this.#folder);
    this.#homes.push(home);
    await home.start(this.network, nat);
    return home;
  }

  /** Closes every home, with its browsers. The services go on. */
  async closeHomes() {
    await Promise.all(this.#homes.splice(0).map((home) => home.close()));
  }

  async close() {
    await this.closeHomes();
    this.web.close();
    await Promise.all(this.relays.map((relay) => relay.kill()));
    await this.network?.close();
    fs.rmSync(this.#folder, { recursive: true, force: true, maxRetries: 5 });
  }

  async #start(pages) {
    this.network = await Namespace.start();
    await this.network.run(PUBLIC_NETWORK);
    this.relays = RELAYS.map((address) => new Relay(this.network, address));
    await Promise.all([
      startCoturn(this.network, this.#folder),
      this.web.start(this.network, pages),
      ...this.relays.map((relay) => relay.start()),
    ]);
  }
}
