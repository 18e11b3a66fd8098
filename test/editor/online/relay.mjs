import http from "node:http";
import { WebSocketServer } from "ws";
import { EventRepository, NostrRelay, Validator } from "./nostr-library.mjs";

/** Ephemeral events never come here, and any other is refused. */
class NoStorage extends EventRepository {
  isSearchSupported() {
    return false;
  }

  find() {
    return [];
  }

  upsert() {
    throw new Error("this relay takes only ephemeral events");
  }

  async destroy() {}
}

const hasTags = (event, filter) =>
  Object.entries(filter).every(
    ([key, values]) =>
      !key.startsWith("#") ||
      event.tags.some(([name, value]) => key === `#${name}` && values.includes(value)),
  );

/** A Nostr relay that listens in a namespace, and runs in this process. */
export class Relay {
  /** The text of every message that it has received, valid or not, from before a `kill` too. */
  messages = [];
  #namespace;
  #address;
  #listener;
  #relay;
  #sockets = new Set();
  #validator = new Validator();

  constructor(namespace, address) {
    this.#namespace = namespace;
    this.#address = address;
    this.url = `ws://${address}`;
  }

  /** Does nothing if it is running. */
  async start() {
    if (this.#listener) return;
    const relay = (this.#relay = new NostrRelay(new NoStorage()));
    const server = http.createServer();
    new WebSocketServer({ server }).on("connection", (socket) => this.#serve(relay, socket));
    this.#listener = await this.#namespace.listen(this.#address, 80);
    this.#listener.on("connection", (socket) => {
      this.#sockets.add(socket.setNoDelay());
      socket.on("close", () => this.#sockets.delete(socket));
      server.emit("connection", socket);
    });
  }

  /** Drops every connection with no goodbye, and refuses new ones. */
  async kill() {
    this.#listener?.close();
    this.#listener = undefined;
    for (const socket of this.#sockets) socket.destroy();
    await this.#relay?.destroy();
  }

  #serve(relay, socket) {
    const subscriptions = new Map();
    // The library leaves tag filters to its storage, and so would pass on every room's ephemeral events.
    const client = {
      get readyState() {
        return socket.readyState;
      },
      send(text) {
        const [type, id, event] = JSON.parse(text);
        if (type !== "EVENT" || subscriptions.get(id).some((filter) => hasTags(event, filter))) {
          socket.send(text);
        }
      },
    };
    relay.handleConnection(client);
    socket.on("close", () => relay.handleDisconnect(client));
    socket.on("error", () => socket.terminate());
    socket.on("message", async (data) => {
      this.messages.push(String(data));
      try {
        const message = await this.#validator.validateIncomingMessage(data);
        if (message[0] === "REQ") subscriptions.set(message[1], message.slice(2));
        await relay.handleMessage(client, message);
      } catch (error) {
        socket.send(JSON.stringify(["NOTICE", error.message]));
      }
    });
  }
}
