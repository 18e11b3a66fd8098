import assert from "node:assert/strict";
import fs from "node:fs";

const GROUPS = ["Breaking", "Added", "Changed", "Fixed"];

describe("the changelog", () => {
  it("has each version's changes in the usual groups, in their order", () => {
    const versions = fs.readFileSync("CHANGELOG.md", "utf8").split(/^## /m).slice(1);
    assert.ok(versions.length > 0);
    for (const version of versions) {
      assert.match(version, /^\d+\.\d+\.\d+\s+### /);
      const groups = Array.from(version.matchAll(/^### (.*)/gm), ([, name]) => name);
      assert.deepEqual(
        groups,
        GROUPS.filter((name) => groups.includes(name)),
      );
    }
  });
});
