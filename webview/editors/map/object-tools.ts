import { listLayers, type MapContent, type MapObject } from "../../../extension/editing/contents";
import type { Point, Rect, Size, TiledObject } from "../../../extension/engine";
import { TILE_BITS } from "../../../extension/engine/tiled/data";
import { flatten, gridOf } from "../../../extension/engine/tiled/layers";
import { tilesOf } from "../../../extension/engine/tiled/tilesets";
import type { Drag } from "../shell/drag";
import { between, contains, type Turn } from "../shell/grid-edits";
import type { Store } from "../shell/store";
import type { Level } from "./level";
import { addObject, changeObject, turnCell, type ObjectPlace } from "./map-edits";
import { boxOfObject, canResize, MARK, shownObjects } from "./overlays";

const NEW_OBJECT = {
  name: "",
  type: "",
  x: 0,
  y: 0,
  width: 0,
  height: 0,
  rotation: 0,
  visible: true,
};

/** Selects, moves, resizes and makes objects. They snap to the cells unless Ctrl is held. */
export class ObjectTools {
  selected: ObjectPlace | undefined;

  constructor(private readonly store: Store<MapContent>) {}

  /** The selected object as the file has it. An undo may have taken it away. */
  get object(): MapObject | undefined {
    const { selected, store } = this;
    return selected && listLayers(store.content)[selected.layer]?.layer.objects?.[selected.index];
  }

  /** The same as the game has it. */
  shownIn({ map, places }: Level): TiledObject | undefined {
    return map.objects[
      places.findIndex(
        ({ layer, index }) => layer === this.selected?.layer && index === this.selected.index,
      )
    ];
  }

  /** A cell's size in the units of objects. */
  private get unit(): Size {
    const { orientation, tilewidth, tileheight } = this.store.content;
    return { width: orientation === "isometric" ? tileheight : tilewidth, height: tileheight };
  }

  change(label: string, change: (object: MapObject) => MapObject | undefined): void {
    this.store.edit(label, (map) => changeObject(map, this.selected!, change));
  }

  delete(): void {
    this.change("Delete Object", () => undefined);
    this.selected = undefined;
  }

  duplicate(): void {
    const { object, selected, unit } = this;
    this.add(selected!.layer, { ...object!, x: object!.x + unit.width });
    this.store.commit("Duplicate Object");
  }

  nudge(across: number, down: number): void {
    this.change("Move Object", (object) => ({
      ...object,
      x: object.x + across,
      y: object.y + down,
    }));
  }

  flip(how: Turn): void {
    this.change("Flip Object", (object) =>
      object.gid ? { ...object, gid: turnCell(object.gid, how) } : object,
    );
  }

  /** Of the objects under a point it is the smallest, so that a large area does not hide those in it. */
  find(level: Level, at: Point, zoom: number): TiledObject | undefined {
    const slack = (MARK * devicePixelRatio) / zoom;
    const grown = (object: TiledObject): Rect => {
      const { x, y, width, height } = boxOfObject(object);
      const [across, down] = [Math.max(width, 2 * slack), Math.max(height, 2 * slack)];
      return {
        x: x - (across - width) / 2,
        y: y - (down - height) / 2,
        width: across,
        height: down,
      };
    };
    const layers = listLayers(level.content);
    const hits = shownObjects(level).filter(
      (object) => !layers[object.layerId - 1].layer.locked && contains(grown(object), at),
    );
    return hits
      .reverse()
      .sort((a, b) => grown(a).width * grown(a).height - grown(b).width * grown(b).height)[0];
  }

  isOnHandle(level: Level, at: Point, zoom: number): boolean {
    const shown = this.shownIn(level);
    if (!shown || !canResize(shown) || shown.width + shown.height === 0) return false;
    return (
      Math.hypot(shown.x + shown.width - at.x, shown.y + shown.height - at.y) * zoom <=
      MARK * devicePixelRatio
    );
  }

