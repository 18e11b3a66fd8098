// The hashes of an older replay depend on how the engine worked then, so its game gets those parts of the engine as they were.
import * as engine from "../../../engine";
import {
  allLayers,
  parseColor,
  type TiledMapData,
  type WithPicture,
} from "../../../engine/tiled/data";
import type { Origin } from "../../../protocol/record";
import type { Compiler, ModuleBody } from "../../../simulation/evaluate";
import type { GameAssets } from "../../../simulation/game-assets";
import { OTHER_MATH } from "../../../simulation/globals/game-globals";
import { NATIVE_MATH } from "../../../simulation/globals/portable-math";

type Loaders = GameAssets["loaders"];

const FORMAT_3_MAP = ["layers", "objects"];
const FORMAT_3_OBJECT = "name type layer x y width height tile points properties".split(" ");

/** For any other run, this changes nothing. */
export function asInOldReplay(compiler: Compiler, origin: Origin): Compiler {
  if (origin.isFormat1)
    OTHER_MATH.set(origin, {
      ...NATIVE_MATH,
      pow: (base: number, exponent: number) => base ** exponent,
    });
  if (!origin.isBeforeFormat4) return compiler;
  const game = (): ModuleBody => (module, exports, require) =>
    compiler.game()(module, exports, (name) => {
      if (name === "framepull") return { ...engine, readTiled };
      return name === "framepull/assets" ? withOldMaps(require(name) as Loaders) : require(name);
    });
  return { ...compiler, game };
}

/** Maps and their objects had fewer fields. Those that are not enumerable count in no hash, and a spread leaves them out. */
function readTiled(imported: object): engine.TiledMap {
  const hideAllBut = (object: object, shown: string[]): void => {
    for (const key of Object.keys(object))
      if (!shown.includes(key)) Object.defineProperty(object, key, { enumerable: false });
  };
  const map = engine.readTiled(imported);
  hideAllBut(map, FORMAT_3_MAP);
  for (const object of map.objects) hideAllBut(object, FORMAT_3_OBJECT);
  return map;
}

/** No object was rotated, and a transparent colour was taken out of the imported picture itself. */
function withOldMaps(loaders: Loaders): Loaders {
  const loadMap = (file: string, hash: string, pictures: engine.Sprite[]): TiledMapData => {
    const map = loaders.loadMap(file, hash, pictures);
    const layers = allLayers(map.layers);
    for (const object of layers.flatMap(({ objects }) => objects ?? [])) object.rotation = 0;
    for (const part of [
      ...map.tilesets,
      ...map.tilesets.flatMap(({ tiles }) => tiles ?? []),
      ...layers,
    ] as WithPicture[]) {
      const { sprite, transparentcolor } = part;
      if (!sprite || !transparentcolor) continue;
      const { color } = parseColor(transparentcolor);
      const isSource = ({ data }: engine.Sprite): boolean =>
        data.length === sprite.data.length &&
        data.every((pixel, at) => pixel === sprite.data[at] || (pixel & 0xffffff) === color);
      part.sprite = pictures.find(isSource)!;
      part.sprite.data.set(sprite.data);
      engine.Sprite.stamp(part.sprite.data, undefined);
    }
    return map;
  };
  return { ...loaders, loadMap };
}
