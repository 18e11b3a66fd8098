const fs = require("node:fs/promises");

/** Writes the licences of the libraries that the bundles hold. */
async function writeNotices(buildResults) {
  const inputs = buildResults.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = inputs.flatMap(
    (input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? [],
  );
  /** Many packages of one family share a text. */
  const namesByText = new Map();
  for (const folder of [
    ...new Set([...folders, "node_modules/esbuild", "node_modules/galmuri"]),
  ].sort()) {
    const { name, version, license } = JSON.parse(
      await fs.readFile(`${folder}/package.json`, "utf8"),
    );
    const file = (await fs.readdir(folder)).find((entry) => /^(licen[cs]e|ofl\.)/i.test(entry));
    const text = file ? await fs.readFile(`${folder}/${file}`, "utf8") : "";
    namesByText.set(text, [...(namesByText.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const notices = Array.from(
    namesByText,
    ([text, names]) => `${names.join("\n")}\n\n${text.trim()}\n`,
  );
  await fs.writeFile("dist/third-party-notices.txt", notices.join(`\n${"-".repeat(80)}\n\n`));
}

module.exports = { writeNotices };
