import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { ACTIONS } from "../../../extension/engine/input/keys";
import { loadScript } from "../../../extension/node/load-script";
import { fixedOrigin } from "../../../extension/protocol/record";
import { stateToJson } from "../../../extension/simulation/state/to-json";
import { bundleOnce, ROOT } from "../bundler/project";
import { holds } from "../support/seeded";
import { TimeTable } from "./time-table";

const key = fc.constantFrom(...ACTIONS, "ArrowLeft", "ArrowUp", "Digit2", "Digit3", "MouseLeft");
const event = fc.oneof(
  { weight: 5, arbitrary: fc.record({ type: fc.constantFrom("down", "up"), key }) },
  fc.record({ type: fc.constant("move"), x: fc.nat(255), y: fc.nat(255) }),
  fc.record({ type: fc.constant("wheel"), notches: fc.integer({ min: -2, max: 2 }) }),
);
const pull = fc.tuple(fc.integer({ min: 1, max: 12 }), fc.array(event, { maxLength: 4 }));
/** A stretch of play, and the moments of all play so far that are then gone to. */
const round = fc.tuple(
  fc.array(pull, { minLength: 15, maxLength: 25 }),
  fc.array(fc.nat(), { minLength: 3, maxLength: 5 }),
);

const moment = (table) => ({
  tick: table.tick,
  state: stateToJson(table.state),
  picture: table.all("frame").findLast(({ picture }) => picture).picture,
});

describe("seeking gives the state and the pixels that playing gave, with no alarm", () => {
  for (const name of fs.readdirSync(path.join(ROOT, "games"))) {
    it(`in ${name}`, async () => {
      const { bundle } = await bundleOnce(path.join(ROOT, "games", name, "game.ts"));
      const property = fc.property(fc.tuple(round, round), (rounds) => {
        const table = new TimeTable(loadScript({ id: 1, ...bundle }, fixedOrigin(0)));
        let played = [moment(table)];
        table.run(1, [{ type: "down", key: "start" }]);
        for (const [pulls, places] of rounds) {
          for (const [ticks, events] of pulls) played.push(moment(table.pull(ticks, events)));
          for (const place of places) {
            const expected = played[place % played.length];
            assert.deepEqual(moment(table.seek(expected.tick)), expected);
          }
          table.press("toggle");
          played = played.filter(({ tick }) => tick <= table.tick);
        }
        assert.deepEqual([table.failures, table.all("notice")], [[], []]);
      });
      holds(property, 3);
    });
  }
});
