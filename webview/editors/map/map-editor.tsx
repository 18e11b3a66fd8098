import type { VNode } from "preact";
import {
  MAX_EDITED_MAP_SIDE,
  type MapContent,
  type Scenery,
} from "../../../extension/editing/contents";
import type { ToEditor } from "../../../extension/editing/messages";
import { apply } from "../../../extension/editing/patch";
import type { Point, Rect } from "../../../extension/engine";
import { MAX_GRID_SIDE } from "../../../extension/engine/graphics/grid";
import { TILE_BITS } from "../../../extension/engine/tiled/data";
import { nudgeActions, toggle, toolActions, type Action } from "../shell/actions";
import { cellAt, contains, wholeOf, type Turn } from "../shell/grid-edits";
import { ResizeDialog, SizeInput } from "../shell/resize-dialog";
import type { Editor, Parts } from "../shell/shell";
import type { Store } from "../shell/store";
import { Viewport } from "../shell/viewport";
import { paintCaptions } from "./captions";
import { LayerPanel } from "./layer-panel";
import { readLevel, type Level } from "./level";
import { changeTiles, resizeMap, tilesOf, turnStamp } from "./map-edits";
import { MapPicture } from "./map-picture";
import { ObjectPanel } from "./object-panel";
import { paintCameras, paintCells, paintObjects } from "./overlays";
import { MapSettings, TileSettings } from "./settings-panel";
import { NO_TILES, oneTile, stampAt, strokeTiles } from "./tile-tools";
import { TilesetPanel } from "./tileset-panel";
import { MapTools, OBJECT_TOOLS, TILE_TOOLS } from "./tools";

const NO_SCENERY: Scenery = { tilesets: [], pictures: [], images: {}, templates: {} };

export class MapEditor implements Editor {
  showsGrid = true;
  followsGame = false;
  showsSettings = false;
  private isResizing = false;
  private scenery: Scenery | undefined;
  private problem: string | undefined;
  private cameras: Rect[] = [];
  /** The level with the stamp under the pointer, and what that was made from. */
  private ghost: { level: Level; from: unknown[] } | undefined;
  private readonly viewport: Viewport;
  private readonly picture: MapPicture;
  private readonly tools: MapTools;

  constructor(private readonly store: Store<MapContent>) {
    this.viewport = new Viewport(store.redraw);
    this.picture = new MapPicture(store.redraw);
    this.tools = new MapTools(store);
  }

  receive(message: ToEditor): void {
    if (message.type === "cameras") this.cameras = message.cameras;
    if (message.type !== "scenery") return;
    const known = this.scenery?.tilesets.length ?? 0;
    [this.scenery, this.problem] = [apply(this.scenery, message.patch), message.problem];
    const { tilesets = [] } = this.scenery ?? {};
    if (tilesets.length > known) this.tools.stamp = oneTile(tilesets.at(known ? -1 : 0)!.firstgid);
  }

