import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { GAMES, PORTAL } from "./addresses.mjs";

const portalPage = (game) => `<!doctype html>
<meta name="viewport" content="width=device-width"><body style="margin: 0">
<iframe src="${game}" style="border: 0; width: min(640px, 100%); height: 388px" allowfullscreen></iframe>`;

/** Serves a folder's pages from one site, and from another a page that frames each, as itch.io does. */
export class Web {
  #listeners = [];
  #sockets = new Set();

  url(name) {
    return `http://${GAMES}/${name}`;
  }

  framedUrl(name) {
    return `http://${PORTAL}/${name}`;
  }

  async start(namespace, folder) {
    await Promise.all([
      this.#serve(namespace, GAMES, (name) => fs.readFileSync(path.join(folder, name))),
      this.#serve(namespace, PORTAL, (name) => portalPage(this.url(name))),
    ]);
  }

  close() {
    for (const listener of this.#listeners.splice(0)) listener.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  async #serve(namespace, address, read) {
    const server = http.createServer(({ url }, response) => {
      const name = path.basename(url.split("?")[0]);
      if (!name.endsWith(".html")) return response.writeHead(204).end();
      try {
        response.setHeader("content-type", "text/html").end(read(name));
      } catch (error) {
        response.writeHead(404).end(error.message);
      }
    });
    const listener = await namespace.listen(address, 80);
    this.#listeners.push(listener);
    listener.on("connection", (socket) => {
      this.#sockets.add(socket);
      socket.on("close", () => this.#sockets.delete(socket));
      server.emit("connection", socket);
    });
  }
}
