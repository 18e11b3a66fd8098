import type { VNode } from "preact";
import { listLayers, MAX_EDITED_MAP_SIDE } from "../../../extension/editing/contents";
import type { Grid, MapContent, MapLayer, Scenery } from "../../../extension/editing/contents";
import type { ToEditor } from "../../../extension/editing/messages";
import { apply } from "../../../extension/editing/patch";
import type { Point, Rect } from "../../../extension/engine";
import { MAX_GRID_SIDE } from "../../../extension/engine/graphics/grid";
import { placeAt, type Grid as Cells } from "../../../extension/engine/graphics/layout";
import { TILE_BITS } from "../../../extension/engine/tiled/data";
import { flatten, gridOf } from "../../../extension/engine/tiled/layers";
import type { Action } from "../shell/actions";
import type { Drag } from "../shell/drag";
import { between, cellAt, contains, crop, overlap, wholeOf, type Turn } from "../shell/grid-edits";
import { ResizeDialog, SizeInput } from "../shell/resize-dialog";
import type { Editor, Parts } from "../shell/shell";
import type { Store } from "../shell/store";
import { Viewport } from "../shell/viewport";
import { LayerPanel } from "./layer-panel";
import { readLevel, type Level } from "./level";
import { changeTiles, resizeMap, tilesOf, turnStamp } from "./map-edits";
import { MapPicture } from "./map-picture";
import { ObjectPanel } from "./object-panel";
import { ObjectTools } from "./object-tools";
import { paintCameras, paintCells, paintObjects } from "./overlays";
import { NO_TILES, stampAt, strokeTiles, type TileTool } from "./tile-tools";
import { TilesetPanel } from "./tileset-panel";

const TILE_TOOLS = {
  stamp: ["Stamp", "B", "Drag with the right button to pick a stamp from the map."],
  rectangle: ["Rectangle", "U", ""],
  fill: ["Fill", "G", ""],
  eraser: ["Eraser", "E", "With Shift, it erases a rectangle."],
  picker: ["Picker", "I", "Click a tile, or drag over several for a stamp."],
};
const OBJECT_TOOLS = {
  pointer: [
    "Select Objects",
    "V",
    "Drag an object to move it, or its corner to resize it. With Ctrl, it does not snap.",
  ],
  object: ["New Object", "O", "Click a cell, or drag over several."],
  tileObject: ["New Tile Object", "T", "An object that shows the chosen tile."],
};
type Tool = keyof typeof TILE_TOOLS | keyof typeof OBJECT_TOOLS;

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NO_SCENERY: Scenery = { tilesets: [], pictures: [], images: {}, templates: {} };

export class MapEditor implements Editor {
  private tool: Tool = "stamp";
  private layerIndex = -1;
  private stamp = NO_TILES;
  /** The cells that the picker is being dragged over. */
  private picked: Rect | undefined;
  private showsGrid = true;
  private followsGame = false;
  private isResizing = false;
  private scenery: Scenery | undefined;
  private problem: string | undefined;
  private cameras: Rect[] = [];
  private level: Level | undefined;
  /** The level with the stamp under the pointer, and what that was made from. */
  private ghost: { level: Level; from: unknown[] } | undefined;
  private readonly viewport: Viewport;
  private readonly picture: MapPicture;
  private readonly objects: ObjectTools;

  constructor(private readonly store: Store<MapContent>) {
    this.viewport = new Viewport(store.redraw);
    this.picture = new MapPicture(store.redraw);
    this.objects = new ObjectTools(store);
  }

  receive(message: ToEditor): void {
    if (message.type === "cameras") this.cameras = message.cameras;
    if (message.type !== "scenery") return;
    const known = this.scenery?.tilesets.length ?? 0;
    [this.scenery, this.problem] = [apply(this.scenery, message.patch), message.problem];
    const { tilesets = [] } = this.scenery ?? {};
    if (tilesets.length > known)
      this.stamp = { ...NO_TILES, cells: Uint32Array.of(tilesets.at(known ? -1 : 0)!.firstgid) };
  }

