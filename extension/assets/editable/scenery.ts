import type { Scenery } from "../../editing/contents";
import type { TiledMapData, WithPicture } from "../../engine/tiled/data";
import type { MapParts } from "../../protocol/script";
import { completeMap, type MapFiles } from "../tiled/map";
import { readPicture } from "./png-file";

/** All that a map says about other files. */
export interface References {
  tilesets: TiledMapData["tilesets"];
  images: string[];
  templates: string[];
}

/** Reads them as importing the map would. `paths` has the file of each picture, and "" for one that is inside the map. */
export function readScenery(
  { tilesets, images, templates }: References,
  path: string,
  files: MapFiles,
): { scenery: Scenery; paths: string[] } {
  const imageLayers = images.map((image) => ({ name: "", image }));
  const objects = { name: "", objects: templates.map((template) => ({ template, x: 0, y: 0 })) };
  const size = { width: 1, height: 1, tilewidth: 1, tileheight: 1 };
  const { map, pictures } = completeMap(
    { orientation: "orthogonal", ...size, tilesets, layers: [...imageLayers, objects] },
    path,
    files,
  );
  const sources = [...new Set(pictures.values())];
  const indexes = new Map(sources.map((source, index) => [source, index]));
  for (const [owner, source] of pictures) (owner as MapParts).pictureIndex = indexes.get(source);
  const scenery = {
    tilesets: map.tilesets,
    pictures: sources.map((source) =>
      readPicture(typeof source === "string" ? Buffer.from(files.read(source)) : source),
    ),
    images: Object.fromEntries(
      images.map((image, at) => [image, (imageLayers[at] as WithPicture & MapParts).pictureIndex!]),
    ),
    templates: Object.fromEntries(templates.map((template, at) => [template, objects.objects[at]])),
  };
  return { scenery, paths: sources.map((source) => (typeof source === "string" ? source : "")) };
}
