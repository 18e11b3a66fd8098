import assert from "node:assert/strict";
import path from "node:path";
import { drive } from "../../../extension/cli/driver";
import { loadScript } from "../../../extension/node/load-script";
import { fixedOrigin } from "../../../extension/protocol/record";
import sumo from "../../../games/sumo/game";
import { championOf } from "../../../games/sumo/state";
import { bundleOnce, ROOT } from "../bundler/project";
import { SLOW } from "../match/rollback-games";
import { SimulatedMatch } from "../match/simulated";
import { PLAYERS, playSeries } from "./sumo-players";

/** All the text that the first player is shown. */
function words(game) {
  const texts = [];
  const { screen } = game;
  screen.text = (text) => texts.push(text);
  assert.equal(game.screen, screen);
  delete screen.text;
  return texts.join("\n");
}

/** Two people, some seconds into a bout. */
function duel() {
  const game = drive(sumo, { bots: 0 });
  const rival = game.join("Bo");
  game.step().tap("start").as(rival).tap("start").as(1).step(310).state.bales.fill(true);
  return game;
}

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

  it("says its goal and its dash before the first bout, and says so when you are out", () => {
    const game = drive(sumo, { bots: 2 }).step();
    assert.match(words(game), /into the water[^]*Hold Space.*dash[^]*Space when you are ready/);
    game.tap("fire").step(220).state.wrestlers[0].x = 0;
    assert.match(words(game.step()), /OUT![^]*Space squirts/);
  });

  it("dashes further after a longer wind-up, and lets a bale take the first hard hit", () => {
    const [short, long] = [1, 40].map((ticks) => {
      const game = duel().hold("up", "dash").step(ticks).release("up", "dash");
      const { y } = game.state.wrestlers[0];
      return y - game.step(8).state.wrestlers[0].y;
    });
    assert.ok(long > 1.5 * short && short > 15, `${short} and ${long}`);
    const { bales, wrestlers } = duel()
      .hold("left", "dash")
      .step(30)
      .release("left", "dash")
      .step(60).state;
    assert.deepEqual([bales[8], wrestlers[0].outFor], [false, 0]);
  });

  it("lets a late joiner squirt at those who stand", () => {
    const game = duel();
    game.as(game.join("Late")).step();
    const [target] = game.state.wrestlers;
    Object.assign(target, { x: 128, y: 100, hasMoved: true });
    assert.ok(game.tap("dash").step(60).state.wrestlers[0].y > 115);
  });

  it("gives a newcomer time, rewards skill, and ends every bout", () => {
    const play = (player, botRank) =>
      [1, 2, 3].flatMap((seed) => {
        const game = drive(sumo, { seed, bots: 2 });
        game.state.botRank = botRank;
        const bouts = playSeries(game, player);
        assert.ok(championOf(game.state));
        return bouts;
      });
    const [idle, good] = [play(PLAYERS.idle, 2), play(PLAYERS.good, 0)];
    assert.ok(idle.every(({ fellAt = Infinity }) => fellAt > 360));
    assert.ok([...idle, ...good].every(({ ticks }) => ticks > 180 && ticks < 2000));
    assert.ok(good.filter(({ isWon }) => isWon).length > good.length / 2);
  });

  it("stays in step under rollback, with a late joiner and a watcher", async () => {
    const { bundle } = await bundleOnce(path.join(ROOT, "games/sumo/game.ts"));
    const table = new SimulatedMatch(loadScript({ id: 1, ...bundle }, fixedOrigin(1)), SLOW);
    table.buildsApart = true;
    const guests = [table.join(2), table.join(3)];
    table.run(500);
    for (let turn = 0; turn < 16; turn++) {
      if (turn === 9) guests.push(table.join(4), table.join(5, { role: "watcher" }));
      const keys = [["left", "fire"], ["up"], ["right", "fire"], ["down"]];
      guests.slice(0, 3).forEach((guest, at) => guest.hold(...keys[(turn + at) % 4]));
      table.run(400);
    }
    const { phase, wrestlers } = table.world.state;
    assert.deepEqual([phase, wrestlers.at(-1).outFor > 0], ["bout", true]);
    assert.ok(guests.every(({ runtime }) => runtime.netcode.rollback.tick > 300));
    const complaints = guests
      .flatMap(({ said }) => said)
      .filter((each) => each.driftedAt || each.type === "failed");
    assert.deepEqual([complaints, table.failures], [[], []]);
  });

  it("offers a rematch against better bots, which a tap takes and a last dash does not", () => {
    const game = drive(sumo, { bots: 1 }).tap("fire").step(200);
    game.state.wrestlers[0].wins = 2;
    game.state.wrestlers[1].x = 0;
    assert.equal(game.step(150).tap("dash").step(99).state.phase, "lobby");
    assert.match(words(game), /CHAMPION[^]*Veteran bots[^]*rematch/);
    const { phase, wrestlers } = game.touch({ x: 9, y: 9 }).step(2).state;
    assert.deepEqual([phase, wrestlers[0].wins], ["countdown", 0]);
  });
});
