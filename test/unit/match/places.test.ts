import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { inflateRawSync } from "node:zlib";
import { ProgramFetcher } from "../../../extension/match/guest/program-fetcher";
import {
  CHAT_LINES_KEPT,
  MAX_FRAME_GUESTS,
  MB,
  PART_BYTES,
  REJOIN_MS,
} from "../../../extension/protocol/limits";
import { until, useScratch } from "../support/scratch";
import { connect, forward, rawGuest, RUNTIME, startRelay } from "./rig";

describe("in a match, nobody loses their place", () => {
  const scratch = useScratch();
  const join = (invite, identity = {}, options = {}) => connect(scratch, invite, identity, options);
  const names = (rig) =>
    [...rig.world.players.values()].map(
      ({ name, connected }) => name + (connected ? "" : " (gone)"),
    );
  const hasPlayers = (rig, ...expected) => until(() => `${names(rig)}` === `${expected}`);
  const hears = (guest, text) => until(() => guest.chat.some((line) => line.text === text));
  const said = (guest) => guest.chat.filter(({ name }) => name).map(({ text }) => text);
  const reconnected = (guest, welcomes) =>
    until(() => {
      if (!guest.client.joined && guest.all("welcome").length < welcomes) guest.clock.move(500);
      return guest.all("welcome").length === welcomes;
    });

  it("a page that loads again while its link is silently dead is the same player, and a second tab is not", async () => {
    const rig = await startRelay(scratch);
    const link = await forward(scratch, rig.invite);
    const { token } = (await join(link.invite, { name: "Ken" })).welcome;
    const { id } = await until(() => rig.player("Ken"));
    link.silence();
    assert.equal((await join(rig.invite, { name: "Ken", token })).welcome.name, "Ken");
    assert.equal((await join(rig.invite, { name: "Ken", token })).welcome.name, "Ken 2");
    await hasPlayers(rig, "Ken", "Ken 2");
    assert.equal(rig.player("Ken").id, id);
  });

  it("someone who comes back under another name is the same player, with that name", async () => {
    const rig = await startRelay(scratch);
    const link = await forward(scratch, rig.invite);
    const { token } = (await join(link.invite, { name: "Kne" })).welcome;
    const { id } = await until(() => rig.player("Kne"));
    link.silence();
    await join(rig.invite, { name: "Ken", token });
    await hasPlayers(rig, "Ken");
    assert.equal(rig.player("Ken").id, id);
  });

  it("chat that is typed into a dead link, or while reconnecting, arrives once", async () => {
    const rig = await startRelay(scratch);
    const link = await forward(scratch, rig.invite);
    const [ken, bo] = [
      await join(link.invite, { name: "Ken" }),
      await join(rig.invite, { name: "Bo" }),
    ];
    ken.client.send({ type: "chat", text: "one" });
    await hears(bo, "one");
    link.silence();
    ken.client.send({ type: "chat", text: "two" });
    link.cut();
    await until(() => !ken.client.joined);
    ken.client.send({ type: "chat", text: "three" });
    await hears(ken, "Waiting to be sent: three");
    await reconnected(ken, 2);
    await hears(bo, "three");
    assert.deepEqual(said(bo), ["one", "two", "three"]);
  });

  it("removing someone changes the code, while the others stay and can come back with the old one", async () => {
    const rig = await startRelay(scratch);
    const link = await forward(scratch, rig.invite);
    const ann = await join(link.invite, { name: "Ann" });
    const earlier = await join(rig.invite, { name: "Rude" });
    await hasPlayers(rig, "Ann", "Rude");
    earlier.client.leave();
    await hasPlayers(rig, "Ann");
    const rude = await join(rig.invite, { name: "Rude" });
    rig.relay.execute({ type: "remove", id: (await until(() => rig.player("Rude"))).id });
    await hears(ann, "Rude was removed by the host");

    const outcomeOf = async (invite, token) =>
      (await join(invite, { name: "Rude", token })).client.endReason;
    const tokens = [rude.welcome.token, undefined, earlier.welcome.token];
    assert.deepEqual(await Promise.all(tokens.map((token) => outcomeOf(rig.invite, token))), [
      "removed",
      "code",
      "code",
    ]);
    link.cut();
    await reconnected(ann, 2);
    const { code } = rig.reports.find(({ type }) => type === "code");
    assert.equal(await outcomeOf({ ...rig.invite, code }, rude.welcome.token), undefined);
  });

  describe("when someone is removed while another is gone for long", () => {
    /** Lets a guest in, ends their connection, and waits until their place has been given up. */
    async function gone(rig, hello, end = (socket) => socket.terminate()) {
      const { socket, messages } = await rawGuest(scratch, rig.invite, hello);
      const { token } = messages[0];
      const { id } = rig.relay.roster.ownerOf(token);
      end(socket);
      await until(() => rig.relay.roster.members.get(id)?.connection === undefined);
      rig.clock.move(REJOIN_MS);
      await until(() => !rig.relay.roster.members.has(id));
      return { id, token };
    }

    async function remove(rig, name) {
      const { token } = (await rawGuest(scratch, rig.invite, { name })).messages[0];
      rig.relay.execute({ type: "remove", id: rig.relay.roster.ownerOf(token).id });
      return token;
    }

    const refusalOf = async (rig, hello) =>
      (await rawGuest(scratch, rig.invite, { reconnecting: true, ...hello })).refusal;

    it("a player or a watcher who was cut off gets back in, and the removed one does not", async () => {
      const rig = await startRelay(scratch);
      const [ann, bo] = [await gone(rig, { name: "Ann" }), await gone(rig, { watch: true })];
      const token = await remove(rig, "Rude");
      assert.deepEqual(
        [
          await refusalOf(rig, { name: "Ann", token: ann.token }),
          await refusalOf(rig, { watch: true, token: bo.token }),
          await refusalOf(rig, { token }),
          await refusalOf(rig, {}),
        ],
        [undefined, undefined, "removed", "code"],
      );
      assert.equal((await until(() => rig.player("Ann"))).id, ann.id);
    });

    it("the removed one gets in neither from a tab that they had closed, nor from a device that was cut off", async () => {
      const rig = await startRelay(scratch);
      const tab = await gone(rig, { name: "Nice" }, (socket) => socket.close(1001));
      const device = await gone(rig, { name: "Rude" });
      await remove(rig, "Rude");
      for (const { token } of [tab, device]) assert.equal(await refusalOf(rig, { token }), "code");
    });
  });

  it("a removal is announced in a crowd, and in a chat that is full", async () => {
    const rig = await startRelay(scratch, { players: 40, bot: () => [] });
    const ann = await join(rig.invite, { name: "Ann" });
    await join(rig.invite, { name: "Rude" });
    const { id } = await until(() => rig.player("Rude"));
    for (let bots = 0; bots < 30; bots++) rig.relay.execute({ type: "addBot" });
    for (let lines = 0; lines < CHAT_LINES_KEPT; lines++) rig.relay.chat.post({ text: "Hello" });
    rig.relay.execute({ type: "remove", id });
    await hears(ann, "Rude was removed by the host");
  });

  it("a guest whose link goes silent is disconnected for the game within 2 s, until it answers again", async () => {
    const rig = await startRelay(scratch, {
      init: () => ({}),
      update(state, { players }) {
        for (const { name, input } of players) state[name] = input.down("Space");
      },
    });
    const ken = await rawGuest(scratch, rig.invite, { name: "Ken" });
    const idle = await rawGuest(scratch, rig.invite, { name: "Idle" });
    ken.send({ type: "pull", id: 1, ticks: 1, events: [{ type: "down", key: "Space" }] });
    await until(() => rig.world.state.Ken);

    ken.socket.pause();
    rig.clock.move(500);
    await once(idle.socket, "ping");
    idle.send({ type: "ping" });
    await until(() => idle.messages.some(({ type }) => type === "pong"));
    rig.clock.move(1000);
    await hasPlayers(rig, "Ken (gone)", "Idle");
    assert.equal(rig.world.state.Ken, false);

    ken.socket.resume();
    await hasPlayers(rig, "Ken", "Idle");
    assert.deepEqual([rig.world.state.Ken, ken.closed], [true, false]);
  });

  it("a bot is announced as one, and gives its seat to a person", async () => {
    const rig = await startRelay(scratch, { players: 2, bot: () => [] });
    const ann = await join(rig.invite, { name: "Ann" });
    rig.relay.execute({ type: "addBot" });
    await hears(ann, "Bot 1 was added, as a bot");
    await join(rig.invite, { name: "Bo" });
    await hears(ann, "Bot 1 made room for Bo");
    await hasPlayers(rig, "Ann", "Bo");

    const late = await join(rig.invite, { name: "Cy" });
    assert.equal(late.client.status.mayWatch, true);
    late.client.takeFromPage({ type: "watch" });
    await hears(ann, "Cy is watching");
  });

  it("a closed tab holds none of the places for frames", async () => {
    const rig = await startRelay(scratch, { players: 40 });
    const guests = [];
    while (guests.length < MAX_FRAME_GUESTS) guests.push(await rawGuest(scratch, rig.invite));
    assert.equal((await rawGuest(scratch, rig.invite)).refusal, "framesFull");
    guests[0].socket.close(1001);
    await until(() => names(rig).includes("Raw (gone)"));
    assert.equal((await rawGuest(scratch, rig.invite)).refusal, undefined);
  });

  it("the host is told which line cures a guest's lag, for as long as it lags", async () => {
    const rig = await startRelay(scratch, { players: 2 });
    const guest = await rawGuest(scratch, rig.invite);
    guest.send({ type: "ping", ms: 150 });
    const { notice } = await until(() => rig.sent.find(({ type }) => type === "notice"));
    assert.match(
      notice.text,
      /^Raw's keys answer 150 ms late.*add netcode: "rollback" to defineGame/,
    );
    guest.send({ type: "ping", ms: 5 });
    await until(() => rig.sent.some(({ type, kind }) => type === "withdraw" && kind === "lag"));
  });

  it("the host is told of a guest who lags since the code does not run there", async () => {
    const rig = await startRelay(scratch, { players: 2, netcode: "rollback" });
    (await rawGuest(scratch, rig.invite)).send({ type: "ping", ms: 150 });
    const { notice } = await until(() => rig.sent.find(({ type }) => type === "notice"));
    assert.match(notice.text, /^Raw's keys answer 150 ms late.*on their machine/);
  });

  it("a draw that throws for a watcher stops only that picture, and its text stays with the host", async () => {
    const draw = (_, screen, { viewer }) => screen.clear(viewer.valueOf());
    const rig = await startRelay(scratch, { draw });
    const [ann, watcher] = [await join(rig.invite), await join(rig.invite, { watch: true })];
    await watcher.pull();
    const { heading, message } = await until(() => rig.sent.find(({ type }) => type === "failure"));
    assert.match(`${heading} ${message}`, /picture for a watcher.*TypeError/);
    assert.deepEqual(
      watcher.all("frame").flatMap(({ labels = [] }) => labels.map(({ text }) => text)),
      ["The game cannot draw this picture."],
    );
    const { tick } = await ann.pull();
    await until(async () => (await ann.pull()).tick > tick + 5);
    assert.deepEqual(rig.failures, []);
  });
});

describe("a game's code", () => {
  const scratch = useScratch();
  const runOf = (guest, count = 1) => until(() => guest.all("run")[count - 1]);

  it("is not offered unless the game asks for that", async () => {
    const rig = await startRelay(scratch);
    const guest = await rawGuest(scratch, rig.invite, { runsCode: true });
    guest.send({
      type: "want",
      program: 1,
      parts: [
        [0, 0],
        [1, 0],
      ],
    });
    guest.send({ type: "ping" });
    await until(() => guest.messages.some(({ type }) => type === "pong"));
    assert.deepEqual(
      guest.messages.filter(({ type }) => type === "offer" || type === "part"),
      [{ type: "offer" }],
    );
  });

  it("is fetched on from where a broken connection left it", () => {
    const [wants, fetched] = [[], []];
    const fetcher = new ProgramFetcher(
      new Map(),
      (want) => wants.push(want),
      (program) => fetched.push(program),
    );
    const offer = {
      id: 1,
      files: [
        ["runtime", 1],
        ["script", 3 * PART_BYTES],
      ],
    };
    while (fetched.length === 0 && wants.length < 10) {
      fetcher.fetch(offer);
      const [[file, part]] = wants.at(-1).parts;
      fetcher.take({
        program: 1,
        file,
        part,
        bytes: new Uint8Array(file ? PART_BYTES : 1).fill(part + 1),
      });
    }
    assert.deepEqual([...new Set(fetched[0].script)], [1, 2, 3]);
  });

  it("reaches a guest only after a yes, whole, and a reload sends only what has changed", async () => {
    const rig = await startRelay(scratch, { netcode: "rollback" });
    const assets = { aa: new Uint8Array(randomBytes(3 * MB + 5)) };
    const load = (script) => {
      const { game } = rig.session.simulation;
      Object.assign(game.scope.script, { text: script });
      game.assets.deflated = assets;
      rig.match.run(rig.session);
    };
    load("// first");
    await until(() => rig.relay.platform.programs.offer.program?.files.length === 3);
    let answer = false;
    const link = await forward(scratch, rig.invite);
    const guest = await connect(
      scratch,
      link.invite,
      {},
      { policy: { own: new Map(), mayRun: () => answer } },
    );
    assert.deepEqual([await runOf(guest), link.bytes < 10_000], [{ type: "run" }, true]);

    answer = true;
    guest.client.reconsider();
    const { program } = await runOf(guest, 2);
    assert.deepEqual(
      [inflateRawSync(program.runtime), `${inflateRawSync(program.script)}`],
      [RUNTIME, "// first"],
    );
    assert.equal(Buffer.compare(program.assets.aa, assets.aa), 0);
    const hints = guest.all("match").map(({ text }) => text);
    assert.deepEqual([hints.includes("Loading the game… 48%"), hints.at(-1)], [true, ""]);
    link.bytes = 0;
    load("// second");
    const second = (await runOf(guest, 3)).program;
    assert.deepEqual(
      [`${inflateRawSync(second.script)}`, second.assets.aa.length, link.bytes < 10_000],
      ["// second", 3 * MB + 5, true],
    );
  });
});
