import assert from "node:assert/strict";
import { endsWith, survives } from "./disturbances";

const changes = (log) => assert.ok(new Set(log.map(String)).size > 50);

survives("matter-js", {
  top: `import Matter from "matter-js"; const { Engine, Bodies, Composite } = Matter;`,
  init: `((engine = Engine.create()) => (Composite.add(engine.world, Bodies.rectangle(128, 60, 256, 20, { isStatic: true })), { engine }))()`,
  step: `if (tick % 10 === 0) Composite.add(s.engine.world, Bodies.rectangle(100 + tick % 30, 0, 20, 20));
    Engine.update(s.engine, 1000 / 60);
    return s.engine.world.bodies.flatMap(({ id, position }) => [id, position.y]);`,
  check(log) {
    changes(log);
    assert.deepEqual(
      log.at(-1).filter((_, at) => at % 2 === 0),
      [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
    );
  },
});

survives("matter-js at module level, with a listener", {
  top: `import { Engine, Bodies, Composite, Events } from "matter-js";
    const engine = Engine.create(), box = Bodies.rectangle(100, 0, 20, 20);
    let hits = 0;
    Composite.add(engine.world, [box, Bodies.rectangle(128, 60, 256, 20, { isStatic: true })]);
    Events.on(engine, "collisionStart", () => hits++);`,
  step: `if (tick % 25 === 24) Composite.add(engine.world, Bodies.circle(105, 0, 8));
    Engine.update(engine, 1000 / 60);
    return [hits, ...engine.world.bodies.map(({ position }) => position.y), box.angle];`,
  check: (log) => (changes(log), assert.ok(log.at(-1)[0] >= 3)),
});

const PLANCK = `import { World, Box, Edge } from "planck";
  let hits = 0;
  function makeWorld() {
    const world = new World({ gravity: { x: 0, y: 10 } });
    world.createBody().createFixture(new Edge({ x: 0, y: 4 }, { x: 26, y: 4 }));
    for (let i = 0; i < 4; i++) world.createDynamicBody({ x: 12 + i * 0.3, y: 2 - i * 2.5 }).createFixture(new Box(1, 1), { density: 1 });
    world.on("begin-contact", () => hits++);
    return world;
  }
  function play(world, tick) {
    if (tick % 30 === 29) world.destroyBody(world.getBodyList());
    if (tick % 20 === 19) world.createDynamicBody({ x: 8 + tick / 20, y: 2 }).createFixture(new Box(0.5, 0.5), { density: 1 });
    world.step(1 / 60);
    const all = [hits];
    for (let body = world.getBodyList(); body; body = body.getNext()) all.push(body.getPosition().y, body.getAngle());
    return all;
  }`;

survives("planck", {
  top: PLANCK,
  init: "{ world: makeWorld() }",
  step: "return play(s.world, tick);",
  check: (log) => (changes(log), assert.ok(log.at(-1)[0] >= 3)),
});

survives("planck at module level", {
  top: `${PLANCK} const world = makeWorld();`,
  step: "return play(world, tick);",
  check: changes,
});

survives("rot-js", {
  top: `import * as ROT from "rot-js";`,
  init: `((map = new TileMap(32, 32), scheduler = new ROT.Scheduler.Simple()) => {
    new ROT.Map.Digger(32, 32).create((x, y, value) => map.set(x, y, value));
    for (const name of "abc") scheduler.add({ name }, true);
    return { map, scheduler };
  })()`,
  step: "return [ROT.RNG.getUniform(), s.scheduler.next().name, s.map.find(1).length];",
  check: changes,
});

survives("bitecs", {
  top: `import { createWorld, addEntity, addComponent, removeEntity, query } from "bitecs";
    const Speed = { x: new Float32Array(1e4) };`,
  init: "{ world: createWorld({ Position: { x: [] } }) }",
  step: `const { world } = s, { Position } = world;
    if (tick % 5 === 0) { const e = addEntity(world); addComponent(world, e, Position); addComponent(world, e, Speed); Position.x[e] = 0; Speed.x[e] = tick / 7; }
    if (tick % 12 === 11) removeEntity(world, query(world, [Position])[0]);
    return Array.from(query(world, [Position, Speed]), (e) => [e, (Position.x[e] += Speed.x[e])]);`,
  check: (log) => (changes(log), assert.equal(log.at(-1).length, 12)),
});

survives("miniplex", {
  top: `import { World } from "miniplex";
    const world = new World();
    const moving = world.with("x", "speed");
    let added = 0;
    moving.onEntityAdded.subscribe(() => added++);`,
  init: "{ own: new World() }",
  step: `for (const each of [world, s.own]) {
      if (tick % 5 === 0) each.addComponent(each.add({ x: 0 }), "speed", tick);
      if (tick % 12 === 11) each.remove(each.entities[0]);
    }
    return [added, ...[moving, s.own.with("speed")].map((some) => [...some].map((e) => (e.x += e.speed)))];`,
  check: (log) => (changes(log), assert.deepEqual([log.at(-1)[0], log.at(-1)[2].length], [20, 12])),
});

survives("simplex-noise", {
  top: `import { createNoise2D } from "simplex-noise"; const hills = createNoise2D();`,
  init: "{ clouds: createNoise2D() }",
  step: "return [hills(tick / 7, 0.5), s.clouds(tick / 7, 0.5)];",
  check: (log) => (changes(log), assert.notEqual(...log.at(-1))),
});

survives("tween.js", {
  top: `import { Easing, Group, Tween } from "@tweenjs/tween.js"; const group = new Group(); let done = 0;`,
  init: "{ at: { x: 0 } }",
  step: `if (tick % 40 === 0) group.add(new Tween(s.at).to({ x: tick + 40 }, 500).easing(Easing.Quadratic.InOut).onComplete(() => done++).start());
    group.update();
    return [done, tick === 99 ? s.at.x > 80 && s.at.x < 120 : s.at.x];`,
  check: endsWith([2, true]),
});

survives("seedrandom", {
  top: `import seedrandom from "seedrandom"; const loot = seedrandom("loot");`,
  init: `{ dice: seedrandom.alea("dice") }`,
  step: "return [loot(), s.dice()];",
  check: changes,
});
