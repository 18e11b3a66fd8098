// Up to version 1.1, Tiled wrote properties and tiles as objects, by their names and ids. Later versions write lists.
// These functions run before a file is checked, so they leave alone whatever they do not recognise.

type Json = Record<string, unknown>;

/** The fields that lead to the parts of a file that can have properties. */
const PARTS = ["layers", "objects", "object", "objectgroup", "tilesets", "tiles"];

export const isRecord = (value: unknown): value is Json =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const recordOf = (value: unknown): Json => (isRecord(value) ? value : {});

/** Brings a map, a tileset or a template to today's form, in place. */
export function upgrade(content: unknown): void {
  const parts = [content];
  for (const part of parts) {
    if (!isRecord(part)) continue;
    if (isRecord(part.tiles) || isRecord(part.tileproperties)) listTiles(part);
    if (isRecord(part.properties)) listProperties(part, part.properties);
    if (part.type === "imagelayer" && "image" in part) moveImage(part);
    for (const field of PARTS) for (const inner of [part[field] ?? []].flat()) parts.push(inner);
  }
}

function listTiles(tileset: Json): void {
  const { tiles, tileproperties, tilepropertytypes } = tileset;
  const byId = new Map<string, unknown>(
    Array.isArray(tiles)
      ? tiles.map((tile) => [String(tile?.id), tile])
      : Object.entries(recordOf(tiles)),
  );
  for (const [id, properties] of Object.entries(recordOf(tileproperties))) {
    const propertytypes = recordOf(tilepropertytypes)[id];
    byId.set(id, { properties, propertytypes, ...recordOf(byId.get(id)) });
  }
  tileset.tiles = Array.from(byId, ([id, tile]) => ({ ...recordOf(tile), id: Number(id) }));
  delete tileset.tileproperties;
  delete tileset.tilepropertytypes;
}

function listProperties(owner: Json, values: Json): void {
  const types = new Map(Object.entries(recordOf(owner.propertytypes)));
  owner.properties = Object.entries(values).map(([name, value]) => {
    const type = types.get(name) ?? "string";
    return { name, type, value: typeof value === "string" ? parseValue(type, value) : value };
  });
  delete owner.propertytypes;
}

/** A property's value, from the text that XML and the oldest JSON have for it. */
export function parseValue(type: unknown, text: string): unknown {
  if (type === "int" || type === "float" || type === "object") return Number(text);
  return type === "bool" ? text === "true" || text === "1" : text;
}

/** Before layers had offsets, an image layer's place in pixels was its `x` and `y`. */
function moveImage(layer: Json): void {
  if ((layer.x || layer.y) && !("offsetx" in layer || "offsety" in layer))
    Object.assign(layer, { offsetx: layer.x ?? 0, offsety: layer.y ?? 0, x: 0, y: 0 });
}
