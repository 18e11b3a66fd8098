import assert from "node:assert/strict";
import http from "node:http";
import fc from "fast-check";
import { WebSocketServer } from "ws";
import { ViewEncoder } from "../../../extension/engine";
import { HostReader } from "../../../extension/match/guest/host-reader";
import { JoinedMatch } from "../../../extension/match/node/joined-match";
import { packetSchema } from "../../../extension/match/view-packet";
import { fromWire, jsonToWire, packToWire } from "../../../extension/match/wire";
import { MAX_HOST_MESSAGE_BYTES, MB } from "../../../extension/protocol/limits";
import { DIST, until, useScratch } from "../support/scratch";
import { holds } from "../support/seeded";
import { listenOn } from "./rig";
import { deflate, loadTanks, SimulatedMatch } from "./simulated";

const FRAME = { type: "frame", pull: 0, tick: 0, sounds: [], updateMs: 0, drawMs: 0 };
const STAGE = {
  caption: "",
  controls: "",
  fps: 60,
  dialog: null,
  music: null,
  touchPad: [],
  typing: "off",
  seatsPads: false,
};
const TONE = {
  type: "tone",
  wave: "sine",
  fromHertz: 9,
  toHertz: 9,
  duration: 1,
  attack: 0,
  release: 0,
  delay: 0,
  volume: 1,
};
const SAMPLES = {
  type: "samples",
  slot: 0,
  pcm: new Uint8Array(2),
  rate: 8000,
  speed: 1,
  volume: 1,
};
const LABEL = { text: "a", x: 0, y: 0, color: 0, align: "left", size: 9, maxWidth: 9 };

const frame = (fields) => packToWire({ ...FRAME, ...fields });
const picture = (width, height, bytes) => ({
  width,
  height,
  colors: 0,
  data: deflate(new Uint8Array(bytes)),
});
const GOOD = {
  ...FRAME,
  picture: picture(2, 2, 16),
  stage: STAGE,
  labels: [LABEL],
  sounds: [TONE, SAMPLES],
};

/** A valid frame of exactly this size, filled up by a field that a guest ignores. */
function paddedFrame(size) {
  const padded = (bytes) => packToWire({ ...GOOD, padding: new Uint8Array(bytes) });
  const overhead = padded(size).length - size;
  return padded(size - overhead);
}

