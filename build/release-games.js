// Archives the built-in games in dist as the builds of the version in package.json. Run it, after a
// build, when a game has changed. The folders of earlier versions are never written again.
const fs = require("node:fs");
const { gzipSync } = require("node:zlib");
const { version } = require("../package.json");

process.chdir(`${__dirname}/..`);

const folder = `build/released-games/${version}`;
fs.rmSync(folder, { recursive: true, force: true });
fs.mkdirSync(folder);
for (const { id } of JSON.parse(fs.readFileSync("dist/games/catalogue.json", "utf8"))) {
  const code = fs.readFileSync(`dist/games/${id}.js`);
  fs.writeFileSync(`${folder}/${id}.js.gz`, gzipSync(code, { level: 9 }));
}
