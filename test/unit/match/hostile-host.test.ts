import assert from "node:assert/strict";
import http from "node:http";
import fc from "fast-check";
import { WebSocketServer } from "ws";
import { HostReader } from "../../../extension/match/guest/host-reader";
import { JoinedMatch } from "../../../extension/match/node/joined-match";
import { fromWire, jsonToWire, packToWire } from "../../../extension/match/wire";
import { MAX_HOST_MESSAGE_BYTES, MAX_PROGRAM_BYTES, MB } from "../../../extension/protocol/limits";
import { until, useScratch } from "../support/scratch";
import { holds } from "../support/seeded";
import { listenOn } from "./rig";
import { deflate } from "./simulated";

const FRAME = { type: "frame", pull: 0, tick: 0, sounds: [], updateMs: 0, drawMs: 0 };
const STAGE = {
  caption: "",
  controls: "",
  fps: 60,
  dialog: null,
  music: null,
  game: "",
  actions: {},
  namedKeys: [],
  usedKeys: [],
  typing: "off",
  seatsPads: false,
  isFull: false,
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
const offer = (id, length) =>
  jsonToWire({
    type: "offer",
    program: {
      id,
      files: [
        ["a", length],
        ["b", length],
      ],
    },
  });
const picture = (width, height, bytes) => ({
  width,
  height,
  colors: 0,
  data: deflate(new Uint8Array(bytes)),
});
/** A picture that lists changes. The byte 125 begins a run. */
const changed = (width, height, step, bytes) => ({
  ...picture(width, height, bytes),
  changes: { step, length: bytes.length },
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

describe("a guest of a hostile host", () => {
  const scratch = useScratch();

  async function visit() {
    const server = http.createServer();
    let socket;
    new WebSocketServer({ server }).on("connection", (each) => {
      socket = each
        .on("error", () => {})
        .once("message", () =>
          each.send(jsonToWire({ type: "welcome", name: "Ann", token: "", version: "1" })),
        );
    });
    const invite = { host: "127.0.0.1", port: await listenOn(scratch, server), code: "" };
    const guest = new JoinedMatch(
      invite,
      { name: "Ann", watch: false },
      { own: new Map(), mayRun: () => true },
    );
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
    const { socket, frames } = await visit();
    socket.send(packToWire({ ...GOOD, secret: 1 }));
    const shown = await until(() => frames()[0]);
    assert.deepEqual(shown, GOOD);
    assert.equal(shown.picture.data.buffer.byteLength, GOOD.picture.data.length);
  });

  it("is shown a frame of the largest size that a host may send", async () => {
    const { socket, frames } = await visit();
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
    "changes that overrun their picture": () => frame({ picture: changed(2, 2, 0, [125, 5]) }),
    "changes to a picture that it never got": () => frame({ picture: changed(2, 2, 1, [125, 4]) }),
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
    "a program that is too large": () => offer(1, MAX_PROGRAM_BYTES),
    "a part that it has not asked for": () =>
      packToWire({ type: "part", program: 1, file: 0, part: 0, bytes: new Uint8Array(1) }),
    text: () => '{"type":"pong"}',
    "JSON that would fill its memory": () => nested(2 * MB),
    // Nothing but its size is wrong with this one.
    "an oversized message": () => paddedFrame(MAX_HOST_MESSAGE_BYTES + 1),
  };
  for (const [name, attack] of Object.entries(attacks)) {
    it(`leaves at ${name}`, async () => {
      const { guest, socket, frames, hasLeft } = await visit();
      socket.send(attack());
      await until(() => guest.client.endReason || frames().length > 0);
      assert.deepEqual(frames(), []);
      await hasLeft();
    });
  }

  it("is shown changes that follow each other", async () => {
    const { socket, frames } = await visit();
    const pictures = [0, 1, 0].map((step) => changed(2, 2, step, [125, 4]));
    for (const picture of pictures) socket.send(frame({ picture }));
    await until(() => frames().length === 3);
    assert.deepEqual(
      frames().map(({ picture }) => picture),
      pictures,
    );
  });

  it("takes as many large pictures as it pulls, and few more", () => {
    for (const large of [
      picture(1280, 720, 4 * 1280 * 720),
      changed(1280, 720, 1, [125, 128, 160, 56]),
    ].map((picture) => frame({ picture }))) {
      const reader = new HostReader();
      for (let i = 0; i < 100; i++) {
        reader.expectFrame();
        assert.ok(reader.read(large, 0));
      }
      const unasked = Array.from({ length: 100 }, () => reader.read(large, 0)).filter(Boolean);
      assert.ok(unasked.length >= 5 && unasked.length <= 20);
    }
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

  it("leaves at a flood of offers, each of which would start a sandbox", async () => {
    const { socket, hasLeft } = await visit();
    for (let id = 1; id < 200; id++) socket.send(offer(id, 1));
    await hasLeft();
  });
});
