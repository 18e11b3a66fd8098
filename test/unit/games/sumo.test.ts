import assert from "node:assert/strict";
import { drive } from "../../../extension/cli/driver";
import sumo from "../../../games/sumo/game";

describe("Sumo", () => {
  it("waits in its lobby until there are two, and all are ready", () => {
    const game = drive(sumo, { bots: 0 }).tap("fire").step(60);
    const [second, third] = [game.join("Bo"), game.join("Cy")];
    assert.equal(game.step().as(second).tap("fire").state.phase, "lobby");
    assert.equal(game.as(third).tap("fire").state.phase, "countdown");
  });

  it("waits for nobody whose connection is down", () => {
    const game = drive(sumo, { bots: 1 });
    game
      .step()
      .simulation.step({ joins: [{ id: 9, name: "Gone", isBot: false, connected: false }] });
    assert.equal(game.step(60).tap("fire").state.phase, "countdown");
  });

  it("lets one who comes during a bout wait for the next", () => {
    const game = drive(sumo, { bots: 1 }).tap("fire").step(200);
    game.join("Late");
    assert.deepEqual([game.step().state.phase, game.state.wrestlers[2].outFor > 0], ["bout", true]);
  });

  describe("in a series of two", () => {
    const stars = (game) => game.state.wrestlers.map(({ name, wins }) => `${name} ${wins}`);
    const connect = (game, connected) =>
      game.simulation.step({ joins: [{ id: 2, name: "Bo", isBot: false, connected }] });
    const ready = (game, id = 2) => game.step().as(1).tap("fire").as(id).tap("fire");

    /** Plays on to the next bout, in which the host falls off. */
    function boWins(game) {
      for (let ticks = 0; game.step().state.phase !== "bout"; ticks++) assert.ok(ticks < 300);
      game.state.wrestlers[0].x = 0;
      return game.step();
    }

    function boLeads() {
      const game = drive(sumo, { bots: 0 });
      game.join("Bo");
      return boWins(ready(game));
    }

    for (const [when, ticks] of Object.entries({ result: 0, countdown: 150, bout: 300 })) {
      it(`keeps the stars through a reload during the ${when}, and gives none away`, () => {
        const game = boLeads().step(ticks);
        assert.equal(game.state.phase, when);
        connect(game, false);
        assert.equal(game.step(1500).state.phase, "lobby");
        connect(game, true);
        assert.deepEqual(stars(boWins(ready(game))), ["You 0", "Bo 2"]);
      });
    }

    it("gives their stars back to one who was gone for long", () => {
      const game = boLeads().leave(2).step(600);
      game.join("Bo", { id: 2 });
      assert.deepEqual(stars(boWins(ready(game))), ["You 0", "Bo 2"]);
    });

    it("begins anew against someone else", () => {
      const game = boLeads();
      game.state.wrestlers[0].wins = 2;
      game.leave(2).step(600);
      ready(game, game.join("Cy")).join("Bo", { id: 2 });
      assert.deepEqual(stars(game.step()), ["You 0", "Cy 0", "Bo 0"]);
    });

    it("begins anew after a champion, also one who has been away since", () => {
      const game = boWins(boWins(boLeads())).leave(2).step();
      assert.ok(game.screen.labels.some(({ text }) => text === "Bo"));
      game.step(600).join("Bo", { id: 2 });
      assert.deepEqual(stars(ready(game)), ["You 0", "Bo 0"]);
    });
  });

  it("gives their stars back to one who returns while the others fight on", () => {
    const game = drive(sumo, { bots: 2 }).tap("fire").step(200);
    game.state.wrestlers[0].wins = 2;
    game.leave(1).step(60).join("You", { id: 1 });
    const { wins, corner } = game.step().state.wrestlers.at(-1);
    assert.deepEqual([wins, corner], [2, 0]);
  });

  it("has bots that fight it out to a champion, in bouts of a few seconds", () => {
    for (const seed of [1, 2, 3]) {
      const game = drive(sumo, { seed, bots: 3 }).tap("fire").step(60);
      while (game.state.phase !== "lobby" && game.tick < 20_000) assert.ok(game.step(10).screen);
      const wins = game.state.wrestlers.map(({ wins }) => wins);
      const ticksPerBout = game.tick / wins.reduce((sum, each) => sum + each);
      assert.deepEqual(
        [Math.max(...wins), ticksPerBout > 360 && ticksPerBout < 1800],
        [3, true],
        `${ticksPerBout}`,
      );
    }
  });
});
