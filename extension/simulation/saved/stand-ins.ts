// What a game gets in place of a saved part whose file is gone. A stand-in can be used like the part itself. It
// remembers the part's node, so saving it again loses nothing, and the part is back as soon as its file is.
import { Font, Sprite, type SoundFile } from "../../engine";
import { OWN_FACE } from "../../engine/graphics/text/graphemes";
import type { TiledMapData } from "../../engine/tiled/data";
import { flatten, isTileLayer } from "../../engine/tiled/layers";
import { defineField } from "../state/contents";
import type { FileRef } from "./file-refs";
import type { Node } from "./nodes";

/** Snapshots and replays keep a field under a registered symbol. */
const STANDS_FOR = Symbol.for("framepull.standsFor");
const STRIPES = [0xffff00ff, 0xff000000];
const STRIPE_WIDTH = 2;

/** The names by which a game may ask for the layers of a map. */
export type LayerNames = { tileLayers: string[]; otherLayers: string[] };
/** What an "Import" node holds for its stand-in. A font needs nothing, and format 2 has no sketch. */
export type Sketch = LayerNames | { duration: number } | { standIn: object } | Record<never, never>;

export function standFor<Value extends object>(node: Node, standIn: Value): Value {
  defineField(standIn, STANDS_FOR, JSON.stringify(node), false);
  return standIn;
}

/** The node that a value stands in for, if it is a stand-in. */
export function nodeBehind(value: object | undefined): Node | undefined {
  const json = value && (value as Record<symbol, string>)[STANDS_FOR];
  return json ? JSON.parse(json) : undefined;
}

export function sketchOf(imported: object): Sketch {
  if (imported instanceof Font) return {};
  if ("duration" in imported) return { duration: imported.duration };
  const layers = flatten(imported as TiledMapData);
  const others = layers.flatMap(({ data, key, groups }) =>
    isTileLayer(data) ? groups : [key, ...groups],
  );
  return {
    tileLayers: layers.filter(({ data }) => isTileLayer(data)).map(({ key }) => key),
    otherLayers: [...new Set(others)],
  };
}

/** Each row is the row above, moved by one pixel. So the stand-in for even the largest picture fits in a snapshot. */
export function stripedSprite(width: number, height: number): Sprite {
  const data = new Int32Array(width + height).map(
    (_, at) => STRIPES[Math.floor(at / STRIPE_WIDTH) % STRIPES.length],
  );
  return Object.assign(new Sprite(1, 1), { width, height, data, stride: 1 });
}

export function silentSound([file]: FileRef, duration: number): SoundFile {
  return { file, duration };
}

/** It has no letters of its own, so each comes from the engine's font. */
export function plainFont(): Font {
  const sheet = new Sprite(OWN_FACE.ascent, OWN_FACE.ascent);
  return Font.fromGrid(sheet, { width: sheet.width, characters: "", proportional: true });
}

export function emptyMap({ tileLayers, otherLayers }: LayerNames): TiledMapData {
  const size = { width: 1, height: 1 };
  const tile = { tilewidth: 1, tileheight: 1 };
  return {
    orientation: "orthogonal",
    ...size,
    ...tile,
    tilesets: [{ firstgid: 1, ...tile, sprite: new Sprite(1, 1) }],
    layers: [
      ...tileLayers.map((name) => ({ name, ...size, data: [0] })),
      ...otherLayers.map((name) => ({ name, objects: [] })),
    ],
  };
}