  render(): Parts {
    const { store, viewport, tools, cameras, scenery = NO_SCENERY } = this;
    const { content } = store;
    if (tools.level?.content !== content || tools.level.scenery !== scenery)
      tools.level = readLevel(content, scenery);
    const { level, objects } = tools;
    if (!tools.layer) tools.useTool(tools.tool);
    if (this.followsGame && cameras[0] && !viewport.isDragging) viewport.centre(cameras[0]);
    const { hover } = viewport;
    const tiles =
      tools.layer?.data && tools.tool in TILE_TOOLS ? tilesOf(content, tools.layer) : undefined;
    const cell =
      hover && tiles && contains(wholeOf(tiles), tools.cellAt(hover))
        ? tools.cellAt(hover)
        : undefined;
    const paint = (context: CanvasRenderingContext2D): void => {
      this.picture.paint(context, viewport, this.withGhost(level, cell));
      if (this.showsGrid && content.orientation === "orthogonal")
        viewport.gridLines(context, content.tilewidth, content.tileheight, "#80808040");
      paintCaptions(context, [
        ...paintObjects(context, viewport, level, objects.shownIn(level), !tiles),
        ...paintCameras(context, viewport, cameras),
      ]);
      const cells =
        tools.picked ??
        (cell &&
          stampAt(cell, tools.tool === "stamp" && !viewport.isDragging ? tools.stamp : NO_TILES));
      if (cells) paintCells(context, viewport, tools.grid, cells);
    };
    const stage = viewport.render(
      {
        bounds: level.map,
        paint,
        press: (at, event) => tools.press(at, viewport.zoom, event),
        cursor: this.cursor,
      },
      "The map",
    );
    return {
      toolbar: this.toolbar(),
      shortcuts: this.shortcuts(),
      warning: this.warning,
      main: [stage, this.isResizing && this.resizeDialog()],
      side: [
        objects.object ? (
          <ObjectPanel key="object" store={store} tools={objects} actions={this.objectActions()} />
        ) : (
          <TilesetPanel
            key="tiles"
            store={store}
            level={level}
            stamp={tools.stamp}
            onPick={(stamp) => tools.useStamp(stamp)}
          />
        ),
        this.showsSettings ? (
          <div key="settings">
            {!objects.object && <TileSettings store={store} level={level} stamp={tools.stamp} />}
            <MapSettings store={store} />
          </div>
        ) : (
          <LayerPanel
            key="layers"
            store={store}
            current={tools.layerIndex}
            onChoose={(index) => tools.useLayer(index)}
          />
        ),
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

  private get warning(): string | undefined {
    return this.problem
      ? `The map's pictures cannot be shown: ${this.problem}`
      : this.tools.obstacle;
  }

  private get cursor(): string | undefined {
    const { viewport } = this;
    const { objects, level } = this.tools;
    if (
      !viewport.hover ||
      (this.tools.tool !== "pointer" &&
        !objects.isOnSelected(level!, viewport.hover, viewport.zoom))
    )
      return this.tools.obstacle && "not-allowed";
    if (objects.isOnHandle(level!, viewport.hover, viewport.zoom)) return "nwse-resize";
    return objects.find(level!, viewport.hover, viewport.zoom) ? "move" : "default";
  }

  /** Shows under the pointer what a click would leave there. */
  private withGhost(level: Level, cell: Point | undefined): Level {
    const { viewport, store } = this;
    const { tool, stamp, layerIndex } = this.tools;
    if (!cell || tool !== "stamp" || viewport.isDragging || store.isLocked || this.tools.obstacle)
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

  private toolbar(): Parts["toolbar"] {
    const { tools } = this;
    const turn = (label: string, key: string, how: Turn): Action => ({
      label,
      key,
      icon: how,
      hint: "It turns the stamp, or the selected object.",
      // Tiled turns the cells of such a map in sixths.
      isDisabled:
        how === "rotate" &&
        (!!tools.objects.object || this.store.content.orientation === "hexagonal"),
      run: () =>
        tools.objects.object
          ? tools.objects.flip(how)
          : (tools.stamp = turnStamp(tools.stamp, how)),
    });
    return [
      toolActions(TILE_TOOLS, tools.tool, (tool) => tools.useTool(tool)),
      toolActions(OBJECT_TOOLS, tools.tool, (tool) => tools.useTool(tool)),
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
        toggle(this as MapEditor, "showsSettings", {
          label: "Tile and Map Settings",
          icon: "settings",
          key: "P",
          hint: "The chosen tile's animation and properties, and the map's, in place of the layers.",
        }),
      ],
      [
        toggle(this as MapEditor, "showsGrid", {
          label: "Grid",
          icon: "grid",
          key: "Shift+G",
          isDisabled: this.store.content.orientation !== "orthogonal",
        }),
        toggle(this as MapEditor, "followsGame", {
          label: "Follow the Game",
          icon: "camera",
          key: "C",
          hint: "Keeps what the running game shows in the middle.",
          isDisabled: this.cameras.length === 0 && !this.followsGame,
        }),
        ...this.viewport.actions,
      ],
    ];
  }

  private objectActions(): Action[] {
    const { store } = this;
    const { objects } = this.tools;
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
    const { objects } = this.tools;
    const isDisabled = !objects.object;
    return [
      ...this.objectActions(),
      {
        label: "Select Nothing",
        key: "Escape",
        isDisabled,
        run: () => (objects.selected = undefined),
      },
      ...nudgeActions(isDisabled, (x, y) => objects.nudge(x, y)),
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
}
