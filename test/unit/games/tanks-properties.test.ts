import assert from "node:assert/strict";
import fc from "fast-check";
import { drive } from "../../../extension/cli/driver";
import { ViewDecoder, ViewEncoder } from "../../../extension/engine";
import {
  changeInput,
  createInputState,
  readInput,
} from "../../../extension/simulation/input/input-state";
import { ModuleScope } from "../../../extension/simulation/scope/module-scope";
import { Simulation } from "../../../extension/simulation/simulation";
import { portable } from "../../../extension/simulation/state/snapshot";
import { sameData } from "../../../extension/simulation/state/snapshot";
import tanks from "../../../games/tanks/game";
import { sizeFor } from "../../../games/tanks/map";
import { PICKUP_KINDS } from "../../../games/tanks/pickups";
import { ROUND_TICKS } from "../../../games/tanks/rounds";
import { ARROWS, DX, DY, FACINGS, gap, SPAWN_SHIELD_TICKS, TANK } from "../../../games/tanks/tank";
import { hasRoom, isHidden, kindOf, STEEL, tileAt, WATER } from "../../../games/tanks/terrain";
import { REACH } from "../../../games/tanks/view";
import { holdOnly, match, moves, scene, viewOf } from "./tanks-scene";

const check = (numRuns, ...property) => fc.assert(fc.property(...property), { seed: 4, numRuns });
const between = (min, max) => fc.integer({ min, max });

/** One person plays at random among bots, and `look` is called after each tick. */
function brawl(runs, bots, look) {
  check(runs, fc.nat(), moves(30), (seed, stretches) => {
    const game = drive(tanks, { seed, bots });
    const notes = new Map();
    for (const [keys, ticks] of stretches) {
      holdOnly(game, keys);
      for (let n = 0; n < ticks; n++) look(game.step(), notes);
    }
  });
}

function tilesOf(terrain, size = terrain.size) {
  return Array.from({ length: size * size }, (_, i) =>
    tileAt(terrain, i % size, Math.floor(i / size)),
  );
}

