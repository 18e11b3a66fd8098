import assert from "node:assert/strict";
import { drive } from "../../../extension/cli/driver";
import paddles from "../../../games/paddles/game";

const heights = (game) => game.state.sides.map(({ y }) => y);

function twoPlayers() {
  const game = drive(paddles);
  game.join("ゆき");
  return game.step();
}

function send(game, ball) {
  Object.assign(game.state.ball, { dy: 0, wait: 0, ...ball });
  return game.step(20);
}

describe("Paddles", () => {
  it("plays both paddles from one keyboard", () => {
    assert.deepEqual(heights(drive(paddles).hold("KeyW", "ArrowDown").step(10)), [86, 146]);
  });

  it("gives each of two players their own paddle, and shows their names", () => {
    const game = twoPlayers().hold("ArrowDown").as(2).hold("KeyW").step(10);
    assert.deepEqual(heights(game), [146, 86]);
    assert.deepEqual(
      game.screen.labels.map(({ text }) => text),
      ["You", "ゆき"],
    );
  });

  it("gives a free side to the next who joins", () => {
    const game = twoPlayers().leave(1).step();
    game.join("Third");
    assert.deepEqual(
      game.step().state.sides.map(({ id }) => id),
      [3, 2],
    );
  });

  it("returns a ball at any speed, steeply off a paddle's end", () => {
    for (let x = 40; x < 47; x++) {
      const { ball } = send(drive(paddles), { x, y: 100, dx: -7 }).state;
      assert.ok(ball.dx > 0 && Math.abs(ball.dy) > 4);
    }
  });

  it("scores a miss, with a different sound for each player", () => {
    const game = send(twoPlayers(), { x: 30, y: 50, dx: -4 });
    assert.deepEqual(
      game.state.sides.map(({ score }) => score),
      [0, 1],
    );
    const [sad, glad] = [1, 2].map((id) => game.sounds.find(({ to }) => to === id));
    assert.notEqual(sad.wave, glad.wave);
  });

  it("lets bots rally until one has seven points, then starts again", () => {
    const game = drive(paddles, { bots: 1 }).leave(1).step();
    game.join("Bot 2", { isBot: true });
    while (game.state.winner < 0 && game.tick < 30_000) game.step();
    assert.equal(game.state.sides[game.state.winner].score, 7);
    assert.ok(game.tick > 2000);
    assert.deepEqual(
      game.step(240).state.sides.map(({ score }) => score),
      [0, 0],
    );
  });
});
