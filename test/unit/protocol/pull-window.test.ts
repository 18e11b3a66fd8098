import assert from "node:assert/strict";
import { PullWindow } from "../../../webview/pull-window";

/** Plays 20 s on a link that takes `frameMs` to carry a frame, and gives the rate and the worst delay of the last 10 s. */
function play(frameMs, roundTripAt, isTrueColor = true) {
  const window = new PullWindow();
  const [onTheWay, delays] = [[], []];
  let freeMs = 0;
  for (let nowMs = 0; nowMs < 20_000; nowMs += 1000 / 60) {
    while (onTheWay[0]?.dueMs <= nowMs) {
      const { id, sentMs, dueMs } = onTheWay.shift();
      window.answer(id, dueMs, isTrueColor);
      if (dueMs > 10_000) delays.push(dueMs - sentMs);
    }
    if (window.isFull) continue;
    freeMs = Math.max(freeMs, nowMs) + frameMs;
    onTheWay.push({ id: window.add(nowMs), sentMs: nowMs, dueMs: freeMs + roundTripAt(nowMs) });
  }
  return { fps: delays.length / 10, worstMs: Math.max(...delays) };
}

describe("the window of pulls", () => {
  it("keeps a narrow link busy, and its queue short", () => {
    for (const frameMs of [25, 50, 100, 200, 400]) {
      const { fps, worstMs } = play(frameMs, () => 80);
      assert.ok(fps > 800 / frameMs, `${fps} fps at ${frameMs} ms a frame`);
      assert.ok(worstMs < 200 + 2 * frameMs, `${worstMs} ms at ${frameMs} ms a frame`);
    }
  });

  it("keeps the full rate on a link that is only far, or has become so", () => {
    for (const roundTripAt of [() => 1, () => 170, (nowMs) => (nowMs < 3000 ? 10 : 170)])
      assert.ok(play(2, roundTripAt).fps > 59);
  });

  it("stays at its widest for pictures with a palette", () => {
    assert.ok(play(100, () => 80, false).worstMs > 1100);
  });
});