describe("a guest of a hostile host", function () {
  this.timeout(60_000);
  const scratch = useScratch();

  async function visit(views) {
    const server = http.createServer();
    let socket;
    new WebSocketServer({ server }).on("connection", (each) => {
      socket = each
        .on("error", () => {})
        .once("message", (hello) => {
          const [game] = JSON.parse(hello).games;
          each.send(
            jsonToWire({ type: "welcome", name: "Ann", token: "", game, views, version: "1" }),
          );
        });
    });
    const invite = { host: "127.0.0.1", port: await listenOn(scratch, server), code: "" };
    const guest = await JoinedMatch.prepare(DIST, invite, { name: "Ann", watch: false });
    scratch.defer(() => guest.dispose());
    const presented = [];
    guest.on("present", (message) => presented.push(message));
    await guest.connect();
    const frames = () => presented.filter(({ type }) => type === "frame");
    const hasLeft = async () =>
      assert.equal(await until(() => guest.client.endReason, 40_000), "badHost");
    return { guest, socket, frames, hasLeft };
  }

  it("is shown a valid frame, whose bytes are plain arrays that own their buffers", async () => {
    const { socket, frames } = await visit(false);
    socket.send(packToWire({ ...GOOD, secret: 1 }));
    const shown = await until(() => frames()[0]);
    assert.deepEqual(shown, GOOD);
    assert.equal(shown.picture.data.buffer.byteLength, GOOD.picture.data.length);
  });

  it("is shown a frame of the largest size that a host may send", async () => {
    const { socket, frames } = await visit(false);
    const largest = paddedFrame(MAX_HOST_MESSAGE_BYTES);
    assert.equal(largest.length, MAX_HOST_MESSAGE_BYTES);
    socket.send(largest);
    assert.deepEqual(await until(() => frames()[0]), GOOD);
  });

  const nested = (bytes) => Buffer.from(`{"type":"pong","a":[${"[],".repeat(bytes / 3)}0]}`);
  const attacks = {
    "a picture that inflates past its size": () => frame({ picture: picture(2, 2, 32 * MB) }),
    "a picture that is cut short": () => frame({ picture: picture(2, 2, 15) }),
    "a picture larger than any screen": () => frame({ picture: picture(4096, 1, 4 * 4096) }),
    "a deafening tone": () => frame({ sounds: [{ ...TONE, volume: 50 }] }),
    "an endless tone": () => frame({ sounds: [{ ...TONE, duration: Infinity }] }),
    "half a sample": () => frame({ sounds: [{ ...SAMPLES, pcm: new Uint8Array(3) }] }),
    "too many labels": () => frame({ labels: Array(129).fill(LABEL) }),
    "a style in a label": () => frame({ labels: [{ ...LABEL, color: "red;top:0" }] }),
    "a message box": () => frame({ stage: { ...STAGE, dialog: { id: 1, text: "", buttons: [] } } }),
    "music that is none": () =>
      frame({
        stage: {
          ...STAGE,
          music: { stepSeconds: 1, tracks: [{ notes: "H9", wave: "sine", volume: 1 }] },
        },
      }),
    settings: () => jsonToWire({ type: "settings", volume: 1 }),
    "a view that it was not promised": () => Uint8Array.of(1, 0),
    text: () => '{"type":"pong"}',
    "JSON that would fill its memory": () => nested(2 * MB),
    // Nothing but its size is wrong with this one.
    "an oversized message": () => paddedFrame(MAX_HOST_MESSAGE_BYTES + 1),
  };
  for (const [name, attack] of Object.entries(attacks)) {
    it(`leaves at ${name}`, async () => {
      const { guest, socket, frames, hasLeft } = await visit(false);
      socket.send(attack());
      await until(() => guest.client.endReason || frames().length > 0);
      assert.deepEqual(frames(), []);
      await hasLeft();
    });
  }

  it("takes as many large pictures as it pulls, and few more", () => {
    const large = frame({ picture: picture(1280, 720, 4 * 1280 * 720) });
    const reader = new HostReader();
    for (let i = 0; i < 100; i++) {
      reader.expectFrame();
      assert.ok(reader.read(large, 0));
    }
    const unasked = Array.from({ length: 100 }, () => reader.read(large, 0)).filter(Boolean);
    assert.ok(unasked.length >= 5 && unasked.length <= 20);
  });

  it("reads damaged frames without throwing", () => {
    const good = packToWire(GOOD);
    const edits = fc.array(fc.tuple(fc.nat(good.length - 1), fc.nat(255)), { maxLength: 3 });
    holds(
      fc.property(edits, fc.nat(3), (changes, cut) => {
        const bytes = good.slice(0, good.length - cut);
        for (const [at, value] of changes) bytes[at] = value;
        const message = new HostReader().read(bytes, 0);
        if (message?.type === "frame") assert.deepEqual(fromWire(packToWire(message)), message);
      }),
      1000,
    );
  });

  describe("with views", () => {
    let schema;
    let packet;
    before(() => {
      const table = new SimulatedMatch(loadTanks());
      table.join(2);
      table.join(3);
      table.run(50);
      schema = packetSchema(table.game.code.view.schema);
      const view = table.game.code.view.see(table.world.state)(2);
      const { width, height } = table.game;
      packet = {
        matchTick: 1,
        gameTickOffset: 0,
        inputOffset: 0,
        viewer: 2,
        width,
        height,
        tones: [],
        view,
      };
    });
    const tagged = (bytes) => Buffer.concat([Uint8Array.of(1), bytes]);
    const encoded = (changes = {}, view = {}) =>
      tagged(
        new ViewEncoder(schema).encode({
          ...packet,
          ...changes,
          view: { ...packet.view, ...view },
        }),
      );

    it("draws or leaves, whatever bytes of a view are changed", async () => {
      const good = encoded();
      const edits = fc.array(fc.tuple(fc.integer({ min: 8, max: good.length - 1 }), fc.nat(127)), {
        minLength: 1,
        maxLength: 2,
      });
      let scene;
      let [drawn, left] = [0, 0];
      for (const changes of fc.sample(edits, { seed: 3, numRuns: 100 })) {
        scene ??= await visit(true);
        const { guest, socket } = scene;
        const bytes = Buffer.from(good);
        for (const [at, value] of changes) bytes[at] = value;
        for (const each of [jsonToWire({ type: "reset" }), bytes]) socket.send(each);
        await new Promise((resolve) => socket.once("pong", resolve).once("close", resolve).ping());
        guest.receive({ type: "pull", id: drawn + 1, ticks: 1, events: [] });
        await until(() => guest.client.endReason || scene.frames().at(-1)?.pull === drawn + 1);
        socket.removeAllListeners("close");
        if (!guest.client.endReason) drawn++;
        else {
          await scene.hasLeft();
          scene = undefined;
          if (++left === 4) break;
        }
      }
      assert.ok(drawn > 0 && left > 0, `${drawn} drawn, ${left} left`);
    });

    it("leaves at a view of an impossible size", async () => {
      const { socket, hasLeft } = await visit(true);
      socket.send(encoded({ width: 30_000, height: 30_000 }));
      await hasLeft();
    });

    it("leaves at small views that unpack to gigabytes, even with its panel hidden", async () => {
      const { socket, hasLeft } = await visit(true);
      const before = process.memoryUsage.rss();
      const encoder = new ViewEncoder(schema);
      // The encoder keeps a copy of each chunk, so the many are written by hand: see docs/protocol.md.
      const withChunk = (first) => {
        const tiles = new Uint8Array(65536).fill(first, 0, 1);
        const terrain = { ...packet.view.terrain, chunks: [{ id: 0, tiles }] };
        return tagged(encoder.encode({ ...packet, view: { ...packet.view, terrain } }));
      };
      socket.send(withChunk(1));
      const change = withChunk(2);
      const item = Buffer.from([3, 2, 0x80, 0x80, 4, 1, 0, 2, 0]);
      assert.deepEqual(change.subarray(-item.length), item);
      const list = [Buffer.from([0x80, 0x20]), ...Array(4096).fill(item)];
      const bomb = Buffer.concat([change.subarray(0, -item.length - 1), ...list]);
      for (let i = 0; i < 3; i++) socket.send(bomb);
      // The renderer's watchdog may still be starting, and then looks at the next view.
      const timer = setInterval(() => socket.send(tagged(new Uint8Array())), 100);
      scratch.defer(() => clearInterval(timer));
      await hasLeft();
      assert.ok(process.memoryUsage.rss() - before < 100 * MB);
    });

    it("leaves rather than queue a flood of views", async () => {
      const { socket, hasLeft } = await visit(true);
      const large = encoded({}, { radar: new Uint8Array(60_000).fill(1) });
      for (let i = 0; i < 150; i++)
        for (const each of [jsonToWire({ type: "reset" }), large]) socket.send(each);
      await hasLeft();
    });
  });
});
