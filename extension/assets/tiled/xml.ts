// Turns Tiled's XML files into what it would have written as JSON.
import { XMLParser } from "fast-xml-parser";
import type { TiledTilesetData } from "../../engine/tiled/data";
import { columnsIn } from "../../engine/tiled/sheet-grid";
import { parseValue } from "./old-formats";

interface Element {
  tag: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
}

type Json = Record<string, unknown>;

const NUMBERS = new Set(
  (
    "id gid firstgid tileid x y width height tilewidth tileheight tilecount columns margin spacing duration " +
    "rotation opacity offsetx offsety parallaxx parallaxy parallaxoriginx parallaxoriginy hexsidelength " +
    "skewx skewy nextlayerid nextobjectid compressionlevel probability pixelsize"
  ).split(" "),
);
const BOOLEANS = new Set("infinite visible locked repeatx repeaty wrap bold italic".split(" "));
const LAYER_TYPES: Json = {
  layer: "tilelayer",
  objectgroup: "objectgroup",
  imagelayer: "imagelayer",
  group: "group",
};

/** The parser would take a layer's millions of characters one by one, so it is told to leave `raw` elements whole. */
function parse(xml: string, raw: string): Element[] {
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    parseTagValue: false,
    trimValues: false,
    htmlEntities: true,
    stopNodes: [`*.${raw}`],
  });
  const toElements = (nodes: Json[]): Element[] =>
    nodes.flatMap(({ ":@": attributes = {}, ...rest }) => {
      const [[tag, inner]] = Object.entries(rest) as [string, Json[]][];
      if (tag === "#text") return [];
      const text = inner.map((node) => node["#text"] ?? "").join("");
      return {
        tag,
        attributes: attributes as Element["attributes"],
        children: toElements(inner),
        text,
      };
    });
  return toElements(parser.parse(xml, true));
}

/** Reads a map, a tileset or a template. Its `type` says which it is. */
export function fromXml(xml: string): Json {
  const root = parse(xml.trimStart(), "data").find(({ tag }) => !tag.startsWith("?"))!;
  const type = root.tag;
  if (type === "tileset") return { ...toTileset(root), type };
  const tilesets = all(root, "tileset").map(toTileset);
  if (type === "template")
    return { type, tileset: tilesets[0], object: all(root, "object").map(toObject)[0] };
  return { ...fieldsOf(root), type, tilesets, layers: layersIn(root) };
}

function all(parent: Element | undefined, tag: string): Element[] {
  return parent?.children.filter((child) => child.tag === tag) ?? [];
}

function first(parent: Element, tag: string): Element | undefined {
  return all(parent, tag)[0];
}

/** An element's attributes, its custom properties and its picture. */
function fieldsOf(element: Element): Json {
  const fields: Json = {};
  for (const [name, value] of Object.entries(element.attributes)) {
    fields[name] = NUMBERS.has(name)
      ? Number(value)
      : BOOLEANS.has(name)
        ? value === "1" || value === "true"
        : value;
  }
  if (first(element, "properties")) fields.properties = propertiesIn(element);
  const image = first(element, "image");
  if (!image) return fields;
  const embedded = first(image, "data")?.text.trim();
  const { source = embedded && `data:image/png;base64,${embedded}`, trans } = image.attributes;
  return { ...fields, image: source, transparentcolor: trans };
}

function propertiesIn(owner: Element): { name?: string; value: unknown }[] {
  return all(first(owner, "properties"), "property").map(toProperty);
}

function toProperty(element: Element): { name?: string; type: string; value: unknown } {
  // A value of several lines stands inside the element.
  const { type = "string", value: text = element.text, ...rest } = element.attributes;
  let value = parseValue(type, text);
  if (type === "list") value = all(element, "item").map(toProperty);
  if (type === "class")
    value = Object.fromEntries(propertiesIn(element).map((member) => [member.name, member.value]));
  return { ...rest, type, value };
}

function toTileset(element: Element): Json {
  const [tileoffset, grid] = ["tileoffset", "grid"].map(
    (tag) => all(element, tag).map(fieldsOf)[0],
  );
  const tiles = all(element, "tile").map((tile) => ({
    ...fieldsOf(tile),
    animation: first(tile, "animation")?.children.map(fieldsOf),
    objectgroup: all(tile, "objectgroup").map(toLayer)[0],
  }));
  const fields = fieldsOf(element);
  // Tiled goes by the picture's recorded width, and old files have nothing else.
  const width = Number(first(element, "image")?.attributes.width);
  const columns = columnsIn(fields as object as TiledTilesetData, width);
  return { ...fields, ...(columns > 0 && { columns }), tileoffset, grid, tiles };
}

function layersIn(parent: Element): Json[] {
  return parent.children.filter(({ tag }) => Object.hasOwn(LAYER_TYPES, tag)).map(toLayer);
}

function toLayer(element: Element): Json {
  const layer = { name: "", ...fieldsOf(element), type: LAYER_TYPES[element.tag] };
  if (element.tag === "group") return { ...layer, layers: layersIn(element) };
  if (element.tag === "objectgroup")
    return { ...layer, objects: all(element, "object").map(toObject) };
  const data = first(element, "data");
  if (!data) return layer;
  const { encoding, compression } = data.attributes;
  const cellsIn = (text: string): unknown => {
    if (encoding === "csv") return parseCsv(text);
    return encoding ? text.trim() : parseTiles(text);
  };
  const text = withoutMarkup(data.text);
  if (!text.includes("<chunk")) return { ...layer, encoding, compression, data: cellsIn(text) };
  const chunks = all(parse(`<chunks>${text}</chunks>`, "chunk")[0], "chunk");
  return {
    ...layer,
    encoding,
    compression,
    chunks: chunks.map((chunk) => ({ ...fieldsOf(chunk), data: cellsIn(chunk.text) })),
  };
}

/** A raw element's text still has its comments and the marks around CDATA, and may write a line end as an entity. */
function withoutMarkup(text: string): string {
  return text.replace(/<!--.*?(-->|$)|<!\[CDATA\[|\]\]>|&#(x0?[9ad]|9|10|13);/gis, "");
}

/** Reads the form in which each cell is a `<tile>`. Anything else becomes NaN, and is refused with its layer's name. */
function parseTiles(text: string): number[] {
  const cells = /<tile(?:\s+gid\s*=\s*["'](\d+)["'])?\s*(?:\/>|>\s*<\/tile>)|\S/g;
  return Array.from(text.matchAll(cells), ([cell, id = 0]) => (cell.length > 1 ? Number(id) : NaN));
}

/** What is no list of numbers is left as text, and refused with its layer's name. */
function parseCsv(text: string): unknown {
  try {
    return JSON.parse(`[${text}]`);
  } catch {
    return text;
  }
}

function toObject(element: Element): Json {
  const object = fieldsOf(element);
  for (const child of element.children) {
    const { tag, attributes, text } = child;
    if (tag === "ellipse" || tag === "capsule" || tag === "point") object[tag] = true;
    if (tag === "text") object.text = { ...fieldsOf(child), text };
    if (tag !== "polygon" && tag !== "polyline") continue;
    const pairs = attributes.points?.match(/\S+/g)?.map((pair) => pair.split(",").map(Number));
    object[tag] = pairs?.map(([x, y]) => ({ x, y })) ?? [];
  }
  return object;
}
