// A process of guests who drive and fire. It ends with its parent, or after its longest time.

import { WebSocket } from "ws";
import { ByteReader } from "../../../extension/engine/views/bytes";
import { fromWire, PACKET_TAG } from "../../../extension/match/wire";
import { PROTOCOL_VERSION } from "../../../extension/protocol/guest-messages";
import { createStream, nextRandom } from "../../../extension/simulation/globals/seeded-random";

const { port, code, count, frames, leaversPerSecond = 0 } = JSON.parse(process.argv[2]);
const LONGEST_MS = 5 * 60_000;
const FPS = 60;
/** Each guest turns or fires about this often. */
const CHANGES_PER_SECOND = 2.5;
const TURNS = [
  ["ArrowUp", "up"],
  ["ArrowRight", "right"],
  ["ArrowDown", "down"],
  ["ArrowLeft", "left"],
];

const stream = createStream(1);
const roll = () => nextRandom(stream);
const guests = new Set<Guest>();
let tick = 0;
let named = 0;

class Guest {
  socket = new WebSocket(`ws://127.0.0.1:${port}/`);
  joined = false;
  totals = { bytes: 0, frames: 0, pictures: 0, views: 0, beats: 0 };
  seen = 0;
  pulls = 0;
  pullRate = FPS;
  keys: string[] = [];
  changed = false;
  sentAt = 0;
  phase = named++;

  constructor() {
    guests.add(this);
    const hello = {
      type: "hello",
      protocol: PROTOCOL_VERSION,
      code,
      watch: false,
      runsCode: !frames,
    };
    this.socket.on("open", () => this.send({ ...hello, name: `Player ${this.phase}` }));
    this.socket.on("message", (bytes: Buffer) => this.receive(bytes));
    this.socket.on("error", () => {}).on("close", () => guests.delete(this));
  }

  send(message) {
    this.socket.send(JSON.stringify(message));
  }

  receive(bytes: Buffer) {
    this.joined = true;
    // With the header of its WebSocket frame.
    this.totals.bytes += bytes.length + (bytes.length < 126 ? 2 : 4);
    if (bytes[0] === "{".charCodeAt(0)) {
      const { program } = fromWire(bytes);
      // It only says that it runs the code, since decoding 500 views would take the other core.
      if (program) this.send({ type: "sync", program: program.id });
    } else if (bytes[0] === PACKET_TAG) {
      // The floor's byte has no more to it. Anything but the news of ticks is a start, or the stage.
      if (bytes[1]) return;
      this.seen++;
      this.totals.views++;
      // A packet begins with the bits of its changed fields, and then the matchTick's difference.
      if (bytes.length > 3) this.totals.beats += new ByteReader(bytes.subarray(3)).int();
    } else if (frames) {
      const { picture, stage } = fromWire(bytes);
      this.totals.frames++;
      if (picture) this.totals.pictures++;
      if (stage) this.pullRate = stage.pullRate;
    }
  }

  play() {
    const own = tick + this.phase;
    if (roll() < CHANGES_PER_SECOND / FPS || this.keys.length === 0) {
      const turn =
        roll() < 0.6 || this.keys.length === 0
          ? TURNS[Math.floor(roll() * 4)]
          : this.keys.slice(0, 2);
      this.keys = roll() < 0.7 ? [...turn, "Space", "fire"] : turn;
      this.changed = true;
    }
    if (own % (2 * FPS) === 0) this.send({ type: "ping" });
    const { keys } = this;
    if (frames) {
      if (own % (FPS / this.pullRate) !== 0) return;
      this.send({
        type: "pull",
        id: ++this.pulls,
        ticks: 1,
        events: this.changed ? [{ type: "held", keys }] : [],
      });
    } else if (this.changed || tick - this.sentAt >= FPS) {
      this.sentAt = tick;
      this.send({ type: "input", at: tick, seen: this.seen, change: this.changed ? { keys } : {} });
    }
    this.changed = false;
  }
}

const startMs = performance.now();
setInterval(() => {
  const due = Math.floor(((performance.now() - startMs) * FPS) / 1000);
  if (due === tick) return;
  tick = Math.max(tick + 1, due - 8);
  for (const guest of guests) if (guest.joined) guest.play();
  // A place that was dropped stays taken for a while, so those who come and go say goodbye.
  if (roll() < leaversPerSecond / FPS)
    [...guests][Math.floor(roll() * guests.size)]?.socket.close(1000);
  for (let i = 0; i < 3 && guests.size < count; i++) new Guest();
}, 2);

process.on("message", () => {
  const joined = [...guests].filter((guest) => guest.joined);
  process.send({
    atMs: performance.now(),
    made: named,
    totals: joined.map((guest) => guest.totals),
  });
});
process.on("disconnect", () => process.exit());
setTimeout(() => process.exit(), LONGEST_MS);
