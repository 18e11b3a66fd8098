import assert from "node:assert/strict";
import { once } from "node:events";
import { WebSocket, WebSocketServer } from "ws";
import { RoomKey, Signer } from "../../../extension/match/room/envelope";
import { Room } from "../../../webview/online/room";
import { until } from "../support/scratch";

const CODE = "K7M2P9XQ4T01";
const here = (term) => ({ type: "here", term, isSure: true }) as const;

describe("A room whose relays misbehave", () => {
  const { WebSocket: builtIn } = globalThis;
  let servers, sockets, published, room, terms, key;
  const sender = new Signer();
  const deliver = (at, event) => sockets[at].send(JSON.stringify(["EVENT", "room", event]));

  before(() => (key = new RoomKey(CODE)));
  beforeEach(async () => {
    // Node 20 has no WebSocket of its own.
    Object.assign(globalThis, { WebSocket });
    [sockets, published, terms] = [[], [[], []], []];
    servers = [0, 1].map((at) =>
      new WebSocketServer({ host: "127.0.0.1", port: 0 }).on("connection", (socket) =>
        socket.on("message", (text) => {
          const [type, event] = JSON.parse(String(text));
          sockets[at] = socket;
          if (type === "EVENT") published[at].push(event);
        }),
      ),
    );
    await Promise.all(servers.map((server) => once(server, "listening")));
    const urls = servers.map((server) => `ws://127.0.0.1:${server.address().port}`);
    // Its time stands still, so no limit fills up again, and no timer runs.
    room = new Room(urls, { nowMs: () => 0, after: () => () => {} }, CODE);
    room.on("letter", ({ term }) => terms.push(term));
    await until(() => sockets[0] && sockets[1]);
  });
  afterEach(() => {
    room.close("left");
    for (const server of servers) server.close();
    Object.assign(globalThis, { WebSocket: builtIn });
  });

  it("reads each letter once, and passes over all that is none", async () => {
    const event = sender.seal(here(1), key);
    for (const junk of ["{", "7", "[]", '["EVENT"]', '["EVENT","room",{"id":1}]'])
      sockets[0].send(junk);
    for (const each of [event, event, sender.seal(here(2), key)]) deliver(0, each);
    await until(() => terms.includes(2));
    assert.deepEqual(terms, [1, 2]);
  });

  it("still hears one relay while another repeats a letter under new ids", async () => {
    const event = sender.seal(here(1), key);
    for (let count = 0; count < 300; count++)
      deliver(0, { ...event, id: `${count}`.padStart(64, "0") });
    sockets[0].ping();
    await once(sockets[0], "pong");
    deliver(1, sender.seal(here(2), key));
    await until(() => terms.length > 0);
    assert.deepEqual(terms, [2]);
  });

  it("connects at once to a relay that it has lost, when it is asked to check them", async () => {
    const lost = sockets[0];
    lost.terminate();
    await until(() => (room.checkRelays(), sockets[0] !== lost));
    deliver(0, sender.seal(here(1), key));
    await until(() => terms.length > 0);
    assert.deepEqual(terms, [1]);
  });

  it("counts no letter that a relay has refused, and lets that relay rest", async () => {
    room.post(here(1));
    const [{ id }] = await until(() => published[0].length > 0 && published[0]);
    sockets[0].send(JSON.stringify(["OK", id, false, "rate-limited: slow down"]));
    deliver(0, sender.seal(here(2), key));
    await until(() => terms.length > 0);
    assert.equal(room.confirmedMs, -Infinity);
    room.post(here(1));
    await until(() => published[1].length === 2);
    sockets[1].send(JSON.stringify(["OK", id, true, ""]));
    await until(() => room.confirmedMs === 0);
    assert.equal(published[0].length, 1);
  });
});
