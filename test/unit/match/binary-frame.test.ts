import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import ws from "ws";
import { binaryFrame } from "../../../extension/match/relay/binary-frame";

describe("binaryFrame", () => {
  it("makes the frame that ws would, on both sides of each size of header", () => {
    for (const length of [0, 1, 125, 126, 127, 65535, 65536, 200_000]) {
      const message = randomBytes(length);
      const parts = (ws as any).Sender.frame(message, { fin: true, opcode: 2 });
      assert.ok(binaryFrame(message).equals(Buffer.concat(parts)), `${length} bytes`);
    }
  });
});
