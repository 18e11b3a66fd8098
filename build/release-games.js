// Keeps the built-in games in dist as released builds. Run it, after a build, when one has changed.
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const { gzipSync } = require("node:zlib");

process.chdir(`${__dirname}/..`);

for (const { id } of JSON.parse(fs.readFileSync("dist/games/catalogue.json", "utf8"))) {
  const code = fs.readFileSync(`dist/games/${id}.js`);
  const hash = createHash("sha256").update(code).digest("hex");
  const file = `build/released-games/${id}-${hash.slice(0, 16)}.js.gz`;
  if (fs.existsSync(file)) continue;
  fs.writeFileSync(file, gzipSync(code, { level: 9 }));
  console.log(file);
}
