// What rollback costs a guest: bytes from the host, and the time of going back.
import { driftHash } from "../../../extension/match/packets/rollback-packet";
import { Rollback } from "../../../extension/match/sandbox/rollback";
import { fixedOrigin } from "../../../extension/protocol/record";
import { checkGame } from "../../../extension/simulation/loaded-game";
import { Simulation } from "../../../extension/simulation/simulation";
import { SimulatedMatch } from "../../unit/match/simulated";
import type { Row } from "../index";

const FRAME_MS = 1000 / 60;
const [ENTITIES, TICKS_BACK, ROUNDS, PLAYERS, SECONDS] = [1000, 10, 600, 8, 20];

const swarm = () =>
  checkGame(
    {
      netcode: "rollback",
      players: PLAYERS,
      init: () => ({
        dots: Array.from({ length: ENTITIES }, (_, id) => ({
          id,
          age: 0,
          x: Math.random(),
          y: Math.random(),
          dx: Math.random(),
          dy: Math.random(),
        })),
      }),
      update({ dots }, { input }) {
        const push = input.axis("left", "right");
        for (const dot of dots) {
          dot.x = (dot.x + dot.dx + push + 256) % 256;
          dot.y = (dot.y + dot.dy) % 256;
          dot.age++;
        }
      },
      draw() {},
    },
    fixedOrigin(1),
  );

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** In each round, the guess for the tick ten back turns out wrong. */
function goingBack(): Row {
  const players = [{ id: 1, name: "Ann", isBot: false, connected: true }];
  const rollback = new Rollback(Simulation.start(swarm(), { saved: [], players }));
  const guess = () => ({});
  const time = (work) => {
    const startMs = performance.now();
    work();
    return performance.now() - startMs;
  };
  const host = Simulation.start(swarm(), { saved: [], players });
  const [forward, back] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const record = { inputs: [[1, { keys: round % 2 ? ["left"] : [] }]] } as never;
    const target = rollback.end + TICKS_BACK;
    forward.push(time(() => rollback.runTo(target, guess)));
    host.step(record);
    rollback.confirm(
      record,
      driftHash(host, () => {}),
    );
    back.push(time(() => rollback.runTo(target, guess)));
  }
  const value = median(back) / FRAME_MS;
  const name = `going back ${TICKS_BACK} ticks with 1,000 entities (baseline: one tick forward)`;
  return {
    name,
    value,
    baseline: median(forward) / FRAME_MS,
    unit: "of a frame",
    target: "≤ 0.5",
    pass: value <= 0.5,
  };
}

/** Everyone changes keys five times a second, and with `points`, moves the pointer in every frame too. */
function bytesToGuest(points: boolean): Row {
  const table = new SimulatedMatch(
    { ...swarm(), code: { init: () => ({}), update() {}, draw() {} } },
    { roundTripMs: 150, jitterMs: 30 },
  );
  const guests = Array.from({ length: points ? PLAYERS / 2 : PLAYERS }, (_, at) =>
    table.join(at + 2),
  );
  table.run(2000);
  let bytes = 0;
  // A packet has a tag, and the header of its WebSocket frame.
  guests[0].onWire = (message) => (bytes += message.bytes.length + 3);
  for (let frame = 0; frame < 60 * SECONDS; frame++) {
    for (const guest of guests) {
      if (table.random() < 5 / 60)
        guest.hold(
          ...(table.random() < 0.5 ? ["ArrowLeft", "left"] : ["ArrowUp", "up", "Space", "fire"]),
        );
      if (points)
        guest.input({ type: "move", x: frame % 256, y: Math.floor(100 + 9 * table.random()) });
    }
    table.run(FRAME_MS);
  }
  const value = (1000 * bytes) / (table.nowMs - 2000);
  const name = `to a rollback guest, from ${guests.length} players with keys${points ? " and pointers" : ""}`;
  return { name, value, unit: "B/s", target: "≤ 3000", pass: value <= 3000 };
}

export const run = async (): Promise<Row[]> => [
  goingBack(),
  bytesToGuest(false),
  bytesToGuest(true),
];
