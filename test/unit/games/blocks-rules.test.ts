import assert from "node:assert/strict";
import { cellsOf, KINDS } from "../../../games/blocks/pieces";
import { CLEAR_TICKS, LOCK_DELAY_TICKS, MAX_LOCK_RESETS } from "../../../games/blocks/rules";
import { newRound, spawn, step } from "../../../games/blocks/rules";
import { emptyRows, landing, ROWS, stackHeight } from "../../../games/blocks/well";

/** Sets the bottom of the well, and the falling piece. */
function scene(rows, kind, place = {}, round = newRound(1)) {
  const stack = rows.map((row) => [...row].map((mark) => (mark === "#" ? "O" : null)));
  round.well = [...emptyRows(ROWS - rows.length), ...stack];
  spawn(round, kind);
  Object.assign(round.falling.piece, place);
  return round;
}

const wait = (round, ticks, moves = {}) => Array.from({ length: ticks }, () => step(round, moves));

/** Drops an upright I down the last column, and returns the points for the lines. */
function clear(lines, round = newRound(1)) {
  const rows = ["#.........", ...Array(lines).fill("#########.")];
  scene(rows, "I", { turns: 1, x: 7 }, round);
  const points = step(round, { hardDrop: true }).find(({ type }) => type === "feat")?.points;
  wait(round, CLEAR_TICKS);
  return points;
}

function ticksToLock(round, movesAt) {
  round.falling.piece = landing(round.well, round.falling.piece);
  let ticks = 1;
  while (!step(round, movesAt(ticks)).some(({ type }) => type === "lock") && ticks < 999) ticks++;
  return ticks;
}

describe("Blocks' rules", () => {
  it("deals all seven pieces in each bag", () => {
    const round = newRound(1);
    for (let bag = 0; bag < 5; bag++) {
      const dealt = KINDS.map(() => {
        const { kind } = round.falling.piece;
        step(round, { hardDrop: true });
        round.well = emptyRows(ROWS);
        assert.ok(round.queue.length >= 5);
        return kind;
      });
      assert.deepEqual(dealt.sort(), [...KINDS].sort());
    }
  });

  it("falls faster at higher levels and in a soft drop", () => {
    const fallen = (level, moves) => {
      const round = scene([], "T", { y: 0 }, newRound(level));
      wait(round, 30, moves);
      return round.falling.piece.y;
    };
    assert.deepEqual([fallen(1), fallen(10), fallen(1, { softDrop: true })], [0, 6, 15]);
  });

  it("kicks a turning piece off either wall", () => {
    for (const [kind, place, turn, columns] of [
      ["T", { turns: 1, x: -1 }, -1, [0, 1, 1, 2]],
      ["I", { turns: 1, x: 7 }, 1, [6, 7, 8, 9]],
    ]) {
      const round = scene([], kind, place);
      step(round, { turn });
      assert.deepEqual(
        cellsOf(round.falling.piece)
          .map(({ x }) => x)
          .sort(),
        columns,
      );
    }
  });

  it("refuses a turn with no room", () => {
    const round = scene(Array(8).fill("####.####."), "I", { turns: 1, x: 2, y: ROWS - 4 });
    assert.deepEqual(step(round, { turn: 1 }), []);
    assert.equal(round.falling.piece.turns, 1);
  });

  it("holds once for each piece", () => {
    const round = scene([], "T");
    const [next] = round.queue;
    wait(round, 2, { hold: true });
    assert.deepEqual([round.held, round.falling.piece.kind], ["T", next]);
    step(round, { hardDrop: true });
    step(round, { hold: true });
    assert.equal(round.falling.piece.kind, "T");
  });

  it("locks after a delay that moves renew only so often", () => {
    assert.equal(
      ticksToLock(scene([], "T"), () => ({})),
      LOCK_DELAY_TICKS,
    );
    const wiggle = (tick) => ({ shift: tick % 2 ? 1 : -1 });
    assert.equal(ticksToLock(scene([], "T"), wiggle), LOCK_DELAY_TICKS + MAX_LOCK_RESETS);
  });

  it("cannot be stalled by turning for ever", () => {
    for (const kind of KINDS) assert.ok(ticksToLock(scene([], kind), () => ({ turn: 1 })) < 500);
  });

  it("scores lines by number and level, and lowers what was above them", () => {
    assert.deepEqual(
      [1, 2, 3, 4].map((lines) => clear(lines)),
      [100, 300, 500, 800],
    );
    const round = newRound(3);
    assert.equal(clear(4, round), 2400);
    assert.deepEqual([stackHeight(round.well), round.well[ROWS - 1][0]], [1, "O"]);
  });

  it("rewards combos and back-to-back quads, and levels up at ten lines", () => {
    const round = newRound(1);
    const points = [4, 4, 1, 0, 4].map((lines) => clear(lines, round));
    assert.deepEqual(points, [800, 1250, 200, undefined, 800]);
    assert.deepEqual([round.lines, round.level], [13, 2]);
  });

  it("rewards a T-spin and an empty well", () => {
    const slot = ["####......", "###...####", "####.#####"];
    const spun = scene(slot, "T", { turns: 1, x: 3, y: ROWS - 3 });
    step(spun, { turn: 1, hardDrop: true });
    assert.equal(spun.score, 1200);
    const emptied = scene(["###....###"], "I");
    step(emptied, { hardDrop: true });
    assert.equal(emptied.score, 100 + 2000 + 19 * 2);
  });

  it("gives a turn pressed during a clear to the next piece", () => {
    const round = scene(["###....###"], "I");
    step(round, { hardDrop: true });
    step(round, { turn: 1 });
    wait(round, CLEAR_TICKS);
    assert.equal(round.falling.piece.turns, 1);
  });

  it("ends when a new piece has no room", () => {
    const round = scene(Array(19).fill(".#########"), "O");
    round.queue[0] = "T";
    assert.equal(step(round, { hardDrop: true }).at(-1).type, "over");
  });
});
