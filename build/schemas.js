const fs = require("node:fs/promises");
const { toJsonSchema } = require("@valibot/to-json-schema");
const tsx = require("tsx/cjs/api");

/** Writes the JSON schemas of sounds and songs, from the same shapes that their editors check. */
async function buildSchemas() {
  const { SoundSchema, SongSchema } = tsx.require(
    "../extension/assets/editable/sound-schemas.ts",
    __filename,
  );
  await fs.mkdir("dist/schemas", { recursive: true });
  for (const [name, schema] of Object.entries({ sound: SoundSchema, song: SongSchema })) {
    await fs.writeFile(`dist/schemas/${name}.json`, JSON.stringify(toJsonSchema(schema), null, 2));
  }
}

module.exports = { buildSchemas };
