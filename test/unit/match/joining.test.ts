import assert from "node:assert/strict";
import http from "node:http";
import net from "node:net";
import os from "node:os";
import { WebSocketServer } from "ws";
import { renderStill } from "../../../extension/assets/screenshot";
import { schema } from "../../../extension/engine";
import { describeEnd } from "../../../extension/match/guest/end-reasons";
import * as limits from "../../../extension/protocol/limits";
import { ClipRecorder } from "../../../extension/runtime/clip-recorder";
import { until, useScratch } from "../support/scratch";
import { connect, forward, listenOn, rawGuest, startRelay } from "./rig";

const WITH_VIEWS = {
  netcode: "views",
  players: 500,
  view: { schema: schema.record({}), see: () => () => ({}) },
};
const hasIpv6 = Object.values(os.networkInterfaces())
  .flat()
  .some(({ address }) => address === "::1");

describe("joining a match", () => {
  const scratch = useScratch();
  const join = (invite, identity?, options?) => connect(scratch, invite, identity, options);
  const inviteTo = (port) => ({ host: "127.0.0.1", port, code: "0".repeat(16) });

  async function assertTold({ client }, reason, text) {
    assert.equal(await until(() => client.endReason), reason);
    assert.equal(client.status.phase, "over");
    assert.match(client.status.text, text);
  }

  it("gives each guest a name of their own, and their own picture", async () => {
    const draw = (_, screen, { viewer }) => screen.label(`for ${viewer}`, 0, 0);
    const { invite } = await startRelay(scratch, { draw }, { hostName: "Ann" });
    const seen = [];
    for (const identity of [{}, { name: "長".repeat(300) }, { watch: true }]) {
      const guest = await join(invite, identity);
      await guest.pull();
      seen.push([guest.welcome.name, guest.all("frame").find((f) => f.labels).labels[0].text]);
    }
    assert.deepEqual(seen, [
      ["Ann 2", "for 2"],
      ["長".repeat(20), "for 3"],
      ["Ann 3", "for undefined"],
    ]);
  });

  it("gives a guest exact pictures in true colour, and a new series after its link was cut", async () => {
    const pixelsAt = (tick) =>
      Uint32Array.from({ length: 400 }, (_, i) => ((i + tick) * 0x103) & 0xffffff);
    const draw = (_, screen, { tick }) => screen.pixels.set(pixelsAt(tick));
    const { invite } = await startRelay(scratch, { width: 20, height: 20, draw });
    const link = await forward(scratch, invite);
    const guest = await join(link.invite);
    for (let n = 0; n < 4; n++) await guest.pull();
    link.cut();
    await until(() => !guest.client.joined);
    guest.clock.move(500);
    await until(() => guest.all("reset").length === 2);
    for (let n = 0; n < 4; n++) await guest.pull();

    const recorder = new ClipRecorder();
    const frames = guest.all("frame").filter(({ picture }) => picture);
    for (const frame of frames) {
      recorder.add(frame);
      assert.deepEqual(renderStill(recorder.current).pixels, pixelsAt(frame.tick));
    }
    assert.equal(frames.filter(({ picture }) => picture.changes.step === 0).length, 2);
  });

  it("works over IPv6 loopback, and through a forwarder that listens only there", async function () {
    if (!hasIpv6) this.skip();
    const { invite } = await startRelay(scratch);
    assert.ok((await join({ ...invite, host: "[::1]" })).client.joined);
    assert.ok((await join((await forward(scratch, invite, "::1")).invite)).client.joined);
  });

  it("takes a free port in place of a busy one", async () => {
    const port = await listenOn(scratch, net.createServer());
    const { invite } = await startRelay(scratch, {}, { port, host: "" });
    assert.notEqual(invite.port, port);
    assert.ok((await join({ ...invite, host: "localhost" })).client.joined);
  });

  describe("says so when", () => {
    it("nothing is there, or a forwarder's target is dead", async () => {
      const { invite, close } = await startRelay(scratch, null);
      const forwarder = await forward(scratch, invite);
      close();
      await assertTold(await join(invite), "nothing", /Nothing answers at 127.0.0.1:\d+/);
      await assertTold(await join(forwarder.invite), "nothing", /port forwarded/);
    });

    it("the address cannot be one", async () => {
      await assertTold(
        await join({ ...inviteTo(1), host: "[:::]" }),
        "unknownHost",
        /is not known/,
      );
    });

    it("something else answers", async () => {
      const talking = (greet) => {
        const server = http.createServer();
        new WebSocketServer({ server }).on("connection", greet);
        return server;
      };
      for (const server of [
        http.createServer((_, response) => response.end("Hello")),
        net.createServer((socket) => socket.write("SSH-2.0-Other\r\n")),
        talking((socket) => socket.send('{"type":"connected"}')),
        talking((socket) => socket.close()),
      ]) {
        const guest = await join(inviteTo(await listenOn(scratch, server)));
        await assertTold(guest, "notRelay", /is not a Framepull match/);
      }
      let heard = false;
      const silent = talking((socket) => socket.on("message", () => (heard = true)));
      const guest = await join(inviteTo(await listenOn(scratch, silent)), {}, { wait: false });
      await until(() => heard);
      guest.clock.move(limits.HELLO_MS);
      await assertTold(guest, "notRelay", /is not a Framepull match/);
    });

    it("the code is wrong, or the game has not started", async () => {
      const { invite } = await startRelay(scratch, null);
      await assertTold(await join(inviteTo(invite.port)), "code", /another code/);
      await assertTold(await join(invite), "starting", /not started/);
    });

    it("the protocol is another, whatever else that one's hello holds", async () => {
      const { invite } = await startRelay(scratch);
      const [{ reason, version }] = (await rawGuest(scratch, invite, { protocol: 99, name: 1 }))
        .messages;
      assert.match(
        describeEnd(reason, "", { version, protocol: 99 }),
        /\(\d+\.\d+\.\d+\)\. Update yours/,
      );
    });

    it("it is the 501st player, who can still watch", async () => {
      const rig = await startRelay(scratch, WITH_VIEWS);
      for (let i = 0; i < limits.MAX_PLAYERS; i += 50)
        await Promise.all(
          Array.from({ length: 50 }, () => rawGuest(scratch, rig.invite, { runsCode: true })),
        );
      await until(() => rig.world.players.size === limits.MAX_PLAYERS);
      await assertTold(await join(rig.invite), "full", /match is full/);
      assert.ok((await join(rig.invite, { watch: true })).welcome);
    });

    it("it is the 17th frame guest, also if it has said no to the code", async () => {
      const rig = await startRelay(scratch, WITH_VIEWS);
      for (let i = 0; i < limits.MAX_FRAME_GUESTS; i++) await rawGuest(scratch, rig.invite);
      await assertTold(await join(rig.invite), "framesFull", /takes 16/);
      const guest = await rawGuest(scratch, rig.invite, { runsCode: true });
      assert.equal(guest.messages[0].type, "welcome");
      guest.send({ type: "sync" });
      assert.equal(await until(() => guest.refusal), "framesFull");
    });

    it("there are too many watchers", async () => {
      const { invite } = await startRelay(scratch, WITH_VIEWS);
      const watcher = { runsCode: true, watch: true };
      for (let i = 0; i < limits.MAX_WATCHERS; i++) await rawGuest(scratch, invite, watcher);
      await assertTold(await join(invite, { watch: true }), "watchersFull", /50 watchers/);
    });

    it("the host removes the guest, who stays out", async () => {
      const rig = await startRelay(scratch);
      const guest = await join(rig.invite);
      await join(rig.invite, { name: "Bo" });
      rig.relay.execute({ type: "remove", id: (await until(() => rig.player("Ann"))).id });
      await assertTold(guest, "removed", /has removed you/);
      await until(() => !rig.player("Ann"));
      await assertTold(
        await join(rig.invite, { token: guest.welcome.token }),
        "removed",
        /removed/,
      );
    });

    it("the host leaves", async () => {
      const { invite, close } = await startRelay(scratch);
      const guest = await join(invite);
      close();
      await assertTold(guest, "ended", /has ended the match/);
    });

    it("the host has gone silent, and never gives up", async () => {
      const forwarder = await forward(scratch, (await startRelay(scratch)).invite);
      const guest = await join(forwarder.invite);
      forwarder.down = true;
      // Nothing can arrive within this loop.
      for (let i = 0; i < 5; i++) guest.clock.move(2000);
      assert.equal(guest.client.status.text, "Reconnecting…");
      await until(() => (guest.clock.move(30_000), guest.clock.ms > 600_000));
      assert.match(guest.client.status.text, /^Reconnecting… Nothing answers/);
      forwarder.down = false;
      await until(() => (guest.clock.move(100), guest.client.joined));
    });

    for (const [status, headers, reason] of [
      [302, { location: "/login" }, "signIn"],
      [401, {}, "signIn"],
      [502, {}, "gateway"],
      [200, { "framepull-code": "right" }, "noSockets"],
    ] as const) {
      it(`a proxy answers ${status}`, async () => {
        const proxy = http.createServer((_, response) => response.writeHead(status, headers).end());
        assert.equal(
          (await join(inviteTo(await listenOn(scratch, proxy)))).client.endReason,
          reason,
        );
      });
    }
  });

  it("adds bots, which play through input, until the match is full", async () => {
    const update = (state, { players }) => (state.held = players.map((p) => p.input.down("left")));
    const rig = await startRelay(scratch, { players: 3, bot: () => ["ArrowLeft"], update });
    await join(rig.invite);
    for (let i = 0; i < 3; i++) rig.relay.execute({ type: "addBot" });
    await until(() => rig.player("Bot 2"));
    assert.deepEqual(rig.world.state.held, [false, true, true]);
    assert.match(rig.reports.find(({ type }) => type === "problem").text, /takes 3 players/);
  });

  describe("again", () => {
    async function dropped() {
      const rig = await startRelay(scratch, {
        init: () => ({ scores: {}, joins: 0 }),
        join: (state) => state.joins++,
        update({ scores }, { players }) {
          for (const { id, input } of players) if (input.pressed("Space")) scores[id] = 7;
        },
      });
      const forwarder = await forward(scratch, rig.invite);
      const guest = await join(forwarder.invite);
      const onlooker = await rawGuest(scratch, rig.invite, { watch: true });
      await guest.pull({ type: "down", key: "Space" });
      const { id } = rig.player("Ann");
      forwarder.cut();
      await until(() => !rig.player("Ann").connected && !guest.client.joined);
      const pass = async (ms) => {
        for (; ms > 0; ms -= 10_000) {
          rig.clock.move(Math.min(ms, 10_000));
          const pongs = onlooker.messages.filter(({ type }) => type === "pong").length;
          onlooker.send({ type: "ping" });
          await until(() => onlooker.messages.filter(({ type }) => type === "pong").length > pongs);
        }
      };
      const comeBack = async () => {
        guest.clock.move(500);
        await until(() => rig.player("Ann")?.connected);
        assert.equal(rig.player("Ann").id, id);
        assert.equal(rig.world.state.scores[id], 7);
      };
      return { rig, pass, comeBack };
    }

    it("within 30 s keeps the player in the game", async () => {
      const { rig, pass, comeBack } = await dropped();
      await pass(limits.REJOIN_MS - 1);
      const reports = rig.reports.length;
      // The next report shows that the relay has looked at its clock.
      await rawGuest(scratch, rig.invite, { watch: true });
      await until(() => rig.reports.slice(reports).some(({ type }) => type === "roster"));
      await comeBack();
      assert.equal(rig.world.state.joins, 1);
    });

    it("after 30 s is a new join with the old id, and so the old score", async () => {
      const { rig, pass, comeBack } = await dropped();
      await pass(limits.REJOIN_MS);
      await until(() => !rig.player("Ann"));
      await comeBack();
      assert.equal(rig.world.state.joins, 2);
    });

    it("from a second tab makes a second player", async () => {
      const { invite } = await startRelay(scratch);
      const first = await join(invite);
      const second = await join(invite, { token: first.welcome.token });
      assert.equal(second.welcome.name, "Ann 2");
      assert.notEqual(second.welcome.token, first.welcome.token);
      await first.pull();
    });

    it("ends a connection that the host still took for alive, also to watch", async () => {
      const rig = await startRelay(scratch);
      for (const watch of [false, true]) {
        const first = await join(rig.invite, { name: `${watch}` });
        await first.pull();
        await rawGuest(scratch, rig.invite, {
          token: first.welcome.token,
          reconnecting: true,
          watch,
        });
        await assertTold(first, "replaced", /somewhere else/);
        await until(() => Boolean(rig.player(`${watch}`)) !== watch);
      }
    });
  });

  it("carries chat in any script to everyone, at a limited rate for each player", async () => {
    const { invite, clock } = await startRelay(scratch);
    const [ann, bo] = [await join(invite), await join(invite, { name: "Bo", watch: true })];
    const said = () =>
      bo.chat.filter(({ name }) => name).map(({ name, text }) => `${name}: ${text}`);
    for (const text of ["こんにちは", " ", "\u202eمرحبا", "<b>\n3", "4", "5"])
      ann.client.send({ type: "chat", text });
    await until(() => ann.chat.some(({ text }) => /That was fast/.test(text)));
    bo.client.send({ type: "chat", text: "me too" });
    await until(() => said().length === 5);
    clock.move(1000 / limits.CHAT_LINES_PER_SECOND);
    await until(() => said().length === 6);
    assert.deepEqual(said(), [
      "Ann: こんにちは",
      "Ann: مرحبا",
      "Ann: <b> 3",
      "Ann: 4",
      "Bo: me too",
      "Ann: 5",
    ]);
  });
});
