// Bundled and run by rewind.ts, with the size of a game and the file of its script as arguments. Prints its figures.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { platform } from "../../extension/processes/game/platform";
import { MB } from "../../extension/protocol/limits";
import { fixedOrigin } from "../../extension/protocol/record";
import { Seat } from "../../extension/runtime/seat";
import { Solo } from "../../extension/runtime/solo";
import { SOLO_PLAYER } from "../../extension/simulation/players";
import { Session } from "../../extension/simulation/session";
import { Simulation } from "../../extension/simulation/simulation";
import { heldBytes } from "../../extension/simulation/state/snapshot";
import { cpuMs, environment, retainedBytes } from "./in-probe";

const ENTITIES = Number(process.argv[2]);
const [FPS, SIDE] = [60, 256];
const ROUNDS = 15;
const LEAST_ROUND_TICKS = (ENTITIES < 1000 ? 5 : 20) * FPS;
/** The larger games could not be drawn at every tick. */
const TICKS_PER_PULL = Math.min(Math.ceil(ENTITIES / 1000), 30);
const SEEKS = ENTITIES < 1000 ? 50 : Math.max(10, 200_000 / ENTITIES);

const script = deserialize(readFileSync(process.argv[3]));
const [game, plainGame] = [0, 1].map(() => platform.loadScript(script, fixedOrigin(1)));

let pulls = 0;
const nextPull = () => {
  const move = { type: "move", x: ++pulls % SIDE, y: 0 } as const;
  return { type: "pull" as const, id: pulls, ticks: TICKS_PER_PULL, events: [move] };
};

// The solo game's clock stands still, or it would drop the pulls that follow a collection.
const solo = new Solo({ ...environment, nowMs: () => 0 });
const session = Session.start(environment, game, [SOLO_PLAYER]);
const { timeline } = session;
solo.run(session);

function pullRecorded() {
  solo.receive(nextPull());
  solo.answerPulls();
}

const plain = Simulation.start(plainGame, { saved: [], players: [SOLO_PLAYER] });
const seat = new Seat(platform);

function pullPlain() {
  seat.accept(nextPull());
  for (let i = 0; i < TICKS_PER_PULL; i++) {
    const change = seat.input.take();
    plain.step(change ? { inputs: [[SOLO_PLAYER.id, change]] } : {});
  }
  environment.send(seat.frame(plain.draw(SOLO_PLAYER.id), plain.stage, plain.world.tick));
}

const msPerTick = (pull, ticks) =>
  cpuMs(() => {
    for (let tick = 0; tick < ticks; tick += TICKS_PER_PULL) pull();
  }) / ticks;

const rounds = Array.from({ length: ROUNDS }, () => {
  // A round holds whole intervals between snapshots.
  const interval = timeline.nextDue - timeline.latest.tick;
  const ticks = interval * Math.ceil(LEAST_ROUND_TICKS / interval);
  const [plainMs, recordedMs] = [msPerTick(pullPlain, ticks), msPerTick(pullRecorded, ticks)];
  return { plainMs, recordedMs, bytes: retainedBytes() };
});

const { first, end, checkpoints } = timeline;
const windowSeconds = (checkpoints.at(-1).tick - first) / FPS;

// The golden ratio spreads the seeks over the window, most of them to ticks not yet checked.
const seeksMs = Array.from({ length: SEEKS }, (_, i) => {
  const startMs = performance.now();
  solo.receive({
    type: "seek",
    tick: first + Math.floor(((i * 0.618034 + 0.5) % 1) * (end - first)),
  });
  solo.answerPulls();
  return performance.now() - startMs;
});

solo.receive({ type: "seek", tick: end });
solo.answerPulls();
timeline.trim(0);
const withoutHistory = retainedBytes() - heldBytes(timeline.latest.snapshot);

console.log(
  JSON.stringify({
    rounds,
    seeksMs,
    windowSeconds,
    historyMb: (Math.max(...rounds.map(({ bytes }) => bytes)) - withoutHistory) / MB,
  }),
);
