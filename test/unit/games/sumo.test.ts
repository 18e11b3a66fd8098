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
