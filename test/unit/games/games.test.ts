import assert from "node:assert/strict";
import fc from "fast-check";
import { drive } from "../../../extension/cli/driver";
import { ACTIONS } from "../../../extension/engine/input/keys";
import { Simulation } from "../../../extension/simulation/simulation";
import { portable } from "../../../extension/simulation/state/snapshot";
import { sameData } from "../../../extension/simulation/state/snapshot";
import blocks from "../../../games/blocks/game";
import inputLab from "../../../games/input-lab/game";
import square from "../../../games/square/game";
import { playPieces } from "./blocks-player";

describe("Square", () => {
  it("moves an 8×8 red square by 8 pixels a tick", () => {
    const game = drive(square).hold("ArrowRight", "ArrowUp").step(2);
    assert.deepEqual(game.state, { x: 144, y: 112 });
    const { pixels } = game.screen;
    assert.equal(pixels.indexOf(0xff0000), 108 * 256 + 140);
    assert.equal(pixels.filter(Boolean).length, 64);
    game.release("ArrowRight", "ArrowUp").tap("ArrowLeft", "ArrowDown");
    assert.deepEqual(game.state, { x: 136, y: 120 });
  });
});

describe("a gamepad", () => {
  it("moves the Square with its d-pad and its stick", () => {
    assert.deepEqual(drive(square).hold("PadRight", "StickUp").step(2).state, { x: 144, y: 112 });
  });

  it("starts Blocks and leaves its pause with A, which then turns no piece", () => {
    const game = drive(blocks).tap("PadA").tap("PadStart");
    assert.equal(game.state.scene, "paused");
    const { scene, round } = game.tap("PadA").state;
    assert.deepEqual([scene, round.falling.piece.turns], ["playing", 0]);
  });
});

describe("Input Lab", () => {
  it("shows a key's phase, history and presses", () => {
    const { state } = drive(inputLab).tap("KeyQ").tap("KeyQ");
    assert.deepEqual(state.rows, [{ key: "KeyQ", phase: "released", history: 0b1010 }]);
    assert.equal(state.presses.KeyQ, 2);
  });

  it("keeps a held key in a full table", () => {
    const game = drive(inputLab).hold("KeyQ").step();
    for (const letter of "BEFGHIJKLM") game.tap(`Key${letter}`);
    assert.equal(game.state.rows.map(({ key }) => key.at(-1)).join(""), "QHIJKLM");
  });

  it("tries the caption, the size and a message box", () => {
    const game = drive(inputLab).tap("Digit1").tap("Digit2").tap("Digit3").answer("Tea");
    assert.deepEqual([game.caption, game.screen.width], ["Input Lab 1", 384]);
    assert.equal(game.state.status, 'You answered "Tea".');
  });

  it("refuses to close until the answer is yes", () => {
    const game = drive(inputLab).requestClose();
    assert.equal(game.message, "Quit Input Lab?");
    assert.equal(game.answer("No").ended, false);
    assert.equal(game.requestClose().answer("Yes").ended, true);
  });
});

describe("Blocks", () => {
  const started = (options) => drive(blocks, options).tap("Enter");

  it("starts at the chosen level, without dropping a piece", () => {
    const { state } = drive(blocks).tap("ArrowRight").tap("Space");
    assert.deepEqual([state.scene, state.round.level, state.round.score], ["playing", 2, 0]);
  });

  it("turns with Z, X and up", () => {
    const turns = ["KeyZ", "KeyX", "ArrowUp"].map(
      (key) => started().tap(key).state.round.falling.piece.turns,
    );
    assert.deepEqual(turns, [3, 1, 1]);
  });

  it("shifts once, waits, then repeats, and the later key wins", () => {
    const game = started();
    const { x } = game.state.round.falling.piece;
    const moved = (ticks) => game.step(ticks).state.round.falling.piece.x - x;
    game.hold("ArrowLeft");
    assert.deepEqual([moved(1), moved(9), moved(1), moved(2)], [-1, -1, -2, -3]);
    game.hold("ArrowRight");
    assert.deepEqual([moved(1), moved(10)], [-2, -1]);
  });

  it("stands still and silent while paused", () => {
    const game = started();
    assert.ok(game.simulation.world.music);
    const before = structuredClone(game.tap("Enter").state.round);
    assert.deepEqual(game.step(200).state.round, before);
    assert.equal(game.simulation.world.music, null);
  });

  it("plays through levels, saving the record as it grows", () => {
    const game = playPieces(started({ seed: 3, saved: { highScore: 50 } }), 60);
    assert.equal(game.state.scene, "playing");
    assert.ok(game.state.round.level >= 3 && game.sounds.length > 60);
    assert.equal(game.saved.highScore, game.state.round.score);
  });

  it("leaves alone a higher record from another window", () => {
    const game = playPieces(started(), 2);
    game.simulation.step({ saved: [["highScore", "9000"]] });
    playPieces(game, 2);
    assert.equal(game.saved.highScore, 9000);
    const beaten = started({ saved: { highScore: 9000 } });
    const giveUp = (driver) => driver.tap("Enter").tap("down").tap("Enter").step(60).screen.pixels;
    assert.deepEqual(giveUp(game), giveUp(playPieces(playPieces(beaten, 2).step(), 2)));
  });

  it("ignores keys for a moment after the end, then plays again", () => {
    const game = started();
    for (let n = 0; n < 20; n++) game.tap("Space");
    assert.deepEqual([game.state.scene, game.state.raisedRecord], ["over", true]);
    const { state } = game.step(60).tap("Space");
    assert.deepEqual([state.scene, state.round.score], ["playing", 0]);
  });
});

for (const game of [blocks, inputLab]) {
  describe(`${game.title} under random keys`, () => {
    it("draws without changing its state, and draws the same from a snapshot", () => {
      const keys = fc.array(fc.constantFrom(...ACTIONS, "fire", "fire"), { minLength: 150 });
      const play = fc.property(fc.nat(), keys, (seed, taps) => {
        const driver = drive(game, { seed });
        for (const key of taps) driver.tap(key).step(3);
        const snapshot = driver.simulation.snapshot();
        const { pixels } = driver.screen;
        assert.deepEqual(snapshot.troubles, []);
        assert.ok(sameData(driver.simulation.snapshot(), snapshot));
        assert.deepEqual(
          Simulation.restore(driver.simulation.game, portable(snapshot)).draw().pixels,
          pixels,
        );
      });
      fc.assert(play, { seed: 5, numRuns: 10 });
    });
  });
}
