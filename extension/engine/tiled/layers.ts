import { tint } from "../graphics/color";
import { PLAIN_LAYOUT, type Grid } from "../graphics/layout";
import { allLayers, parseColor, type TiledLayerData, type TiledMapData } from "./data";

/** A layer, with the settings of its groups worked into its own. */
export interface FlatLayer {
  data: TiledLayerData;
  /** Its name, with a number after it if an earlier layer of its kind has the same. */
  key: string;
  /** The names of its groups. */
  groups: string[];
  x: number;
  y: number;
  parallaxX: number;
  parallaxY: number;
  visible: boolean;
  opacity: number;
  tint: number;
}

const TOP = {
  groups: [],
  x: 0,
  y: 0,
  parallaxX: 1,
  parallaxY: 1,
  visible: true,
  opacity: 1,
  tint: 0xffffff,
};

/** An imported layer's `data` is decoded when it is read, so this does not read it. */
export function isTileLayer(layer: TiledLayerData): boolean {
  return "data" in layer;
}

/** All layers but the groups, from the back to the front. */
export function flatten(map: TiledMapData): FlatLayer[] {
  const names = new Set(allLayers(map.layers).map(({ name }) => name));
  const taken = new Set<string>();
  /** For each kind and name that is taken, the number to try next. */
  const numbers = new Map<string, number>();
  const keyFor = (layer: TiledLayerData): string => {
    const kind = isTileLayer(layer) ? "tiles" : "other";
    let [key, n] = [layer.name, numbers.get(kind + layer.name) ?? 2];
    while (taken.has(kind + key) || (key !== layer.name && names.has(key)))
      key = `${layer.name} ${n++}`;
    numbers.set(kind + layer.name, n);
    taken.add(kind + key);
    return key;
  };
  const within = (layers: TiledLayerData[], outer: Omit<FlatLayer, "data" | "key">): FlatLayer[] =>
    layers.flatMap((data) => {
      const { color, alpha } = parseColor(data.tintcolor);
      const own = {
        groups: outer.groups,
        x: outer.x + (data.offsetx ?? 0),
        y: outer.y + (data.offsety ?? 0),
        parallaxX: outer.parallaxX * (data.parallaxx ?? 1),
        parallaxY: outer.parallaxY * (data.parallaxy ?? 1),
        visible: outer.visible && data.visible !== false,
        opacity: outer.opacity * (data.opacity ?? 1) * alpha,
        tint: tint(outer.tint, color),
      };
      return data.layers
        ? within(data.layers, { ...own, groups: [...own.groups, data.name] })
        : { ...own, data, key: keyFor(data) };
    });
  return within(map.layers, TOP);
}

const firstTileLayers = new WeakMap<TiledLayerData[], TiledLayerData | undefined>();

/** Every layer of an infinite map asks for this, so it is looked for once. */
function firstTileLayer({ layers }: TiledMapData): TiledLayerData | undefined {
  if (!firstTileLayers.has(layers))
    firstTileLayers.set(layers, allLayers(layers).find(isTileLayer));
  return firstTileLayers.get(layers);
}

/** The cells of a map, with a layer's offset. */
export function gridOf(map: TiledMapData, { x, y }: { x: number; y: number } = TOP): Grid {
  const { orientation, renderorder = "" } = map;
  const covered = map.infinite ? firstTileLayer(map) : undefined;
  const isHexagonal = orientation === "hexagonal";
  const isStaggered = isHexagonal || orientation === "staggered";
  const isOblique = orientation === "oblique";
  const hasOrder = isOblique || orientation === "orthogonal";
  return {
    columns: covered?.width ?? map.width,
    rows: covered?.height ?? map.height,
    tileWidth: map.tilewidth,
    tileHeight: map.tileheight,
    layout: {
      ...PLAIN_LAYOUT,
      orientation,
      // An isometric map's first cell is at its top, between its left and right corners.
      x: x + (orientation === "isometric" ? (map.height * map.tilewidth) >> 1 : 0),
      y,
      firstColumn: covered?.startx ?? 0,
      firstRow: covered?.starty ?? 0,
      shiftsColumns: isStaggered && map.staggeraxis === "x",
      shiftsEven: map.staggerindex === "even",
      side: (isHexagonal && map.hexsidelength) || 0,
      skewX: (isOblique && map.skewx) || 0,
      skewY: (isOblique && map.skewy) || 0,
      leftward: hasOrder && renderorder.startsWith("left"),
      upward: hasOrder && renderorder.endsWith("up"),
    },
  };
}
