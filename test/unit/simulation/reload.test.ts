import assert from "node:assert/strict";
import fc from "fast-check";
import { TimeTable } from "../rewind/time-table";
import { holds } from "../support/seeded";
import { Table } from "../support/table";

describe("a reload", () => {
  it("fills in new fields at any depth", () => {
    const table = new Table({
      init: () => ({ hero: { x: 0 }, foes: [{ x: 1 }], bag: new Map() }),
      update: (state) => ++state.hero.x,
    }).pull();
    table.reload({
      init: () => ({
        hero: { x: 0, jump: { left: 2 } },
        foes: [{ x: 1, path: [] }],
        bag: new Map([["gold", 5]]),
      }),
    });
    assert.deepEqual(table.state, {
      hero: { x: 1, jump: { left: 2 } },
      foes: [{ x: 1, path: [] }],
      bag: new Map([["gold", 5]]),
    });
    assert.equal(table.notice("reload"), undefined);
  });

  it("points a new field at the live object, not at the new init's", () => {
    const table = new Table({ init: () => ({ hero: { x: 0 } }), update: (s) => s.hero.x++ }).pull();
    const init = (hero = { x: 0 }, shared = []) => ({
      hero,
      camera: { hero },
      a: shared,
      b: shared,
    });
    const { state } = table.reload({ init: () => init() });
    assert.equal(state.camera.hero, state.hero);
    assert.equal(state.a, state.b);
  });

  const foes = (more, rest = (_foes) => ({})) => ({
    init() {
      const foes = [10, 20, 30].map((x, id) => ({ x, ...more(x, id) }));
      return { foes, ...rest(foes) };
    },
  });
  const bare = foes(() => ({}));

  it("gives each item its own value, however the list has been thinned and sorted, also in the past", () => {
    const property = fc.property(fc.shuffledSubarray([0, 1, 2]), fc.nat(50), (order, tick) => {
      const update = (state, { tick }) => {
        if (tick === 0) state.foes = order.map((at) => state.foes[at]);
        for (const foe of state.foes) foe.x++;
      };
      const table = new TimeTable({ ...bare, update }).run(30).reload({ ...bare, update });
      table.run(30).seek(tick + 1);
      table.reload(foes((x, id) => ({ id, homeX: x })));
      const expected = order.map((id) => ({ x: 10 * id + 11 + tick, id, homeX: 10 * id + 10 }));
      assert.deepEqual([table.state.foes, table.notice("reload")], [expected, undefined]);
    });
    holds(property, 40);
  });

  it("takes no item for init's because a field that pointed at that one now points at it", () => {
    const aiming = (more) => foes(more, (all) => ({ target: all[0] }));
    const table = new Table(aiming(() => ({})));
    table.state.foes.push((table.state.target = { x: 99 }));
    table.reload(aiming((x) => ({ hp: 3, homeX: x })));
    assert.deepEqual(table.state.target, { x: 99 });
  });

  it("gives a field that only some of a list's items have to just those", () => {
    const table = new Table(bare);
    table.state.foes.shift();
    table.reload(foes((x) => (x < 30 ? { boss: true } : {})));
    assert.deepEqual(table.state.foes, [{ x: 20, boss: true }, { x: 30 }]);
  });

  it("points a new field at the running item of a list, and makes none up for one that is gone", () => {
    const table = new Table(bare);
    table.state.foes.reverse().pop();
    table.reload(
      foes(
        () => ({}),
        (all) => ({ boss: all[2], scout: { of: all[0] } }),
      ),
    );
    assert.equal(table.state.boss, table.state.foes[0]);
    assert.equal("scout" in table.state, false);
    assert.match(table.notice("reload"), /^The new field scout/);
  });

  it("lets the players who are really there join a new field, and gives each their own values", () => {
    const version = (more) => ({
      players: 4,
      init: () => ({ tanks: [], ...(more && { scores: new Map() }) }),
      join(state, { id, name }) {
        state.tanks.unshift({ id, ...(more && { name }) });
        state.scores?.set(name, 0);
      },
    });
    const table = new Table(version(false));
    const joins = ["Ann", "Bo"].map((name, at) => ({
      id: at + 2,
      name,
      isBot: false,
      connected: true,
    }));
    table.session.advance(1, (record) => Object.assign(record, { joins, leaves: [1] }));
    table.reload(version(true));
    assert.deepEqual(table.state, {
      tanks: [{ id: 3, name: "Bo" }, { id: 2, name: "Ann" }, { id: 1 }],
      scores: new Map([
        ["Ann", 0],
        ["Bo", 0],
      ]),
    });
  });

  it("names the newest change in init", () => {
    const version = (a, b) => ({ init: () => ({ a, b }) });
    const table = new Table(version(1, 1)).reload(version(2, 1)).reload(version(2, 9));
    assert.match(table.notice("reload"), /state\.b = 9, not 1/);
  });

  it("does not bring back what the game deleted", () => {
    const game = { init: () => ({ key: true }), update: (state) => delete state.key };
    assert.deepEqual(new Table(game).pull().reload(game).state, {});
  });

  it("offers a restart for as long as init gives other values", () => {
    const version = (x) => ({ init: () => ({ hero: { x }, luck: Math.random() }) });
    const table = new Table(version(1)).reload(version(2)).reload(version(2));
    assert.match(table.notice("reload"), /^init now gives state\.hero\.x = 2, not 1\./);
    assert.equal(table.reload(version(1)).notice("reload"), undefined);
  });

  it("takes no new high score for a change in init, and carries out none of init's effects", () => {
    const game = {
      init: ({ saved, sound }) => (sound.play("blip"), { best: saved.get("best", 0) }),
      update: (_state, { saved }) => saved.set("best", 5),
    };
    const table = new Table(game).pull().reload(game);
    assert.deepEqual([table.notice("reload"), table.frame.sounds], [undefined, []]);
  });

  it("applies a new size, fps and title", () => {
    const { frame } = new Table({}).reload({ width: 9, fps: 30, title: "New" });
    assert.deepEqual([frame.picture.width, frame.stage.fps, frame.stage.caption], [9, 30, "New"]);
  });

  it("leaves the state alone when the new init throws", () => {
    const table = new Table({ init: () => ({ n: 0 }), update: (state) => state.n++ }).pull(3);
    assert.throws(() => table.reload({ init: () => null.x }), /stopped in init/);
    assert.deepEqual(table.state, { n: 3 });
  });

  it("names the field where NaN began, not the first that it spread to", () => {
    const update = (state, { tick }) => {
      state.x += state.speed.x;
      if (tick === 7) state.speed.x *= state.missing;
    };
    const table = new Table({ init: () => ({ x: 0, speed: { x: 1 } }), update }).pull(30);
    assert.match(table.notice("nan"), /^state\.speed\.x became NaN in tick 7\./);
  });
});
