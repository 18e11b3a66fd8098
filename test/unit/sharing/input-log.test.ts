import assert from "node:assert/strict";
import fc from "fast-check";
import { MAX_REPLAY_TICKS } from "../../../extension/protocol/limits";
import { fixedOrigin } from "../../../extension/protocol/record";
import { InputLog } from "../../../webview/export/input-log";
import { holds } from "../support/seeded";

describe("the input log of an exported page", () => {
  it("holds the ticks that led to the last one, however often the game went back", () => {
    const record = fc.oneof(fc.constant({}), fc.record({ leaves: fc.array(fc.nat()) }));
    const step = fc.tuple(fc.oneof(fc.constant(0), fc.constant(0), fc.nat(4)), record);
    holds(
      fc.property(fc.array(step, { maxLength: 60, size: "max" }), (steps) => {
        const [log, truth] = [new InputLog(), []];
        for (const [back, record] of steps) {
          truth.length = Math.max(0, truth.length - back);
          log.take({ type: "heard", tick: truth.push({ ...record }) - 1, record });
        }
        const { ticks, records } = JSON.parse(log.toJson({}));
        const byTick = new Map(records);
        assert.deepEqual(
          Array.from({ length: ticks }, (_, tick) => byTick.get(tick) ?? {}),
          truth,
        );
        assert.ok(records.every(([tick]) => tick < ticks));
      }),
    );
  });

  it("is full beyond the length of a replay, until the game starts anew", () => {
    const log = new InputLog();
    log.take({ type: "heard", tick: MAX_REPLAY_TICKS - 1, record: {} });
    assert.equal(log.isFull, false);
    log.take({ type: "heard", tick: MAX_REPLAY_TICKS, record: {} });
    assert.equal(log.isFull, true);
    log.take({ type: "heard", origin: fixedOrigin(5) });
    assert.deepEqual([log.isFull, JSON.parse(log.toJson({})).origin.seed], [false, 5]);
  });
});
