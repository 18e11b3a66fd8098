import assert from "node:assert/strict";
import { drive } from "../../../extension/cli/driver";
import paddles from "../../../games/paddles/game";

const heights = (game) => game.state.sides.map(({ y }) => y);

function twoPlayers() {
  const game = drive(paddles);
  game.join("ゆき");
  return game.step();
}

const scores = (game) => game.state.sides.map(({ score }) => score);

function send(game, ball) {
  game.state.phase = "playing";
  Object.assign(game.state.ball, { dy: 0, wait: 0, ...ball });
  return game.step(20);
}

describe("Paddles", () => {
  it("plays both paddles from one keyboard", () => {
    assert.deepEqual(heights(drive(paddles).hold("KeyW", "ArrowDown").step(10)), [86, 146]);
  });

  it("moves the left paddle by its actions, so that a remap works", () => {
    assert.deepEqual(heights(drive(paddles).hold("up", "ArrowDown").step(10)), [86, 146]);
  });

  it("plays both paddles from a gamepad with no sticks", () => {
    assert.deepEqual(heights(drive(paddles).hold("PadUp", "PadA").step(10)), [86, 146]);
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
    assert.deepEqual(scores(game), [0, 1]);
    const [sad, glad] = [1, 2].map((id) => game.sounds.find(({ to }) => to === id));
    assert.notEqual(sad.wave, glad.wave);
  });

  it("serves only once the one player, or both, are ready", () => {
    const hasServed = (game) => game.step(100).state.ball.x !== 160;
    const alone = drive(paddles).step(600);
    assert.deepEqual([hasServed(alone), hasServed(alone.tap("Space"))], [false, true]);
    const game = twoPlayers().tap("Space");
    assert.deepEqual([hasServed(game), hasServed(game.as(2).tap("Enter"))], [false, true]);
  });

  it("has a bot that is ready at once, and waits for its opponent", () => {
    const game = drive(paddles, { bots: 1 }).step(600);
    assert.equal(game.state.phase, "waiting");
    assert.equal(game.tap("Space").state.phase, "playing");
  });

  it("waits again when an opponent comes or goes", () => {
    const game = drive(paddles).tap("Space");
    game.join("Guest");
    assert.equal(game.step().state.phase, "waiting");
    assert.equal(game.tap("Space").as(2).tap("Space").leave(2).step().state.phase, "waiting");
  });

  it("goes on at the same score for an opponent who comes back, but not for another", () => {
    const game = send(twoPlayers(), { x: 30, y: 50, dx: -4 }).leave(2).step(60);
    game.join("ゆき", { id: 2 });
    game.step().tap("Space").as(2).tap("Space");
    assert.deepEqual([game.state.phase, scores(game)], ["playing", [0, 1]]);
    game.as(1).leave(2).step().join("Third");
    assert.deepEqual(scores(game.step()), [0, 0]);
  });

  it("keeps that score through whatever is played meanwhile", () => {
    const game = send(twoPlayers(), { x: 30, y: 50, dx: -4 }).leave(2).step();
    send(game.tap("Space"), { x: 290, y: 50, dx: 4 });
    assert.deepEqual([game.state.phase, scores(game)], ["playing", [1, 0]]);
    const bot = game.join("Bot", { isBot: true });
    send(game.step(), { x: 290, y: 20, dx: 4 }).leave(bot);
    game.join("ゆき", { id: 2 });
    game.step().tap("Space").as(2).tap("Space");
    assert.deepEqual([game.state.phase, scores(game)], ["playing", [0, 1]]);
  });

  it("gives each their own points when both have left, and come back in the other order", () => {
    const game = send(twoPlayers(), { x: 30, y: 50, dx: -4 }).leave(1).leave(2).step();
    game.join("ゆき", { id: 2 });
    game.join("You", { id: 1 });
    const points = game.step().state.sides.map(({ id, score }) => `${id}: ${score}`);
    assert.deepEqual(points, ["2: 1", "1: 0"]);
  });

  it("shows the result to one who comes back after the last point", () => {
    const game = twoPlayers();
    game.state.sides[1].score = 6;
    send(game, { x: 30, y: 50, dx: -4 }).leave(2).step().join("ゆき", { id: 2 });
    assert.deepEqual([game.step().state.phase, scores(game)], ["over", [0, 7]]);
  });

  it("keeps the result until both ask for another game", () => {
    const game = twoPlayers();
    game.state.sides[1].score = 6;
    send(game, { x: 30, y: 50, dx: -4 }).step(3000).tap("Space").step(60);
    assert.deepEqual([game.state.phase, scores(game)], ["over", [0, 7]]);
    game.as(2).tap("Space");
    assert.deepEqual([game.state.phase, scores(game)], ["playing", [0, 0]]);
  });

  it("rests the ball while a connection is down, and for a moment after", () => {
    const game = send(twoPlayers(), { x: 100, dx: 1 });
    const connect = (connected) =>
      game.simulation.step({ joins: [{ id: 2, name: "", isBot: false, connected }] });
    connect(false);
    game.step(300);
    connect(true);
    assert.equal(game.step(30).state.ball.x, 120);
    assert.ok(game.step(60).state.ball.x > 120);
  });

  it("lets bots rally until one has seven points, then starts again", () => {
    const game = drive(paddles, { bots: 1 }).leave(1).step();
    game.join("Bot 2", { isBot: true });
    while (game.state.phase !== "over" && game.tick < 30_000) game.step();
    assert.ok(game.tick > 2000);
    assert.equal(Math.max(...scores(game.step(120))), 7);
    assert.deepEqual(scores(game.step(120)), [0, 0]);
  });
});