  render(): Parts {
    const { store, viewport, objects, cameras, scenery = NO_SCENERY } = this;
    const { content } = store;
    if (this.level?.content !== content || this.level.scenery !== scenery)
      this.level = readLevel(content, scenery);
    const { level } = this;
    if (!this.layer) this.useTool(this.tool);
    if (this.followsGame && cameras[0] && !viewport.isDragging) viewport.centre(cameras[0]);
    const { hover } = viewport;
    const tiles =
      this.layer?.data && this.tool in TILE_TOOLS ? tilesOf(content, this.layer) : undefined;
    const cell =
      hover && tiles && contains(wholeOf(tiles), this.cellAt(hover))
        ? this.cellAt(hover)
        : undefined;
    const paint = (context: CanvasRenderingContext2D): void => {
      this.picture.paint(context, viewport, this.withGhost(level, cell));
      if (this.showsGrid && content.orientation === "orthogonal")
        viewport.gridLines(context, content.tilewidth, content.tileheight, "#80808040");
      paintObjects(context, viewport, level, objects.shownIn(level), !tiles);
      paintCameras(context, viewport, cameras);
      const cells =
        this.picked ??
        (cell &&
          stampAt(cell, this.tool === "stamp" && !viewport.isDragging ? this.stamp : NO_TILES));
      if (cells) paintCells(context, viewport, this.grid, cells);
    };
    const stage = viewport.render(
      {
        bounds: level.map,
        paint,
        press: (at, event) => this.press(at, event),
        cursor: this.cursor,
      },
      "The map",
    );
    return {
      toolbar: this.toolbar(),
      shortcuts: this.shortcuts(),
      main: [
        stage,
        this.warning && (
          <div class="warning" role="status">
            {this.warning}
          </div>
        ),
        this.isResizing && this.resizeDialog(),
      ],
      side: [
        objects.object ? (
          <ObjectPanel key="object" map={content} tools={objects} actions={this.objectActions()} />
        ) : (
          <TilesetPanel
            key="tiles"
            store={store}
            level={level}
            stamp={this.stamp}
            onPick={(stamp) => this.useStamp(stamp)}
          />
        ),
        <LayerPanel
          key="layers"
          store={store}
          current={this.layerIndex}
          onChoose={(index) => this.useLayer(index)}
        />,
      ],
      status: [
        <span>{`${content.width}×${content.height} tiles of ${content.tilewidth}×${content.tileheight}`}</span>,
        cell && (
          <span>{`Column ${cell.x}, row ${cell.y}: tile ${cellAt(tiles!, cell) & TILE_BITS}`}</span>
        ),
        cameras[0] && <span>{`The game looks at ${cameras[0].x}, ${cameras[0].y}`}</span>,
      ],
    };
  }

  private get layer(): MapLayer | undefined {
    return listLayers(this.store.content)[this.layerIndex]?.layer;
  }

  private get flatLayer(): ReturnType<typeof flatten>[number] | undefined {
    return flatten(this.level!.data).find(({ data }) => data.id === this.layerIndex + 1);
  }

  private get grid(): Cells {
    return gridOf(this.level!.data, this.flatLayer);
  }

