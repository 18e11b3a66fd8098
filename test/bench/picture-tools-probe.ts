// Bundled and run by picture-tools.ts, with the file of two games' scripts as its argument. Prints its figures.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { platform } from "../../extension/processes/game/platform";
import { fixedOrigin } from "../../extension/protocol/record";
import { Solo } from "../../extension/runtime/solo";
import { SOLO_PLAYER } from "../../extension/simulation/players";
import { Session } from "../../extension/simulation/session";
import { toolQueries } from "../../extension/tools";
import { Toolbox } from "../../extension/tools/toolbox";
import { cpuMs, environment } from "./in-probe";

const [ROUNDS, ROUND_TICKS, PICKS] = [41, 60, 50];
const scripts = deserialize(readFileSync(process.argv[2]));

function start(script, hasTools) {
  const own = { ...platform, ...environment };
  const solo = new Solo(own);
  const tools = hasTools && toolQueries(new Toolbox(own, solo));
  const game = platform.loadScript(script, fixedOrigin(1));
  const session = Session.start(environment, game, [SOLO_PLAYER]);
  solo.run(session);
  const send = (message) => {
    solo.receive(message);
    solo.answerPulls();
  };
  return { tools, session, send };
}

const games = {
  bare: start(scripts.plain, false),
  closed: start(scripts.plain, true),
  boxesOff: start(scripts.boxes, true),
  boxesOn: start(scripts.boxes, true),
};
games.boxesOn.tools.toggleDebugDrawing();

const msPerTick = ({ send }) =>
  cpuMs(() => {
    for (let id = 0; id < ROUND_TICKS; id++) send({ type: "pull", id, ticks: 1, events: [] });
  }) / ROUND_TICKS;

const rounds = Array.from({ length: ROUNDS }, () =>
  Object.fromEntries(Object.entries(games).map(([name, game]) => [name, msPerTick(game)])),
);

function wallMs(work) {
  const startMs = performance.now();
  work();
  return performance.now() - startMs;
}

const { tools, session, send } = games.closed;
const [seeksMs, picksMs] = [[], []];
for (let i = 0; i < PICKS; i++) {
  const tick = Math.floor(((i * 0.618034 + 0.5) % 1) * session.timeline.end);
  seeksMs.push(wallMs(() => send({ type: "seek", tick })));
  const { x, y } = session.simulation.world.state.entities.findLast(
    ({ x, y }) => Math.min(x, y) >= 0 && Math.max(x, y) < 256,
  );
  picksMs.push(
    wallMs(() => {
      if (tools.pickPixel({ x, y }).calls.length < 2) throw new Error("The entity was not found.");
    }),
  );
}

console.log(JSON.stringify({ rounds, seeksMs, picksMs }));
