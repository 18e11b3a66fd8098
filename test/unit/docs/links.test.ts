import assert from "node:assert/strict";
import path from "node:path";
import { ROOT, writeProject } from "../bundler/project";
import { brokenLinks, linksIn, manualPages } from "../package/links.mjs";

describe("the README and the manual", () => {
  it("have no link or picture that leads nowhere", () => {
    assert.deepEqual(brokenLinks(ROOT, ["README.md", ...manualPages(ROOT)]), []);
  });

  it("are checked for missing pages, headings and pictures", () => {
    const text = "# A `b`\n[1](#a-b) [2](#c) [3](b.md) ![4](b.png) `[5](code)`";
    assert.deepEqual(brokenLinks(writeProject({ "a.md": text }), ["a.md"]), [
      "a.md: #c",
      "a.md: b.md",
      "a.md: b.png",
    ]);
  });

  it("have each page in the manual's contents", () => {
    const listed = ["README.md", ...linksIn(path.join(ROOT, "docs/README.md"))];
    const paths = listed.map((link) => path.join("docs", link));
    assert.deepEqual(
      manualPages(ROOT).filter((page) => !paths.includes(page)),
      [],
    );
  });
});
