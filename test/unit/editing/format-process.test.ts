import assert from "node:assert/strict";
import { FormatProcess } from "../../../extension/node/format-process";
import { DIST } from "../support/scratch";
import { BYTES, CELLS, map, packed, zstdFrame } from "../tiled/small-map";

describe("The process that opens the editors' files", () => {
  it("reads a map whose layers are packed with Zstandard", async () => {
    const formats = new FormatProcess(DIST);
    formats.setWanted(true);
    const file = JSON.stringify(map({ layers: [packed(zstdFrame(BYTES), "zstd")] }));
    const opened = await formats
      .call("open", "map", Buffer.from(file))
      .finally(() => formats.dispose());
    assert.deepEqual([...(opened.content as any).layers[0].data], CELLS);
  });
});
