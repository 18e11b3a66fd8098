import assert from "node:assert/strict";
import fc from "fast-check";
import { TickClock } from "../../../webview/tick-clock";
import { holds } from "../support/seeded";

function ticksOn(hertz, fps, seconds, jitterMs = () => 0) {
  const clock = new TickClock();
  clock.advance(1000, fps);
  return Array.from({ length: Math.round(hertz * seconds) }, (_, frame) =>
    clock.advance(1000 + ((frame + 1) * 1000) / hertz + jitterMs(frame), fps),
  );
}

const sum = (values) => values.reduce((a, b) => a + b, 0);
const shake = (frame) => Math.sin(frame * 12.9898) * 1.5;

describe("TickClock", () => {
  it("gives fps ticks a second on every display, at every fps", () => {
    const display = fc.constantFrom(30, 59.94, 60, 75, 120, 144, 240);
    holds(
      fc.property(display, fc.integer({ min: 1, max: 240 }), (hertz, fps) => {
        const ticks = ticksOn(hertz, fps, 50, shake);
        assert.ok(Math.abs(sum(ticks) - (fps * ticks.length) / hertz) <= 2);
        assert.ok(ticks.every((count) => count >= 0));
      }),
    );
  });

  it("gives every frame the same count when the rates match, in spite of jitter", () => {
    assert.deepEqual(new Set(ticksOn(60, 60, 60, shake)), new Set([1]));
    assert.deepEqual(new Set(ticksOn(30, 60, 60, shake)), new Set([2]));
    assert.match(ticksOn(120, 60, 60, (frame) => shake(frame) / 2).join(""), /^(01)+$/);
  });

  it("only ever adds ticks on a display that is a little slow", () => {
    assert.deepEqual(new Set(ticksOn(59.94, 60, 120, shake)), new Set([1, 2]));
  });

  it("never gives two ticks on a faster display", () => {
    for (const hertz of [75, 120, 144]) assert.equal(Math.max(...ticksOn(hertz, 60, 20, shake)), 1);
  });

  it("does not make up for a stall or a pause", () => {
    const clock = new TickClock();
    clock.advance(0, 60);
    assert.equal(clock.advance(5000, 60), 1);
    clock.stop();
    assert.equal(clock.advance(5200, 60), 1);
  });
});
