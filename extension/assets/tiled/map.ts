// Reads a map from Tiled, with the tilesets and templates that it refers to.
import { allLayers, TILE_BITS } from "../../engine/tiled/data";
import type {
  TiledLayerData,
  TiledMapData,
  TiledObjectData,
  TiledTilesetData,
  WithPicture,
} from "../../engine/tiled/data";
import { tilesIn } from "../../engine/tiled/tilesets";
import { MAX_ASSET_BYTES, MB } from "../../protocol/limits";
import { decodeText } from "../text";
import { takeCells } from "./cells";
import { upgrade } from "./old-formats";
import { check, type SCHEMAS } from "./schemas";
import { fromXml } from "./xml";

/** The files around a map. */
export interface MapFiles {
  /** The path of a file that the one at `from` refers to. It throws if that is missing, and calls it a `kind`. */
  locate(kind: string, from: string, reference: string): string;
  read(path: string): Uint8Array;
}

/** A map in Tiled's JSON form, with all that it referred to inside it. */
export interface WholeMap {
  map: TiledMapData;
  cells: Map<TiledLayerData, Uint8Array>;
  /** The path of each picture, or its bytes if it is inside the file. */
  pictures: Map<WithPicture, string | Buffer>;
}

interface Template {
  object: Partial<TiledObjectData>;
  tileset?: TiledTilesetData;
}

const isXml = (text: string): boolean => /^\s*</.test(text);

/** A file's content, if it is a map. With `mustBeMap`, it is undefined only for a slip in JSON, which the JSON loader reports with its line. */
export function parseMap(text: string, mustBeMap: boolean): TiledMapData | undefined {
  if (!mustBeMap && (isXml(text) || !text.includes('"tilesets"'))) return undefined;
  if (!text.trim()) throw new Error("the file is empty, and not a Tiled map.");
  let content;
  try {
    content = isXml(text) ? fromXml(text) : JSON.parse(text);
  } catch (error) {
    if (/^\s*[{[]/.test(text)) return undefined;
    throw new Error(`this is not a Tiled map (${explainXml(error)}).`);
  }
  if (content?.orientation && Array.isArray(content.layers) && Array.isArray(content.tilesets))
    return content;
  if (mustBeMap) throw new Error("this is not a Tiled map.");
  return undefined;
}

/** The XML parser ends its messages with a line and a column. */
function explainXml(error: unknown): string {
  return (error as Error).message
    .replace(/\.?:(\d+):\w+$/, ", in line $1")
    .replace(/\s+/g, " ")
    .slice(0, 200);
}

export function completeMap(map: TiledMapData, path: string, files: MapFiles): WholeMap {
  upgrade(map);
  check("map", map);
  const cells = takeCells(map);
  const pictures: WholeMap["pictures"] = new Map();

  // Each use copies a tileset or a template into the map, so a few small files could make a huge one.
  let copied = 0;
  const noteCopy = (length: number): void => {
    if ((copied += length) <= MAX_ASSET_BYTES) return;
    throw new Error(
      `with a copy of each tileset and template for each use, the map is larger than the limit of ${MAX_ASSET_BYTES / MB} MB.`,
    );
  };
  const open = <Content>(kind: keyof typeof SCHEMAS, file: string): Content => {
    try {
      const text = decodeText(files.read(file));
      noteCopy(text.length);
      const content = isXml(text) ? fromXml(text) : JSON.parse(text);
      upgrade(content);
      check(kind, content);
      return content;
    } catch (error) {
      throw new Error(
        `its ${kind} ${file.split(/[\\/]/).at(-1)} cannot be read: ${explainXml(error)}`,
      );
    }
  };
  const notePicture = (owner: WithPicture, from: string): void => {
    const { image } = owner;
    if (!image) return;
    const isEmbedded = image.startsWith("data:");
    if (!isEmbedded && !/\.png$/i.test(image))
      throw new Error(`its picture ${image} must be a PNG.`);
    pictures.set(
      owner,
      isEmbedded
        ? Buffer.from(image.slice(image.indexOf(",") + 1), "base64")
        : files.locate("picture", from, image),
    );
    // Tiled's references to files would tell of the author's folders in an exported page.
    delete owner.image;
  };
  const tilesetsByFile = new Map<string, TiledTilesetData>();
  const fillTileset = (tileset: TiledTilesetData, from: string): void => {
    const { source, firstgid } = tileset;
    const file = source ? files.locate("tileset", from, source) : from;
    if (source)
      tilesetsByFile.set(file, Object.assign(tileset, open("tileset", file), { firstgid }));
    else check("tileset", tileset);
    for (const tile of tileset.tiles ?? []) {
      // Tiled 1.0 let a tile's collision layer have properties, and later versions give them to the tile.
      const { properties = [] } = tile.objectgroup ?? {};
      if (properties.length > 0) tile.properties = [...properties, ...(tile.properties ?? [])];
    }
    for (const owner of [tileset, ...(tileset.tiles ?? [])]) notePicture(owner, file);
    for (const key of ["source", "editorsettings"]) Reflect.deleteProperty(tileset, key);
  };
  for (const tileset of map.tilesets) fillTileset(tileset, path);
  map.tilesets.sort((a, b) => a.firstgid - b.firstgid);

  /** A template numbers its tile by a tileset of its own, which the map may lack. */
  const renumber = (
    id: number,
    { source = "", firstgid }: TiledTilesetData,
    from: string,
  ): number => {
    const file = files.locate("tileset", from, source);
    if (!tilesetsByFile.has(file)) {
      const last = map.tilesets.at(-1);
      const added = {
        source,
        firstgid: last ? last.firstgid + tilesIn(last) : 1,
      } as TiledTilesetData;
      fillTileset(added, from);
      map.tilesets.push(added);
    }
    return id - firstgid + tilesetsByFile.get(file)!.firstgid;
  };
  const templates = new Map<string, { model: Template["object"]; length: number }>();
  const templateAt = (reference: string): Template["object"] => {
    if (!templates.has(reference)) {
      const file = files.locate("template", path, reference);
      const { object, tileset } = open<Template>("template", file);
      if (tileset && object.gid! & TILE_BITS) object.gid = renumber(object.gid!, tileset, file);
      templates.set(reference, { model: object, length: JSON.stringify(object).length });
    }
    const { model, length } = templates.get(reference)!;
    noteCopy(length);
    return model;
  };
  const complete = ({ template, ...own }: Partial<TiledObjectData>): TiledObjectData => {
    if (!template) return { x: 0, y: 0, ...own };
    const model = templateAt(template);
    const properties = [...(model.properties ?? []), ...(own.properties ?? [])];
    return { ...model, x: 0, y: 0, ...own, properties };
  };

  const layers = allLayers(map.layers);
  const hasIds = new Set(layers.map(({ id }) => id ?? 0).concat(0)).size > layers.length;
  layers.forEach((layer, index) => {
    if (!hasIds) layer.id = index + 1;
    try {
      notePicture(layer, path);
    } catch {
      // It may be only a sketch that the author traces, so this is an error only if a game draws the layer.
      layer.lostPicture = layer.image!.split(/[\\/]/).at(-1);
      delete layer.image;
    }
  });
  const shapes = map.tilesets.flatMap(({ tiles = [] }) =>
    tiles.map(({ objectgroup }) => objectgroup),
  );
  for (const group of [...layers, ...shapes])
    if (group?.objects) group.objects = group.objects.map(complete);
  Reflect.deleteProperty(map, "editorsettings");
  return { map, cells, pictures };
}
