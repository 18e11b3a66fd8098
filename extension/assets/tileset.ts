import { XMLParser } from "fast-xml-parser";
import type { TiledPropertyData, TiledTileData, TiledTilesetData } from "../engine/tiled-data";
import { decodeText } from "./text";

type Tileset = Omit<TiledTilesetData, "firstgid">;

interface XmlProperty {
  name: string;
  type?: string;
  value?: string;
  /** A value of several lines stands inside the element. */
  "#text"?: string;
}

interface XmlTile extends Omit<TiledTileData, "image" | "properties"> {
  image?: { source: string };
  properties?: { property?: XmlProperty[] };
}

const NUMBERS = /^(tilewidth|tileheight|margin|spacing|id|x|y|width|height)$/;
const NUMBER_AND_BOOLEAN_TYPES = ["int", "float", "object", "bool"];

const xml = new XMLParser({
  ignoreAttributes: false,
  attributeNamePrefix: "",
  parseTagValue: false,
  isArray: (name) => name === "tile" || name === "property",
});

/** Reads a tileset file, JSON or XML, into the form that a tileset has inside a JSON map. */
export function readTileset(bytes: Uint8Array): Tileset {
  const text = decodeText(bytes);
  const tileset: Tileset = text.trimStart().startsWith("<") ? fromXml(text) : JSON.parse(text);
  if (!(tileset?.tilewidth > 0 && tileset.tileheight > 0)) throw new Error("It has no tile size.");
  return tileset;
}

function fromXml(text: string): Tileset {
  const { image, tile, ...attributes } = xml.parse(text, true).tileset ?? {};
  return {
    ...withNumbers(attributes),
    image: image?.source,
    transparentcolor: image?.trans,
    tiles: tile?.map(({ image, properties, ...attributes }: XmlTile) => ({
      ...withNumbers(attributes),
      image: image?.source,
      properties: properties?.property?.map(toProperty),
    })),
  };
}

function withNumbers<Attributes extends object>(attributes: Attributes): Attributes {
  const entries = Object.entries(attributes);
  const converted = entries.map(([name, value]) => [
    name,
    NUMBERS.test(name) ? Number(value) : value,
  ]);
  return Object.fromEntries(converted);
}

function toProperty({ name, type = "string", ...rest }: XmlProperty): TiledPropertyData {
  const text = rest.value ?? rest["#text"] ?? "";
  return { name, value: NUMBER_AND_BOOLEAN_TYPES.includes(type) ? JSON.parse(text) : text };
}
