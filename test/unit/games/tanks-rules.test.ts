import assert from "node:assert/strict";
import { drive } from "../../../extension/cli/driver";
import { WRECK_TICKS } from "../../../games/tanks/battle";
import tanksGame from "../../../games/tanks/game";
import { FIELD, OTHER_HULL, OWN_HULL, WIDTH } from "../../../games/tanks/look";
import { MAX_DEPARTED } from "../../../games/tanks/roster";
import {
  BREAK_TICKS,
  CEASEFIRE_TICKS,
  QUIET_TICKS,
  ROUND_TICKS,
} from "../../../games/tanks/rounds";
import { gap } from "../../../games/tanks/tank";
import { BRICK, FOREST, STEEL, tileAt, WATER, WHOLE } from "../../../games/tanks/terrain";
import { DOWN, lay, LEFT, match, RIGHT, scene, stepUntil, UP, viewOf } from "./tanks-scene";

const scores = (...tanks) => tanks.map(({ score }) => score);
const labels = (game) => game.screen.labels.map(({ text }) => text);

describe("Tanks: driving", () => {
  it("drives in four directions with the arrows or WASD", () => {
    const ways = {
      "ArrowUp KeyW": [0, -12],
      "ArrowRight KeyD": [12, 0],
      "ArrowDown KeyS": [0, 12],
      "ArrowLeft KeyA": [-12, 0],
    };
    for (const [keys, way] of Object.entries(ways)) {
      for (const key of keys.split(" ")) {
        const [game, tank] = scene([96, 96, UP]);
        game.hold(key).step(8);
        assert.deepEqual([tank.x - 96, tank.y - 96], way, key);
      }
    }
  });

  it("follows the later of two keys, never a diagonal", () => {
    const [game, tank] = scene([96, 96, UP]);
    game.hold("left").step(16).hold("up").step(16);
    assert.deepEqual([tank.x, tank.y], [72, 72]);
    game.release("up").step(16);
    assert.deepEqual([tank.x, tank.y], [48, 72]);
  });

  it("stops at brick, steel, water and the edge, but not at forest", () => {
    const stops = [BRICK | WHOLE, STEEL | WHOLE, WATER | WHOLE, FOREST].map((tile) => {
      const [game, tank] = scene([32, 32, RIGHT]);
      lay(game, tile, [5, 2]);
      game.hold("right").step(200);
      return tank.x;
    });
    assert.deepEqual(stops, [64, 64, 64, 240]);
  });

  it("slides into a gap that it has just missed", () => {
    for (const y of [23, 29, 41]) {
      const [game, tank] = scene([64, y, RIGHT]);
      lay(game, STEEL | WHOLE, [5, 0], [5, 1], [5, 3], [5, 4]);
      game.hold("right").step(40);
      assert.ok(tank.x > 96 && tank.y === 32, `from ${y}`);
    }
  });
});

