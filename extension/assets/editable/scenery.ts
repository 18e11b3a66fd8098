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

/** Reads them as importing the map would. `paths` has the file of each picture. */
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
  const paths = [...new Set(pictures.values())];
  for (const [owner, file] of pictures) (owner as MapParts).pictureIndex = paths.indexOf(file);
  const read = (file: string): Buffer =>
    file.startsWith("data:")
      ? Buffer.from(file.slice(file.indexOf(",") + 1), "base64")
      : Buffer.from(files.read(file));
  const scenery = {
    tilesets: map.tilesets,
    pictures: paths.map((file) => readPicture(read(file))),
    images: Object.fromEntries(
      images.map((image, at) => [image, (imageLayers[at] as WithPicture & MapParts).pictureIndex!]),
    ),
    templates: Object.fromEntries(templates.map((template, at) => [template, objects.objects[at]])),
  };
  return { scenery, paths };
}
