import { listLayers, type MapContent, type MapLayer } from "../../../extension/editing/contents";
import type { Grid } from "../../../extension/editing/grid";
import type { Point, Rect } from "../../../extension/engine";
import { placeAt, type Grid as Cells } from "../../../extension/engine/graphics/layout";
import { flatten, gridOf, type FlatLayer } from "../../../extension/engine/tiled/layers";
import type { ToolTable } from "../shell/actions";
import type { Drag } from "../shell/drag";
import { between, crop, overlap, wholeOf } from "../shell/grid-edits";
import type { Store } from "../shell/store";
import type { Level } from "./level";
import { changeTiles, tilesOf } from "./map-edits";
import { ObjectTools } from "./object-tools";
import { firstTile, NO_TILES, strokeTiles, type TileTool } from "./tile-tools";

export const TILE_TOOLS: ToolTable<TileTool | "picker"> = {
  stamp: ["Stamp", "B", "Drag with the right button to pick a stamp from the map."],
  rectangle: ["Rectangle", "U"],
  fill: ["Fill", "G"],
  eraser: ["Eraser", "E", "With Shift, it erases a rectangle."],
  picker: ["Picker", "I", "Click a tile, or drag over several for a stamp."],
};
export const OBJECT_TOOLS: ToolTable<"pointer" | "object" | "tileObject"> = {
  pointer: [
    "Select Objects",
    "V",
    "Drag an object to move it, or its corner to resize it. With Ctrl, it does not snap.",
  ],
  object: ["New Object", "O", "Click a cell, or drag over several."],
  tileObject: ["New Tile Object", "T", "An object that shows the chosen tile."],
};
type Tool = keyof typeof TILE_TOOLS | keyof typeof OBJECT_TOOLS;

/** The tool that is in hand, the layer that it works on, and what a press on the map does with it. */
export class MapTools {
  tool: Tool = "stamp";
  layerIndex = -1;
  stamp = NO_TILES;
  /** The cells that the picker is being dragged over. */
  picked: Rect | undefined;
  /** The map as it is shown. */
  level: Level | undefined;
  readonly objects: ObjectTools;
  /** The layer that was current before a tool of the other kind was taken. */
  private otherLayer = -1;

  constructor(private readonly store: Store<MapContent>) {
    this.objects = new ObjectTools(store);
  }

  get layer(): MapLayer | undefined {
    return listLayers(this.store.content)[this.layerIndex]?.layer;
  }

  private get flatLayer(): FlatLayer | undefined {
    return flatten(this.level!.data).find(({ data }) => data.id === this.layerIndex + 1);
  }

  get grid(): Cells {
    return gridOf(this.level!.data, this.flatLayer);
  }

  /** Why the tool can do nothing, if so. */
  get obstacle(): string | undefined {
    const { layer, tool } = this;
    if (tool === "pointer") return undefined;
    if (tool in TILE_TOOLS ? !layer?.data : !layer?.objects)
      return `Choose or add ${tool in TILE_TOOLS ? "a tile" : "an object"} layer.`;
    return layer!.locked
      ? "This layer is locked in Tiled."
      : this.flatLayer!.visible
        ? undefined
        : "This layer is hidden.";
  }

  cellAt({ x, y }: Point): Point {
    const [column, row] = placeAt(this.grid, x, y);
    return { x: column - this.grid.layout.firstColumn, y: row - this.grid.layout.firstRow };
  }

  /** A tool brings a layer of its kind with it: the last one that was used, or else the first. */
  useTool(tool: Tool): void {
    const suits = (layer?: MapLayer): boolean =>
      !!(tool in TILE_TOOLS ? layer?.data : layer?.objects);
    const layers = listLayers(this.store.content).map(({ layer }) => layer);
    this.tool = tool;
    if (tool !== "pointer") this.objects.selected = undefined;
    if (suits(this.layer)) return;
    const found = suits(layers[this.otherLayer]) ? this.otherLayer : layers.findIndex(suits);
    if (found >= 0) [this.otherLayer, this.layerIndex] = [this.layerIndex, found];
  }

  useLayer(index: number): void {
    const before = this.layerIndex;
    this.layerIndex = index;
    this.objects.selected = undefined;
    if (this.tool in TILE_TOOLS ? this.layer?.objects : this.layer?.data) {
      [this.tool, this.otherLayer] = [this.layer?.data ? "stamp" : "pointer", before];
    }
    this.store.redraw();
  }

  useStamp(stamp: Grid): void {
    this.stamp = stamp;
    if (!["rectangle", "fill", "tileObject"].includes(this.tool)) this.useTool("stamp");
    this.store.redraw();
  }

  press(
    at: Point,
    zoom: number,
    { button, altKey, shiftKey }: PointerEvent,
  ): Drag<Point> | undefined {
    const { tool, objects, level, store } = this;

    if (this.obstacle) return undefined;
    if (tool === "pointer") {
      const drag = objects.select(level!, at, zoom);
      this.layerIndex = objects.selected?.layer ?? this.layerIndex;
      return drag;
    }
    if (tool === "object" || tool === "tileObject") {
      // The tool stays in hand for the next object, and can still move the one that it has just made.
      if (objects.isOnSelected(level!, at, zoom)) return objects.select(level!, at, zoom);
      return objects.create(
        level!,
        this.layerIndex,
        at,
        tool === "object" ? undefined : firstTile(this.stamp) || undefined,
      );
    }
    if (tool === "picker" || button === 2 || altKey) return this.pick(this.cellAt(at));
    const [used, stamp]: [TileTool, Grid] =
      tool === "eraser" && shiftKey ? ["rectangle", NO_TILES] : [tool, this.stamp];
    const cells: Point[] = [];
    return {
      move: (pointer) => {
        const [to, last] = [this.cellAt(pointer), cells.at(-1)];
        if (last && (used === "fill" || (to.x === last.x && to.y === last.y))) return;
        cells.push(to);
        store.preview((map) =>
          changeTiles(map, this.layerIndex, (tiles) => strokeTiles(tiles, cells, used, stamp)),
        );
      },
      end: () => store.commit(TILE_TOOLS[tool][0]),
      cancel: () => store.cancel(),
    };
  }

  private pick(from: Point): Drag<Point> {
    const tiles = tilesOf(this.store.content, this.layer!);
    return {
      move: (to) => (this.picked = overlap(between(from, this.cellAt(to)), wholeOf(tiles))),
      end: () => {
        if (this.picked!.width * this.picked!.height > 0) this.useStamp(crop(tiles, this.picked!));
        this.picked = undefined;
      },
    };
  }
}
