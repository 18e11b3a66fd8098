import assert from "node:assert/strict";
import { loadTanks, SimulatedMatch, withCode } from "./simulated";

const SEEDS = [1, 2, 3, 4, 5, 6];
/** A tank drives 1.5 pixels a tick, as steps of 1 and 2. */
const SPEED = 1.5;

const steps = (values) => values.slice(1).map((value, i) => value - values[i]);

function assertWithin(values, min, max, what) {
  assert.ok(values.length > 0, what);
  const shown = values.map((value) => +value.toFixed(2)).join(" ");
  assert.ok(Math.min(...values) >= min && Math.max(...values) <= max, `${what}: ${shown}`);
}

describe("Tanks over 150 ms of round trip with 30 ms of jitter", () => {
  let game;
  before(() => {
    const tanks = loadTanks();
    const update = (state, context) => {
      tanks.code.update(state, context);
      state.pickups = [];
    };
    // Nothing is painted here, so a small screen will do.
    game = { ...withCode(tanks, { update }), width: 1, height: 1 };
  });

  /** Puts the two tanks on open ground, in lanes of their own. */
  function lineUp(table) {
    const { state } = table.world;
    const bare = (chunk) => ({ ...chunk, tiles: new Uint8Array(chunk.tiles.length) });
    state.terrain = { ...state.terrain, chunks: state.terrain.chunks.map(bare) };
    Object.assign(state.tanks.get(2), { x: 64, y: 64 });
    Object.assign(state.tanks.get(3), { x: 128, y: 112 });
  }

  function eachSeed(test) {
    for (const seed of SEEDS) {
      const table = new SimulatedMatch(game, { seed, roundTripMs: 150, jitterMs: 30 });
      const [driver, onlooker] = [table.join(2), table.join(3)];
      table.run(100);
      lineUp(table);
      table.run(1500);
      test({ table, driver, onlooker, seed });
    }
  }

  /** Drives right for a second and stops, checks what both guests saw, and drives back. */
  function assertFeelsLocal({ table, driver, onlooker, seed }) {
    const [own, other] = [driver.shown.length, onlooker.shown.length];
    driver.hold("right");
    table.run(1000);
    const driven = driver.shown.length - own;
    driver.hold();
    table.run(700);

    const path = steps(driver.shown.slice(own - 1).map(({ me }) => me.x));
    assertWithin(path.slice(0, 1), 1, 2, `seed ${seed}, the first frame`);
    assertWithin(path.slice(0, driven), 0, 3, `seed ${seed}, driving`);
    assertWithin(path.slice(driven), -1, 1, `seed ${seed}, stopped`);
    const { x } = table.world.state.tanks.get(2);
    assert.equal(driver.shown.at(-1).me.x, x);

    const seen = onlooker.shown.slice(other).map(({ tanks }) => tanks[0].x);
    assertWithin(steps(seen), 0, 1.15 * SPEED, `seed ${seed}, the other tank`);
    const underWay = steps(seen.filter((at) => at > seen[0] + 6 && at < x - 6));
    assertWithin(underWay, 0.85 * SPEED, 1.15 * SPEED, `seed ${seed}, the other tank under way`);
    assert.equal(seen.at(-1), x);

    driver.hold("left");
    table.run(1000);
    driver.hold();
    table.run(700);
  }

  it("moves one's own tank on the next frame, and it and the others evenly", () => {
    eachSeed((scene) => {
      assertFeelsLocal(scene);
      assertFeelsLocal(scene);
    });
  });

  it("keeps the shown path within a pixel of a local one through quick taps and turns", () => {
    eachSeed(({ table, driver, seed }) => {
      const first = driver.shown.length;
      for (let turn = 0; turn < 30; turn++) {
        driver.hold(...[["right"], [], ["left"]][turn % 3]);
        table.run(40 + Math.floor(table.random() * 120));
      }
      const shown = driver.shown.slice(first - 1).map(({ me }) => me);
      const errors = steps(shown.map(({ x }) => x)).map((step, i) => {
        const { arrows, facing } = shown[i + 1];
        return step - (arrows ? (facing === 1 ? SPEED : -SPEED) : 0);
      });
      assertWithin(errors, -1.5, 1.5, `seed ${seed}`);
    });
  });

  const upsets = {
    "a stalled link": ({ table, driver, onlooker }) => {
      driver.stall(1500);
      onlooker.stall(1500);
      table.run(1500);
    },
    "a link that stalls for so long that the host takes the guest for away": (scene) => {
      scene.driver.stall(6000);
      scene.onlooker.stall(6000);
      scene.table.run(6000);
    },
    "a hidden panel": ({ table, driver, onlooker }) => {
      driver.hidden = onlooker.hidden = true;
      table.run(5000);
      driver.hidden = onlooker.hidden = false;
    },
    "a host that froze": ({ table }) => {
      table.frozen = true;
      table.run(2000);
      table.frozen = false;
    },
    "a host's restart": ({ table }) => {
      table.restart();
      table.run(50);
      lineUp(table);
    },
  };
  for (const [name, upset] of Object.entries(upsets)) {
    it(`feels the same within a second of ${name}`, () => {
      eachSeed((scene) => {
        upset(scene);
        scene.table.run(1000);
        assertFeelsLocal(scene);
      });
    });
  }

  it("stops the tank of a panel that is hidden with a key down", () => {
    eachSeed(({ table, driver }) => {
      driver.hold("right");
      table.run(100);
      driver.hidden = true;
      table.run(900);
      const { x } = table.world.state.tanks.get(2);
      table.run(500);
      assert.equal(table.world.state.tanks.get(2).x, x);
    });
  });

  it("gives no speed to a guest who sends input faster, or with a clock that races", () => {
    eachSeed(({ table, driver, onlooker }) => {
      onlooker.hidden = true;
      driver.hold("right");
      const [honest, cheat] = [2, 3].map((id) => table.world.state.tanks.get(id));
      const ahead = cheat.x - honest.x;
      for (let at = 0; at < 250; at++) {
        onlooker.send({ type: "input", at: 10 * at, seen: 0, change: { keys: ["right"] } });
        const { x } = cheat;
        table.run(4);
        assert.ok(cheat.x - x <= 2);
      }
      assert.ok(cheat.x > 128 + 30 && cheat.x - honest.x <= ahead + 4 * SPEED);
    });
  });
});
