import assert from "node:assert/strict";
import fc from "fast-check";
import { ChunkReader, toChunks } from "../../../extension/match/room/chunks";
import { isSigned, RoomKey, Signer, unseal } from "../../../extension/match/room/envelope";
import {
  formatRoomCode,
  newRoomCode,
  parseRoomCode,
} from "../../../extension/match/room/room-code";
import { holds } from "../support/seeded";

describe("A room code", () => {
  it("has 60 bits, and is read as it is shown", () => {
    const codes = Array.from({ length: 500 }, newRoomCode);
    assert.equal(new Set(codes).size, 500);
    for (let at = 0; at < 12; at++) assert.ok(new Set(codes.map((code) => code[at])).size >= 30);
    for (const code of codes) assert.equal(parseRoomCode(formatRoomCode(code)), code);
  });

  it("is read however it was typed or pasted", () => {
    for (const typed of [
      "k7m2 p9xq 4t01",
      " K7M2P9XQ4TOl\n",
      "Ｋ７Ｍ２ーＰ９ＸＱー４Ｔ０１",
      "K7\u200bM2–P9XQ–4T01",
      "The room code is “K7M2-P9XQ-4T01”.",
      `https://example.com/${"long/".repeat(100)}game.html#room=K7M2-P9XQ-4T01`,
    ])
      assert.equal(parseRoomCode(typed), "K7M2P9XQ4T01", typed);
    for (const typed of ["", "K7M2-P9XQ", "K7M2-P9XQ-4T0", "K7M2-P9XQ-4T012"])
      assert.equal(parseRoomCode(typed), undefined, typed);
  });
});

describe("A letter", () => {
  const letter = { type: "answer", call: 1, sdp: "v=0 192.0.2.7", candidates: [] } as const;
  let key, sender, event;
  before(() => {
    [key, sender] = [new RoomKey("K7M2P9XQ4T01"), new Signer()];
    event = sender.seal(letter, key);
  });

  it("opens with its room's code, and names its sender", () => {
    assert.deepEqual(unseal(event, new RoomKey("K7M2P9XQ4T01")), letter);
    assert.deepEqual([isSigned(event), event.pubkey], [true, sender.address]);
  });

  it("shows a relay nothing, and opens with no other code", () => {
    assert.doesNotMatch(JSON.stringify(event) + atob(event.content), /K7M2P9|answer|192\.0/);
    const other = new RoomKey("K7M2P9XQ4T02");
    assert.notEqual(other.topic, key.topic);
    assert.equal(unseal(event, other), undefined);
  });

  it("cannot be passed off as another page's, even by someone who knows the code", () => {
    const forger = new Signer();
    assert.equal(unseal({ ...event, pubkey: forger.address }, key), undefined);
    const forged = Object.assign(forger, { address: sender.address }).seal(letter, key);
    assert.deepEqual([unseal(forged, key), isSigned(forged)], [letter, false]);
    assert.equal(isSigned({ ...event, created_at: 1 }), false);
  });

  it("is dropped if it is not valid", () => {
    for (const wrong of [
      { sdp: "x".repeat(5000) },
      { type: "run" },
      { to: "someone" },
      { call: -1 },
    ])
      assert.equal(unseal(sender.seal({ ...letter, ...wrong }, key), key), undefined);
    assert.equal(unseal({ ...event, content: "%%" }, key), undefined);
  });
});

describe("A link's chunks", () => {
  const LIMIT = 50_000;
  const lengths = fc.oneof(
    fc.nat(LIMIT),
    fc.constantFrom(0, 16_383, 16_384, 16_385, 32_768, LIMIT),
  );

  it("give back each message", () =>
    holds(
      fc.property(fc.array(lengths, { maxLength: 4 }), (all) => {
        const reader = new ChunkReader({ match: LIMIT });
        for (const length of all) {
          const bytes = Uint8Array.from({ length }, (_, at) => at % 251);
          const results = toChunks("match", bytes).map((chunk) => reader.take(chunk));
          assert.deepEqual(results.pop(), { kind: "match", bytes });
          assert.ok(results.every((result) => result === "more"));
        }
      }),
      40,
    ));

  it("are refused as soon as they pass the limit, or are not of a known form", () => {
    const last = (chunks) => {
      const reader = new ChunkReader({ match: LIMIT });
      return chunks.map((chunk) => reader.take(Uint8Array.from(chunk))).at(-1);
    };
    assert.equal(last(toChunks("match", new Uint8Array(10 * LIMIT)).slice(0, 4)), "invalid");
    assert.equal(last(toChunks("briefing", new Uint8Array(1))), "invalid");
    for (const chunk of [[], [99], [0x80], [0x80, 1]]) assert.equal(last([chunk]), "invalid");
  });
});