describe("Tanks under random play", () => {
  it("lets no shell pass through a target, still or moving", () => {
    const shots = [fc.constantFrom(...FACINGS), between(16, 90), between(-9, 9), fc.boolean()];
    check(200, ...shots, fc.subarray([...ARROWS]), (facing, range, aside, isFast, keys) => {
      const [dx, dy] = [DX[facing], DY[facing]];
      const place = [120 + (dx * range || aside), 120 + (dy * range || aside), 0];
      const [game, shooter, target] = scene([120, 120, facing], place);
      if (isFast) shooter.boostUntil = target.boostUntil = 999;
      game
        .hold("fire")
        .as(2)
        .hold(...keys)
        .step()
        .as(1)
        .release("fire");
      while (shooter.shell) {
        assert.ok(gap(shooter.shell, { x: target.x + 8, y: target.y + 8 }) >= 10);
        game.step();
      }
      if (keys.length === 0) assert.equal(shooter.score, 1);
    });
  });

  it("starts a tank away from the map's edge, facing a way out, and never walled in", () => {
    check(300, fc.nat(), (seed) => {
      const { terrain, tanks } = match(1, seed).state;
      const { x, y, facing, wreckedAt } = tanks.get(1);
      assert.equal(wreckedAt, 0);
      assert.ok([x, y].every((at) => at >= 3 * TANK && at <= (terrain.size - 4) * TANK));
      assert.ok(hasRoom(terrain, x + DX[facing] * TANK, y + DY[facing] * TANK));
      const reached = new Map([[`${x},${y}`, [x, y]]]);
      for (const [left, top] of reached.values()) {
        for (const way of FACINGS) {
          const next = [left + DX[way] * TANK, top + DY[way] * TANK] as const;
          if (hasRoom(terrain, ...next)) reached.set(next.join(), [...next]);
        }
      }
      assert.ok(reached.size >= 24, `Only ${reached.size} tiles`);
    });
  });

  it("starts the second person in plain sight, with a clear shot at the first", () => {
    check(200, fc.nat(), (seed) => {
      const game = match(2, seed).tap("KeyQ").step(SPAWN_SHIELD_TICKS);
      assert.deepEqual([viewOf(game, 1).tanks.length, viewOf(game, 2).tanks.length], [1, 1]);
      const { tanks } = game.as(2).tap("Space").step(30).state;
      assert.deepEqual([tanks.get(1).score, tanks.get(2).score], [-1, 1]);
    });
  });

  it("keeps tanks out of walls and each other, and the scores' sum at zero", () => {
    brawl(6, 12, ({ state }) => {
      const all = [...state.tanks.values()];
      const whole = all.filter(({ wreckedAt }) => !wreckedAt);
      for (const tank of whole) {
        assert.ok(hasRoom(state.terrain, tank.x, tank.y));
        assert.ok(whole.every((other) => other === tank || gap(tank, other) >= TANK));
      }
      assert.equal(
        all.reduce((sum, { score }) => sum + score, 0),
        0,
      );
    });
  });

  it("grows the map in place, and never shrinks it, not even for a new round", () => {
    check(10, fc.array(between(-30, 40), { minLength: 6 }), (changes) => {
      const game = match(1);
      for (const change of changes) {
        const before = game.state.terrain;
        for (let n = 0; n < change; n++) game.join("Guest");
        for (const id of [...game.state.tanks.keys()].slice(1, 1 + Math.max(-change, 0)))
          game.leave(id);
        const { terrain, tanks } = game.step().state;
        assert.equal(terrain.size, Math.max(before.size, sizeFor(tanks.size)));
        assert.deepEqual(tilesOf(terrain, before.size), tilesOf(before));
      }
      const { size } = game.state.terrain;
      game.state.round = { ...game.state.round, isOver: true, endsAt: -9999 };
      assert.deepEqual([game.step().state.round.number, game.state.terrain.size], [2, size]);
    });
  });

  it("makes maps that are connected, and about as dense for 2 as for 500", () => {
    for (const players of [2, 3, 8, 50, 500]) {
      const { terrain } = match(players, players).state;
      const { size } = terrain;
      const open = new Set();
      tilesOf(terrain).forEach((tile, i) => [STEEL, WATER].includes(kindOf(tile)) || open.add(i));
      const reached = new Set([open.values().next().value]);
      for (const i of reached) {
        const sides = [i - size, i + size, i % size > 0 && i - 1, i % size < size - 1 && i + 1];
        for (const next of sides) if (open.has(next)) reached.add(next);
      }
      assert.equal(reached.size, open.size);
      assert.ok(size ** 2 / players >= 75 && size ** 2 / players <= 130);
    }
  });

  it("shows exactly the tanks that are near and not hidden", () => {
    let hidden = 0;
    brawl(2, 20, ({ state, tick }) => {
      if (tick % 5 !== 0) return;
      const all = [...state.tanks.values()];
      const open = all.filter((tank) => tank.wreckedAt || !isHidden(state.terrain, tank));
      const see = tanks.view.see(state);
      hidden += all.length - open.length;
      for (const viewer of [undefined, ...all]) {
        const from = viewer ?? state.spotlight;
        const near = open.filter(
          (tank) => tank !== viewer && gap(tank, { x: from.x - 0.5, y: from.y - 0.5 }) < REACH,
        );
        assert.deepEqual(
          new Set(see(viewer?.id).tanks.map(({ id }) => id)),
          new Set(near.map(({ id }) => id)),
        );
      }
    });
    assert.ok(hidden > 50);
  });

  it("has views that survive the codec unchanged", () => {
    brawl(3, 40, (game, codecs) => {
      for (const viewer of game.tick % 4 === 0 ? [undefined, 1, 2] : []) {
        const { schema } = tanks.view;
        if (!codecs.has(viewer))
          codecs.set(viewer, [new ViewEncoder(schema), new ViewDecoder(schema)]);
        const [encoder, decoder] = codecs.get(viewer);
        const view = viewOf(game, viewer);
        assert.deepEqual(decoder.decode(encoder.encode(view)), view);
      }
    });
  });

  it("predicts exactly what the host does, when nobody interferes", () => {
    const setting = [fc.nat(), fc.constantFrom(...PICKUP_KINDS), between(1, 20), fc.boolean()];
    check(40, ...setting, moves(40), (seed, kind, lead, isBare, stretches) => {
      const game = match(60, seed);
      for (let id = 2; id <= 60; id++) game.leave(id);
      const { state } = game.step(60);
      const tank = state.tanks.get(1);
      // With few walls, shells land far outside the view.
      if (isBare) for (const { tiles } of state.terrain.chunks) tiles.fill(0, 32);
      state.pickups = [{ id: 999, x: tank.x + 16, y: tank.y, kind }];
      state.round = { ...state.round, endsAt: game.tick + 700 };
      const [keysHeld, clock] = [createInputState(), { tick: 0 }];
      const input = readInput(() => keysHeld, clock, { noteKey: (key) => key });
      let view, me;
      for (const [keys, ticks] of stretches) {
        holdOnly(game, keys);
        for (let n = 0; n < ticks && game.tick < state.round.endsAt - 1; n++, clock.tick++) {
          if (clock.tick % lead === 0) me = structuredClone((view = viewOf(game, 1)).me);
          changeInput(keysHeld, { keys }, clock.tick);
          tanks.view.predict(me, input, view);
          assert.deepEqual(me, viewOf(game.step(), 1).me);
        }
      }
    });
  });

  it("draws few colours, changes nothing by it, and plays on the same from a snapshot", () => {
    brawl(2, 7, (game) => {
      if (game.tick % 150 !== 0) return;
      const snapshot = game.simulation.snapshot();
      assert.ok(new Set(game.screen.pixels).size < 256);
      assert.deepEqual(
        [snapshot.troubles, sameData(game.simulation.snapshot(), snapshot)],
        [[], true],
      );
      const other = { ...game.simulation.game, scope: new ModuleScope() };
      const copy = Simulation.restore(other, portable(snapshot));
      for (let n = 0; n < 60; n++) for (const each of [copy, game.simulation]) each.step({});
      assert.deepEqual(copy.draw(1).pixels, game.screen.pixels);
    });
  });

  it("has bots that all score, take pick-ups and keep moving for a round", () => {
    const game = drive(tanks, { seed: 2 }).hold("KeyQ");
    const bots = [...game.state.tanks.values()].filter(({ isBot }) => isBot);
    const marks = new Map(bots.map((bot) => [bot, { x: bot.x, y: bot.y, tick: 0 }]));
    while (game.step().tick < ROUND_TICKS) {
      for (const [bot, mark] of marks) {
        if (gap(bot, mark) > 2 * TANK) marks.set(bot, { x: bot.x, y: bot.y, tick: game.tick });
        assert.ok(game.tick - mark.tick < 600, `${bot.name} is stuck`);
      }
    }
    assert.ok(game.state.round.isOver && bots.length === 7);
    assert.ok(bots.every(({ scoredAt, lastPickup }) => scoredAt > 0 && lastPickup > 0));
    assert.ok(new Set(bots.map(({ score }) => score)).size > 3);
  });
});