  isOnSelected(level: Level, at: Point, zoom: number): boolean {
    const shown = this.shownIn(level);
    return !!shown && (this.isOnHandle(level, at, zoom) || this.find(level, at, zoom) === shown);
  }

  select(level: Level, at: Point, zoom: number): Drag<Point> | undefined {
    const { store, unit } = this;
    const resizes = this.isOnHandle(level, at, zoom);
    if (!resizes)
      this.selected = level.places[level.map.objects.indexOf(this.find(level, at, zoom)!)];
    const { selected } = this;
    if (!selected) return undefined;
    const from = toObjectUnits(level, selected.layer, at);
    const { width, height } = this.shownIn(level)!;
    return {
      move: (pointer, { ctrlKey, metaKey }) => {
        const to = toObjectUnits(level, selected.layer, pointer);
        const step = ctrlKey || metaKey ? { width: 1, height: 1 } : unit;
        const [across, down] = [
          Math.round((to.x - from.x) / step.width) * step.width,
          Math.round((to.y - from.y) / step.height) * step.height,
        ];
        const moved = (object: MapObject): MapObject =>
          resizes
            ? {
                ...object,
                width: Math.max(width + across, step.width),
                height: Math.max(height + down, step.height),
              }
            : { ...object, x: object.x + across, y: object.y + down };
        store.preview((map) => (across || down ? changeObject(map, selected, moved) : map));
      },
      end: () => store.commit(resizes ? "Resize Object" : "Move Object"),
      cancel: () => store.cancel(),
    };
  }

  /** With a tile, the object shows that. Otherwise it is the rectangle that is dragged out. */
  create(level: Level, layer: number, at: Point, gid?: number): Drag<Point> {
    const { store, unit } = this;
    const { pictures, looks } = tilesOf(level.data);
    const tile = (gid ?? 0) & TILE_BITS;
    return {
      move: (pointer, { ctrlKey, metaKey }) => {
        const step = ctrlKey || metaKey ? { width: 1, height: 1 } : unit;
        const [from, to] = [gid ? pointer : at, pointer].map((point) => {
          const { x, y } = toObjectUnits(level, layer, point);
          return { x: Math.floor(x / step.width), y: Math.floor(y / step.height) };
        });
        const cells = between(from, to);
        const box = {
          x: cells.x * step.width,
          y: cells.y * step.height,
          width: cells.width * step.width,
          height: cells.height * step.height,
        };
        if (!gid) return this.add(layer, { ...NEW_OBJECT, ...box });
        const { width, height } = pictures[tile - 1] ?? unit;
        const { x: anchorX, y: anchorY } = looks[tile - 1]?.anchor ?? { x: 0, y: 1 };
        const corner =
          level.data.orientation === "isometric"
            ? { x: box.x + box.width, y: box.y + box.height }
            : { x: box.x + anchorX * width, y: box.y + box.height - (1 - anchorY) * height };
        this.add(layer, { ...NEW_OBJECT, gid, ...corner, width, height });
      },
      end: () => store.commit("New Object"),
      cancel: () => store.cancel(),
    };
  }

  private add(layer: number, object: MapObject): void {
    this.selected = { layer, index: listLayers(this.store.base)[layer].layer.objects!.length };
    this.store.preview((map) => addObject(map, layer, object));
  }
}

/** Tiled measures the objects of an isometric or oblique map along its slanted columns and rows. */
function toObjectUnits({ data }: Level, layer: number, at: Point): Point {
  const { tileWidth, tileHeight, layout } = gridOf(
    data,
    flatten(data).find((each) => each.data.id === layer + 1),
  );
  const [x, y] = [at.x - layout.x, at.y - layout.y];
  if (layout.orientation === "isometric")
    return { x: y + (x * tileHeight) / tileWidth, y: y - (x * tileHeight) / tileWidth };
  const [skewX, skewY] = [layout.skewX / tileHeight, layout.skewY / tileWidth];
  return { x: (x - skewX * y) / (1 - skewX * skewY), y: (y - skewY * x) / (1 - skewX * skewY) };
}
