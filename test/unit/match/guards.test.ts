import assert from "node:assert/strict";
import { once } from "node:events";
import net from "node:net";
import fc from "fast-check";
import { schema } from "../../../extension/engine";
import { PROTOCOL_VERSION } from "../../../extension/protocol/guest-messages";
import * as limits from "../../../extension/protocol/limits";
import { until, useScratch } from "../support/scratch";
import { connect, rawGuest, startRelay } from "./rig";

describe("a relay under attack", () => {
  const scratch = useScratch();
  let rig;
  let bystander;
  const raw = (hello?, options?) => rawGuest(scratch, rig.invite, hello, options);

  async function start(parts = {}) {
    rig = await startRelay(scratch, parts);
    bystander = await connect(scratch, rig.invite);
  }

  async function assertOthersPlayOn() {
    await bystander.pull();
    assert.equal(bystander.all("welcome").length, 1);
    assert.deepEqual(rig.failures, []);
  }

  async function tcp() {
    const socket = net.connect(rig.invite.port, "127.0.0.1").on("error", () => {});
    scratch.defer(() => socket.destroy());
    await once(socket, "connect");
    return socket.resume();
  }

  async function ask(request) {
    const socket = await tcp();
    let answer = "";
    socket.on("data", (bytes) => (answer += bytes)).write(request);
    await until(() => socket.closed);
    return answer;
  }

  it("takes a browser only from the page that it served", async () => {
    await start();
    const own = `127.0.0.1:${rig.invite.port}`;
    for (const origin of [
      "http://example.invalid",
      "null",
      "http://127.0.0.1:1",
      `http://${own}.example.invalid`,
    ])
      await assert.rejects(raw({}, { origin }), /403/);
    assert.equal((await raw({}, { origin: `http://${own}` })).messages[0].type, "welcome");
    const proving = (code) => ({
      origin: "https://tunnel.example",
      protocols: ["framepull", `code-${code}`],
    });
    await assert.rejects(raw({}, proving("0".repeat(16))), /403/);
    assert.equal((await raw({}, proving(rig.invite.code))).socket.protocol, "framepull");
    const forwarded = { origin: "http://localhost:9", headers: { Host: "localhost:9" } };
    assert.equal((await raw({}, forwarded)).messages[0].type, "welcome");
  });

  it("serves the player page and nothing else", async () => {
    await start();
    const request = (line) => `${line} HTTP/1.1\r\nHost: x\r\n\r\n`;
    for (const path of ["/?a", "/@ann/work.space/proxy/7654/?a=b.c", "/match"])
      assert.match(await ask(request(`GET ${path}`)), /^HTTP\/1.1 200.*The page/s);
    for (const line of ["GET /package.json", "GET /../relay.js", "POST /", "OPTIONS *"])
      assert.match(await ask(request(line)), /^HTTP\/1.1 404/);
    for (const junk of [
      request("CONNECT x:1"),
      "\0\xff\r\n\r\n",
      request(`GET /${"a".repeat(99_999)}`),
    ])
      assert.doesNotMatch(await ask(junk), /The page/);
    assert.ok((await ask(request("GET /").repeat(500))).split("The page").length <= 2);
    await assertOthersPlayOn();
  });

  it("caps strangers, lets a guest in past them, and cuts off those who never say hello", async () => {
    await start();
    const strangers = [];
    for (let i = 0; i < limits.MAX_UNAUTHENTICATED + 20; i++) strangers.push(await tcp());
    await until(
      () => strangers.filter(({ closed }) => !closed).length === limits.MAX_UNAUTHENTICATED,
    );
    assert.equal((await raw()).messages[0].type, "welcome");
    const mute = await raw(null);
    rig.clock.move(limits.HELLO_MS + 1);
    await until(() => mute.closed && strangers.every(({ closed }) => closed));
    await assertOthersPlayOn();
  });

  it("sends nothing of the match to one who has not given the code", async () => {
    await start();
    const [early, wrong] = [await raw(null), await raw({ code: "é".repeat(16) })];
    for (const guest of [early, wrong]) guest.send({ type: "pull", id: 1, ticks: 1, events: [] });
    await until(() => early.closed && wrong.closed);
    const told = [early, wrong].map(({ messages }) => messages.map(({ reason }) => reason));
    assert.deepEqual(told, [["misbehaved"], ["code"]]);
  });

  it("cuts off whoever sends what is malformed, oversized or too much, or is the host's to send", async () => {
    await start({ init: ({ window }) => (window.showMessage("Secret?", ["Yes"]), {}) });
    const json = (message) => (socket) => socket.send(JSON.stringify(message));
    const times = (count, attack) => (socket) =>
      Array.from({ length: count }, () => attack(socket));
    const attacks = [
      (socket) => socket.send("{"),
      (socket) => socket.send(Buffer.from('{"type":"ping"}')),
      (socket) => socket.send(Buffer.from([0xff]), { binary: false }),
      (socket) => socket.send("x".repeat(4 * limits.MB)),
      (socket) => socket._socket.write(Buffer.alloc(99, 0xff)),
      json({ type: "ping", pad: "x".repeat(limits.MAX_GUEST_MESSAGE_BYTES) }),
      json({ type: "chat", text: "x".repeat(limits.MAX_CHAT_LENGTH + 1) }),
      json({ type: "pull", id: 1, ticks: 1, events: [{ type: "down", key: "__proto__" }] }),
      json({
        type: "hello",
        protocol: PROTOCOL_VERSION,
        code: rig.invite.code,
        name: "Again",
        watch: false,
      }),
      ...["answer", "restart", "open", "addBot", "remove"].map((type) =>
        json({ type, id: rig.world.dialogs[0].id, button: 0, file: "a", line: 1, column: 1 }),
      ),
      times(5000, json({ type: "ping" })),
      times(5000, (socket) => socket.ping()),
      times(40, json({ type: "sync" })),
    ];
    for (const attack of attacks) {
      const guest = await raw();
      attack(guest.socket);
      await until(() => guest.refusal || guest.closed);
      assert.ok(guest.messages.length < 2 * limits.MAX_GUEST_MESSAGES_PER_SECOND);
    }
    await assertOthersPlayOn();
    await until(() => rig.world.players.size === 1);
    assert.equal(rig.world.dialogs.length, 1);
    assert.doesNotMatch(JSON.stringify(bystander.events), /Secret/);
  });

  it("answers pings up to its limit, and keeps no seat for one who sends more", async () => {
    await start();
    const guest = await raw();
    let pongs = 0;
    guest.socket.on("pong", () => pongs++);
    const pingAtOnce = (count) =>
      guest.socket._socket.write(Buffer.from("898000000000".repeat(count), "hex"));
    pingAtOnce(100);
    await until(() => pongs === 100 || guest.closed);
    assert.equal(pongs, 100);
    pingAtOnce(limits.MAX_GUEST_MESSAGES_PER_SECOND);
    assert.equal(await until(() => guest.refusal), "misbehaved");
    await until(() => rig.world.players.size === 1);
  });

  it("lets no guest act for another", async () => {
    const update = (state, { players }) => (state.held = players.map((p) => p.input.down("KeyA")));
    await start({ update });
    const claims = { player: 2, viewer: 2, connection: 1, member: { id: 2 } };
    const events = [{ type: "down", key: "KeyA", ...claims }];
    for (const watch of [true, false]) {
      const guest = await raw({
        id: 2,
        role: "host",
        token: "2",
        reconnecting: true,
        watch,
        ...claims,
      });
      guest.send({ type: "pull", id: 2, ticks: 900, events, ...claims });
      guest.send({ type: "chat", text: "I give up", name: "Ann" });
      await until(() => guest.messages.some(({ pull }) => pull === 2));
    }
    assert.deepEqual(rig.world.state.held, [false, true]);
    assert.equal((await until(() => bystander.chat.find(({ name }) => name))).name, "Raw");
  });

  it("makes no more frames for one who stops reading, and then cuts them off", async () => {
    let drawn = 0;
    const draw = (_, screen, { viewer }) => {
      if (viewer !== 3) return;
      drawn++;
      for (let i = 0; i < screen.pixels.length; i++) screen.pixels[i] = Math.random() * 0xffffff;
    };
    await start({ width: 512, height: 512, draw });
    const { socket, send } = await raw();
    socket.pause();
    let pulls = 0;
    for (let unanswered = 0; unanswered < 5;) {
      const before = drawn;
      send({ type: "pull", id: ++pulls, ticks: 1, events: [] });
      await bystander.pull();
      await bystander.pull();
      unanswered = drawn === before ? unanswered + 1 : 0;
      assert.ok(pulls < 60, "Frames go on piling up.");
    }
    assert.ok(rig.player("Raw").connected);
    rig.clock.move(10_001);
    await until(() => !rig.player("Raw").connected);
    await assertOthersPlayOn();
  });

  it("survives fuzzed messages", async () => {
    await start({ players: 500, view: { schema: schema.record({}), see: () => () => ({}) } });
    const edge = fc.constantFrom(0, 1, -1, 0.5, 2 ** 30, 2 ** 53 - 1, 1e6, -1e6, 1e308, null, "1");
    const number = fc.oneof({ arbitrary: fc.nat(900), weight: 6 }, { arbitrary: edge, weight: 1 });
    const key = fc.constantFrom("KeyA", "left", "Space", "MouseLeft", "ArrowUp", "toString");
    const sticks = fc.option(fc.array(fc.constantFrom(-1, 0, 1), { minLength: 3, maxLength: 5 }));
    const keys = fc.array(key, { maxLength: 2 });
    const type = (...types) => fc.constantFrom(...types);
    const event = fc.record({
      type: type("down", "up", "held", "move", "wheel", "pad"),
      key,
      keys,
      sticks,
      x: number,
      y: number,
      notches: number,
    });
    const change = fc.record(
      { keys, sticks, wheel: number, mouse: fc.tuple(number, number) },
      { requiredKeys: [] },
    );
    const message = fc.oneof(
      fc.record({
        type: type("pull"),
        id: number,
        ticks: number,
        events: fc.array(event, { maxLength: 3 }),
      }),
      fc.record({ type: type("input"), at: number, seen: number, change }),
      fc.record({
        type: type("chat", "sync", "want", "ping"),
        text: fc.string({ unit: "binary" }),
      }),
    );
    const hello = fc.record({
      name: fc.string({ unit: "binary" }),
      watch: fc.boolean(),
      runsCode: fc.boolean(),
    });
    const visits = fc.tuple(hello, fc.array(message), fc.jsonValue());
    for (const [greeting, messages, junk] of fc.sample(visits, { seed: 5, numRuns: 150 })) {
      const guest = await raw(greeting);
      assert.equal(guest.messages[0].type, "welcome");
      for (const each of [...messages, junk]) guest.send(each);
      await until(() => guest.refusal);
    }
    await assertOthersPlayOn();
    await until(() => rig.world.players.size === 1);
  });
});