describe("Tanks: shells", () => {
  it("gives the shooter a point and costs the victim one", () => {
    const [game, shooter, victim] = scene([32, 32, RIGHT], [160, 36, UP]);
    game.tap("Space").step(60);
    assert.deepEqual(scores(shooter, victim), [1, -1]);
    assert.ok(labels(game).includes("You hit Player 2"));
  });

  it("has one shell in flight, which outruns the tank until it leaves the map", () => {
    const [game, tank] = scene([0, 32, RIGHT]);
    game.hold("Space", "right").step();
    const { firedAt } = tank;
    stepUntil(game, () => tank.shell.x > 250);
    assert.ok(tank.firedAt === firedAt && tank.x < 100);
    stepUntil(game, () => !tank.shell, 2).step();
    assert.equal(tank.firedAt, game.tick);
  });

  it("crumbles brick by halves, stops at steel, and crosses water and forest", () => {
    const [game, tank] = scene([0, 32, RIGHT]);
    [WATER | WHOLE, FOREST, BRICK | WHOLE, STEEL | WHOLE].forEach((tile, i) =>
      lay(game, tile, [2 + i, 2]),
    );
    const shoot = () => tileAt(game.tap("Space").step(25).state.terrain, 4, 2);
    assert.deepEqual([shoot(), shoot(), shoot()], [BRICK | 0b1010, BRICK, BRICK]);
    assert.deepEqual(
      [tank.impacts[0].kind, tileAt(game.state.terrain, 5, 2)],
      ["spark", STEEL | WHOLE],
    );
  });

  it("brings a wreck back shielded, away from the others", () => {
    const [game, shooter, victim] = scene([32, 32, RIGHT], [48, 32, UP]);
    game.tap("Space").step(WRECK_TICKS);
    assert.ok(victim.wreckedAt === 0 && victim.shieldUntil > game.tick + 60);
    assert.ok(gap(shooter, victim) >= 64);
  });

  it("is heard nearby and not far away", () => {
    const [game] = scene([0, 0, RIGHT], [32, 32, UP], [224, 224, UP]);
    assert.deepEqual(
      game
        .tap("Space")
        .sounds.map(({ to }) => to)
        .sort(),
      [1, 2],
    );
  });
});

describe("Tanks: ramming", () => {
  it("scores from behind, once for each contact", () => {
    const [game, rammer, victim] = scene([32, 32, RIGHT], [64, 32, RIGHT]);
    game.hold("right").step(80);
    assert.deepEqual(scores(rammer, victim), [1, -1]);
  });

  it("scores while the rammer's shell is flying", () => {
    const [game, rammer, victim] = scene([32, 32, DOWN], [56, 32, RIGHT]);
    stepUntil(game.tap("Space").hold("right"), () => rammer.score);
    assert.ok(rammer.shell);
    assert.deepEqual(scores(rammer, victim), [1, -1]);
  });

  it("scores nothing head-on or from the side", () => {
    for (const facing of [LEFT, UP, DOWN]) {
      const [game, rammer, other] = scene([32, 32, RIGHT], [64, 32, facing]);
      game.hold("right").step(60);
      assert.deepEqual([rammer.x, ...scores(rammer, other)], [48, 0, 0]);
    }
  });
});

describe("Tanks: pick-ups", () => {
  function taking(kind, ...others) {
    const [game, ...tanks] = scene([32, 32, RIGHT], ...others);
    game.state.pickups = [{ id: 99, x: 32, y: 32, kind }];
    assert.ok(game.step().state.pickups.every(({ id }) => id !== 99));
    return [game, ...tanks];
  }

  it("speeds a tank up by half", () => {
    const [game, tank] = taking("speed");
    game.hold("right").step(16);
    assert.equal(tank.x, 32 + 36);
  });

  it("shields a tank for a while", () => {
    const [game, tank, shooter] = taking("shield", [96, 32, LEFT]);
    stepUntil(game.as(2).hold("Space"), () => shooter.score);
    assert.ok(tank.wreckedAt >= tank.shieldUntil && tank.shieldUntil > 400);
  });

  it("blasts the tanks and brick around a grenade", () => {
    const [game, ...tanks] = taking("grenade", [128, 32, UP], [120, 52, UP], [128, 96, UP]);
    lay(game, BRICK | WHOLE, [7, 1]);
    game.tap("Space").step(30);
    assert.deepEqual(scores(...tanks), [2, -1, -1, 0]);
    assert.deepEqual([tileAt(game.state.terrain, 7, 1), tanks[0].grenades], [BRICK, 2]);
  });
});

