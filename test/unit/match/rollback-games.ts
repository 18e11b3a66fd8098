import { Bundler } from "../../../extension/bundler/bundle";
import { writeProject } from "../bundler/project";
import { gameOf } from "../support/table";
import { SimulatedMatch } from "./simulated";

export const SLOW = { roundTripMs: 150, jitterMs: 30 };

/** Each player walks to the right while they hold that, and beeps at a press of fire. */
export const WALKERS = {
  netcode: "rollback",
  players: 4,
  width: 4,
  height: 4,
  init: () => ({ x: {} }),
  join: (state, { id }) => (state.x[id] = 0),
  update(state, { players, sound }) {
    for (const { id, input } of players) {
      if (input.down("right")) state.x[id]++;
      if (input.pressed("fire")) sound.tone({ pitch: 100 * id + state.x[2], duration: id / 100 });
    }
  },
};

export function matchOf(parts = {}, options = {}) {
  const table = new SimulatedMatch(gameOf({ ...WALKERS, ...parts }), { ...SLOW, ...options });
  table.show = structuredClone;
  const guests = [table.join(2), table.join(3)];
  table.run(2500);
  return { table, guests };
}

/** Classes, #private fields, module-level variables, closures, a generator, a cache, randomness and a bot, as authors write them. */
export const ordinary = (
  speed,
) => `import { defineGame, ease, random, together, tween, wait } from "framepull";
const LUCK = Math.random();
const KINDS = { slow: { speed: ${speed} }, fast: { speed: 3 } };
let shots = 0, frames = 0;
function* waves() { for (let wave = 1; ; wave++) for (const pause of [5, 9]) { for (let left = pause; left > 0; left--) yield wave; } }
function* sway(at: { x: number }) { for (let n = 1; ; n++) yield* together(wait(50), tween(at, { x: n % 7 }, 40, (t) => ease("outSine", t) / n)); }
const wind = { x: 0 };
const counter = (n: number) => () => n++;
class Shot {
  static next = 1;
  id = Shot.next++;
  #age = 0;
  constructor(readonly kind: { speed: number }, public x: number) {}
  fly() { this.x += Math.sin(this.kind.speed + LUCK); return ++this.#age < 20; }
}
export default defineGame({
  netcode: "rollback", players: 8, width: 4, height: 4,
  init: () => ({ x: new Map<number, number>(), shots: [] as Shot[], total: 0, script: waves(), sway: sway(wind), next: counter(0) }),
  join: (state, { id }) => void state.x.set(id, random.int(0, 99)),
  leave: (state, { id }) => void state.x.delete(id),
  bot: () => (random.chance(0.2) ? ["fire"] : ["left"]),
  update(state, { players }) {
    for (const { id, input } of players) {
      state.x.set(id, state.x.get(id)! + input.axis("left", "right") * KINDS.slow.speed + input.mouse.x + input.text.length);
      if (input.pressed("fire")) state.shots.push(new Shot(++shots % 2 ? KINDS.slow : KINDS.fast, state.x.get(id)!));
    }
    state.sway.next();
    state.shots = state.shots.filter((shot) => shot.fly());
    state.total = shots + state.script.next().value! + wind.x + state.next();
  },
  draw() { frames++; },
});`;

export async function build(source) {
  const bundler = new Bundler(`${writeProject({ "game.ts": source })}/game.ts`);
  const { bundle } = await bundler.build();
  await bundler.dispose();
  return { id: 1, ...bundle };
}
