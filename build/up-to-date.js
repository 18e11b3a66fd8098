const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");

const ROOT = path.dirname(__dirname);

function filesAt(name) {
  const file = path.join(ROOT, name);
  if (!fs.statSync(file).isDirectory()) return [name];
  return fs
    .readdirSync(file)
    .sort()
    .flatMap((inner) => filesAt(`${name}/${inner}`));
}

/** A hash of the names and contents of these files and folders, which are given from the root. */
function stampOf(names) {
  const hash = createHash("sha256");
  for (const name of names.flatMap(filesAt)) {
    hash.update(`${name}\0`).update(fs.readFileSync(path.join(ROOT, name)));
  }
  return hash.digest("hex");
}

/**
 * Calls `make` unless the file `stampFile` says that it has already run to its end for this stamp.
 * The stamp is written last, so work that was cut short is done again.
 */
async function unlessUpToDate(stampFile, stamp, make) {
  const file = path.resolve(ROOT, stampFile);
  if (fs.existsSync(file) && fs.readFileSync(file, "utf8") === stamp) return;
  fs.rmSync(file, { force: true });
  await make();
  fs.writeFileSync(file, stamp);
}

module.exports = { stampOf, unlessUpToDate };
