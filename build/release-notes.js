// `node build/release-notes.js TAG`: prints the changelog's section for a release. It fails unless
// the tag names the version in package.json and the changelog has a section for that version.
const fs = require("node:fs");
const path = require("node:path");
const { version } = require("../package.json");

function fail(message) {
  console.error(message);
  process.exit(1);
}

const tag = process.argv[2];
if (tag !== `v${version}`)
  fail(`package.json has version ${version}, so the tag must be v${version}, not ${tag}.`);

const changelog = fs.readFileSync(path.join(__dirname, "../CHANGELOG.md"), "utf8");
const section = changelog.split(/^## /m).find((text) => text.split(/\s/, 1)[0] === version);
if (!section) fail(`CHANGELOG.md has no heading "## ${version}".`);
const notes = section.replace(/.*/, "").trim();
if (!notes) fail(`CHANGELOG.md has nothing under "## ${version}".`);
console.log(notes);