describe("Tanks: players", () => {
  it("shows the controls, and keeps the tank safe, until any key", () => {
    const [game, reader, shooter] = scene([32, 32, UP], [96, 32, LEFT]);
    assert.ok(match(1).state.tanks.get(1).isNew);
    reader.isNew = true;
    game.as(2).hold("Space").step(300);
    assert.equal(shooter.score, 0);
    assert.ok(game.as(1).screen.labels.every(({ x }) => x > FIELD.x + FIELD.width));
    game.tap("KeyQ");
    assert.equal(reader.isNew, false);
  });

  it("keeps a disconnected player's tank, which gives no points", () => {
    const [game, shooter, away] = scene([32, 32, RIGHT], [96, 32, UP]);
    const connect = (connected) =>
      game.simulation.step({ joins: [{ id: 2, name: "", isBot: false, connected }] });
    connect(false);
    game.hold("Space").step(100);
    assert.deepEqual([away.x, ...scores(shooter, away)], [96, 0, 0]);
    connect(true);
    stepUntil(game, () => shooter.score);
  });

  it("gives back the score of someone who returns", () => {
    const [game] = scene([32, 32, RIGHT], [64, 32, UP]);
    game.tap("Space").step(10).leave(2).step(10).join("Again", { id: 2 });
    assert.equal(game.step().state.tanks.get(2).score, -1);
  });

  it("remembers only so many who left", () => {
    const game = match(1);
    for (let n = 0; n < MAX_DEPARTED + 5; n++) {
      const id = game.join("Guest");
      game.step().state.tanks.get(id).score = 1;
      game.leave(id);
    }
    assert.equal(game.step().state.departed.size, MAX_DEPARTED);
  });
});

describe("Tanks: rounds", () => {
  function ended(firstScore) {
    const [game, first] = scene([32, 32, RIGHT], [96, 96, UP]);
    first.score = firstScore;
    game.state.round = { ...game.state.round, endsAt: game.tick + 1 };
    return game.step();
  }

  it("ends with a winner, or a draw, and stops the tanks", () => {
    const game = ended(-1).hold("right").step(10);
    assert.deepEqual(game.state.round.winner, { id: 2, name: "Player 2" });
    assert.equal(game.state.tanks.get(1).x, 32);
    assert.equal(ended(0).state.round.winner, null);
  });

  it("starts a rematch once everyone asks, with new scores and the wins kept", () => {
    const game = ended(3).step(QUIET_TICKS).tap("Space");
    assert.equal(game.state.round.number, 1);
    const { round, tanks } = game.as(2).tap("Space").state;
    assert.deepEqual([round.number, tanks.get(1).score, tanks.get(1).wins], [2, 0, 1]);
  });

  for (const [what, fire] of Object.entries({
    holds: (game) => game.hold("Space").step(30),
    "keeps tapping": (game) => game.tap("Space").step(28),
    "holds one key and taps the other to": (game) => game.hold("KeyZ").tap("Space").step(28),
  })) {
    it(`shows the winner for as long as a player ${what} fire`, () => {
      const game = ended(3).leave(2);
      for (let turn = 0; turn < 12; turn++) assert.ok(fire(game).state.round.isOver);
      game.release("Space", "KeyZ").step(CEASEFIRE_TICKS);
      assert.equal(game.tap("Space").state.round.number, 2);
    });
  }

  it("takes fire that is held through a lost connection for no request", () => {
    const game = ended(3).leave(2).hold("Space").step();
    const you = { id: 1, name: "You", isBot: false };
    game.simulation.step({ joins: [{ ...you, connected: false }] });
    game.step(3 * QUIET_TICKS).simulation.step({
      joins: [{ ...you, connected: true }],
      inputs: [[1, { keys: ["Space", "fire"] }]],
    });
    assert.ok(game.step().state.round.isOver);
  });

  it("does not wait for an idle player", () => {
    assert.equal(ended(3).step(BREAK_TICKS).state.round.number, 2);
  });

  it("stops the clock while nobody is there", () => {
    const { round, clock } = match(1).leave(1).step(10000).state;
    assert.ok(!round.isOver && round.endsAt - clock > 8900);
  });

  it("keeps the whole round for the first opponent", () => {
    const game = match(1)
      .tap("KeyQ")
      .step(ROUND_TICKS + 100);
    const late = game.join("Late");
    const { round, clock } = game.step(600).as(late).hold("KeyQ").step(60).state;
    assert.deepEqual([round.number, round.endsAt - clock], [1, ROUND_TICKS - 60]);
  });

  const ticksPlayed = ({ state }) => ROUND_TICKS - (state.round.endsAt - state.clock);

  it("holds the clock and the bots while a lone player reads the controls", () => {
    const game = drive(tanksGame);
    const places = () => [...game.state.tanks.values()].map(({ x, y, score }) => [x, y, score]);
    const before = places();
    assert.deepEqual([ticksPlayed(game.step(1000)), places()], [0, before]);
    assert.equal(ticksPlayed(game.hold("KeyQ").step(60)), 60);
    assert.notDeepEqual(places(), before);
  });

  it("starts a large match once two are ready, whoever else is idle", () => {
    const game = match(50).tap("KeyQ").step(60);
    assert.equal(ticksPlayed(game), 0);
    assert.equal(ticksPlayed(game.as(7).hold("KeyQ").step(60)), 60);
  });

  it("lets bots play for those who only watch", () => {
    assert.equal(ticksPlayed(drive(tanksGame).leave(1).step(60)), 60);
  });
});