  /** Why the tool can do nothing, if so. */
  private get obstacle(): string | undefined {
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

  private get warning(): string | undefined {
    return this.problem ? `The map's pictures cannot be shown: ${this.problem}` : this.obstacle;
  }

  private get cursor(): string | undefined {
    const { objects, level, viewport } = this;
    if (this.tool !== "pointer" || !viewport.hover) return this.obstacle && "not-allowed";
    if (objects.isOnHandle(level!, viewport.hover, viewport.zoom)) return "nwse-resize";
    return objects.find(level!, viewport.hover, viewport.zoom) ? "move" : "default";
  }

  private cellAt({ x, y }: Point): Point {
    const [column, row] = placeAt(this.grid, x, y);
    return { x: column - this.grid.layout.firstColumn, y: row - this.grid.layout.firstRow };
  }

  /** Shows under the pointer what a click would leave there. */
  private withGhost(level: Level, cell: Point | undefined): Level {
    const { tool, stamp, layerIndex, viewport, store } = this;
    if (!cell || tool !== "stamp" || viewport.isDragging || store.isLocked || this.obstacle)
      return level;
    const from = [level, stamp, layerIndex, cell.x, cell.y];
    if (!this.ghost?.from.every((each, at) => each === from[at])) {
      const content = changeTiles(level.content, layerIndex, (tiles) =>
        strokeTiles(tiles, [cell], tool, stamp),
      );
      this.ghost = { level: readLevel(content, level.scenery), from };
    }
    return this.ghost!.level;
  }

  /** A tool brings a layer of its kind with it: the last one that was used, or else the first. */
  private useTool(tool: Tool): void {
    const suits = (layer?: MapLayer): boolean =>
      !!(tool in TILE_TOOLS ? layer?.data : layer?.objects);
    const layers = listLayers(this.store.content).map(({ layer }) => layer);
    this.tool = tool;
    if (tool !== "pointer") this.objects.selected = undefined;
    if (suits(this.layer)) return;
    const found = suits(layers[this.otherLayer]) ? this.otherLayer : layers.findIndex(suits);
    if (found >= 0) [this.otherLayer, this.layerIndex] = [this.layerIndex, found];
  }

  /** The layer that was current before a tool of the other kind was taken. */
  private otherLayer = -1;

  private useLayer(index: number): void {
    const before = this.layerIndex;
    this.layerIndex = index;
    this.objects.selected = undefined;
    if (this.tool in TILE_TOOLS ? this.layer?.objects : this.layer?.data) {
      [this.tool, this.otherLayer] = [this.layer?.data ? "stamp" : "pointer", before];
    }
    this.store.redraw();
  }

  private useStamp(stamp: Grid): void {
    this.stamp = stamp;
    if (!["rectangle", "fill", "tileObject"].includes(this.tool)) this.useTool("stamp");
    this.store.redraw();
  }

  private toolbar(): Parts["toolbar"] {
    const tools = (table: Record<string, string[]>): Action[] =>
      Object.entries(table).map(([name, [label, key, hint]]) => {
        const tool = name as Tool;
        return {
          label,
          key,
          hint,
          icon: tool,
          isOn: tool === this.tool,
          run: () => this.useTool(tool),
        };
      });
    const turn = (label: string, key: string, how: Turn): Action => ({
      ...{ label, key, icon: how, hint: "It turns the stamp, or the selected object." },
      // Tiled turns the cells of such a map in sixths.
      isDisabled:
        how === "rotate" &&
        (!!this.objects.object || this.store.content.orientation === "hexagonal"),
      run: () =>
        this.objects.object ? this.objects.flip(how) : (this.stamp = turnStamp(this.stamp, how)),
    });
    return [
      tools(TILE_TOOLS),
      tools(OBJECT_TOOLS),
      [
        turn("Flip Left and Right", "X", "flipX"),
        turn("Flip Top and Bottom", "Y", "flipY"),
        turn("Rotate", "R", "rotate"),
        {
          label: "Resize",
          icon: "resize",
          key: "Shift+R",
          isDisabled: this.store.isLocked,
          run: () => (this.isResizing = true),
        },
      ],
      [
        {
          label: "Grid",
          icon: "grid",
          key: "Shift+G",
          isOn: this.showsGrid,
          run: () => (this.showsGrid = !this.showsGrid),
        },
        {
          ...{
            label: "Follow the Game",
            icon: "camera",
            key: "C",
            hint: "Keeps what the running game shows in the middle.",
          },
          ...{ isOn: this.followsGame, isDisabled: this.cameras.length === 0 && !this.followsGame },
          run: () => (this.followsGame = !this.followsGame),
        },
        ...this.viewport.actions,
      ],
    ];
  }

  private objectActions(): Action[] {
    const { objects, store } = this;
    const isDisabled = !objects.object || store.isLocked;
    return [
      {
        label: "Duplicate Object",
        icon: "copy",
        key: "Ctrl+D",
        isDisabled,
        run: () => objects.duplicate(),
      },
      {
        label: "Delete Object",
        icon: "trash",
        key: "Delete",
        isDisabled,
        run: () => objects.delete(),
      },
    ];
  }

  private shortcuts(): Action[] {
    const { objects } = this;
    const isDisabled = !objects.object;
    return [
      ...this.objectActions(),
      {
        label: "Select Nothing",
        key: "Escape",
        isDisabled,
        run: () => (objects.selected = undefined),
      },
      ...Object.entries(NUDGES).map(([key, [x, y]]) => ({
        label: "Move",
        key,
        isDisabled,
        run: () => objects.nudge(x, y),
      })),
    ];
  }

  private resizeDialog(): VNode {
    const { store } = this;
    const { tilesets, tilewidth, tileheight } = store.content;
    const onClose = (area?: Rect, form?: FormData): void => {
      this.isResizing = false;
      store.redraw();
      const size = {
        tilewidth: Number(form?.get("Tile width") ?? tilewidth),
        tileheight: Number(form?.get("Tile height") ?? tileheight),
      };
      if (area) store.edit("Resize", (map) => ({ ...resizeMap(map, area), ...size }));
    };
    return (
      <ResizeDialog
        title="Resize the map"
        size={store.content}
        max={MAX_EDITED_MAP_SIDE}
        onClose={onClose}
      >
        {tilesets.length === 0 && [
          <SizeInput name="Tile width" value={tilewidth} max={MAX_GRID_SIDE} />,
          <SizeInput name="Tile height" value={tileheight} max={MAX_GRID_SIDE} />,
        ]}
      </ResizeDialog>
    );
  }

  private press(at: Point, { button, altKey, shiftKey }: PointerEvent): Drag<Point> | undefined {
    const { tool, objects, level, store } = this;
    // A field that is being typed in belongs to the object that was selected until now.
    (document.activeElement as HTMLElement | null)?.blur();
    if (this.obstacle) return undefined;
    if (tool === "pointer") {
      const drag = objects.select(level!, at, this.viewport.zoom);
      this.layerIndex = objects.selected?.layer ?? this.layerIndex;
      return drag;
    }
    if (tool === "object" || tool === "tileObject") {
      const drag = objects.create(
        level!,
        this.layerIndex,
        at,
        tool === "object" ? undefined : this.stamp.cells.find(Boolean),
      );
      return { ...drag, end: () => (drag.end!(), (this.tool = "pointer")) };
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