describe("Tanks: the picture", () => {
  const count = (game, color) => game.screen.pixels.filter((pixel) => pixel === color).length;

  it("shows your tank yellow in the middle, and the others green, with their names", () => {
    const [game] = scene([32, 32, UP], [96, 32, UP]);
    const column = (color) => game.screen.pixels.indexOf(color) % WIDTH;
    assert.deepEqual([column(OWN_HULL), column(OTHER_HULL)], [108, 172]);
    game.as(2);
    assert.deepEqual([column(OWN_HULL), column(OTHER_HULL)], [108, 44]);
    const overField = game.screen.labels.filter(({ x }) => x < FIELD.x + FIELD.width);
    assert.deepEqual(
      overField.map(({ text }) => text),
      ["Player 2", "You"],
    );
  });

  it("shows 13 tank lengths across", () => {
    const [game, , other] = scene([0, 32, UP], [96, 32, UP]);
    assert.equal(count(game, OTHER_HULL), count(game, OWN_HULL));
    other.x = 112;
    assert.equal(count(game, OTHER_HULL), 0);
  });

  it("scrolls textured ground", () => {
    const [game, tank] = scene([120, 120, UP]);
    const strip = () => game.screen.pixels.slice(40 * WIDTH, 56 * WIDTH);
    const before = strip();
    tank.x++;
    assert.notDeepEqual(strip(), before);
  });

  it("hides a tank in forest from others, the radar and watchers", () => {
    const [game, leader] = scene([32, 32, UP], [96, 32, UP]);
    leader.score = 5;
    assert.deepEqual(viewOf(game.step(60), undefined).spotlight, { x: 32, y: 32 });
    lay(game, FOREST, [4, 4]);
    Object.assign(leader, { x: 64, y: 64 });
    const watched = viewOf(game.step(60), undefined);
    assert.deepEqual(
      [watched.spotlight, watched.tanks.map(({ id }) => id)],
      [{ x: 32, y: 32 }, [2]],
    );
    assert.equal(
      watched.radar.reduce((sum, tanks) => sum + tanks),
      1,
    );
    assert.deepEqual(viewOf(game, 2).tanks, []);
  });

  it("lists the top ten and your own rank among 500", () => {
    const game = match(500);
    for (const tank of game.state.tanks.values()) tank.score = tank.id;
    const names = game.step(60).screen.labels.map(({ text }) => text);
    assert.deepEqual([names.length, names[0], names.at(-1)], [11, "Player 500", "You"]);
    assert.equal(game.state.tanks.get(1).rank, 500);
  });
});
