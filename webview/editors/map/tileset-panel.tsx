import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { MapContent } from "../../../extension/editing/contents";
import { allCells, toGrid, type Grid } from "../../../extension/editing/grid";
import type { Point, Rect, Sprite } from "../../../extension/engine";
import { clamp } from "../../../extension/engine/geometry";
import { blit } from "../../../extension/engine/graphics/blit";
import { Surface } from "../../../extension/engine/graphics/surface";
import { TILE_BITS, type TiledTilesetData } from "../../../extension/engine/tiled/data";
import {
  columnsIn,
  numberedColumns,
  recordedColumns,
} from "../../../extension/engine/tiled/sheet-grid";
import { cutTileset, roomOf } from "../../../extension/engine/tiled/tilesets";
import type { MapParts } from "../../../extension/protocol/script";
import type { Action } from "../shell/actions";
import { follow } from "../shell/drag";
import { Choice, Section } from "../shell/fields";
import { between, cellAt, crop } from "../shell/grid-edits";
import { checkers, toImage } from "../shell/pictures";
import type { Store } from "../shell/store";
import type { Level } from "./level";
import { tilesetIndexOf } from "./map-edits";
import { countNewTiles, renumber } from "./renumber";
import { firstTile, oneTile } from "./tile-tools";

/** How many tiles of a collection of pictures stand in a row. */
const COLLECTION_COLUMNS = 6;
/** In a large tileset a tile is no smaller than this, and the palette scrolls. */
const [MIN_TILE_PIXELS, MAX_TILE_PIXELS] = [14, 40];

interface TilesetProps {
  store: Store<MapContent>;
  level: Level;
  stamp: Grid;
  onPick(stamp: Grid): void;
}

export function TilesetPanel({ store, level, stamp, onPick }: TilesetProps): VNode {
  const { tilesets } = level.data;
  const tile = firstTile(stamp) & TILE_BITS;
  const index = Math.max(tilesetIndexOf(level.data, tile), 0);
  /** The tileset that is shown is that of the stamp. */
  const choose = (chosen: TiledTilesetData): void => {
    const first = chosen.firstgid + Math.max(cutTileset(chosen).findIndex(Boolean), 0);
    onPick(oneTile(first));
  };
  const tileset: (TiledTilesetData & MapParts) | undefined = tilesets[index];
  const add: Action = {
    label: "Add Tileset",
    hint: "From a PNG",
    isDisabled: store.isLocked,
    run: () => store.ask("addTileset"),
  };
  const edit: Action = {
    label: "Edit Tileset",
    icon: "pencil",
    hint: "Opens its picture in the sprite editor.",
    isDisabled: tileset?.pictureIndex === undefined,
    run: () => store.post({ type: "editPicture", index: tileset.pictureIndex! }),
  };
  return (
    <Section title="Tiles" actions={tileset ? [edit, { ...add, icon: "add" }] : []}>
      {tilesets.length > 1 && (
        <Choice
          label="Tileset"
          isBare
          value={String(index)}
          choices={Object.keys(tilesets)}
          names={{ ...tilesets.map(({ name }) => name ?? "") } as object as Record<string, string>}
          onChange={(to) => choose(tilesets[Number(to)])}
        />
      )}
      {tileset ? (
        <>
          <SizeNote store={store} level={level} tileset={tileset} onPick={onPick} />
          <Palette level={level} tileset={tileset} stamp={stamp} onPick={onPick} />
        </>
      ) : (
        <>
          <p>A tileset is a picture with tiles to paint with.</p>
          <button disabled={add.isDisabled} onClick={add.run}>
            Add Tileset
          </button>
        </>
      )}
    </Section>
  );
}

interface NoteProps extends Omit<TilesetProps, "stamp"> {
  tileset: TiledTilesetData;
}

/** Says so if the picture has lost columns, or has gained tiles that have no numbers. */
function SizeNote({ store, level, tileset, onPick }: NoteProps): VNode | null {
  const { tilesets } = level.data;
  const added = countNewTiles(tileset, tilesets);
  if (added === 0) {
    const isNarrower =
      tileset.sprite && columnsIn(tileset, tileset.sprite.width) < recordedColumns(tileset);
    return isNarrower ? (
      <p>The picture has become narrower. Tiles that it has lost are blank.</p>
    ) : null;
  }
  const news = `The picture has ${added === 1 ? "a new tile" : `${added} new tiles`}.`;
  const own = store.content.tilesets.find(({ firstgid }) => firstgid === tileset.firstgid);
  if (!own || own.source) {
    return (
      <p>
        {news} To use them, open all maps of this tileset in Tiled, let it adjust the tiles, and
        save the maps and the tileset.
      </p>
    );
  }
  const run = (): void => {
    try {
      store.edit("Add the New Tiles", (map) => renumber(map, tileset, tilesets));
      onPick(oneTile(tileset.firstgid));
    } catch (error) {
      store.warn((error as Error).message);
    }
  };
  return (
    <>
      <p>
        {news} Adding them keeps the map as it looks, but may change the tile numbers that your code
        uses.
      </p>
      <button disabled={store.isLocked} onClick={run}>
        Add the New Tiles
      </button>
    </>
  );
}

/** A tileset's tiles side by side: their global IDs, and their picture. */
function layOut(
  tileset: TiledTilesetData,
  all: TiledTilesetData[],
): { ids: Grid; image: ImageData } {
  const { sprite: sheet, firstgid } = tileset;
  const [perRow, recorded] = [numberedColumns(tileset), recordedColumns(tileset)];
  // A new tile is not offered until the tileset's record has it, or its number could change later.
  const tiles = (
    Object.entries(cutTileset(tileset, roomOf(all, all.indexOf(tileset)))) as [string, Sprite][]
  ).filter(([id]) => !sheet || Number(id) % perRow < recorded);
  const width = Math.max(
    sheet
      ? Math.min(columnsIn(tileset, sheet.width), recordedColumns(tileset))
      : COLLECTION_COLUMNS,
    1,
  );
  const height = Math.max(Math.ceil(tiles.length / width), 1);
  const [across, down] = (["width", "height"] as const).map((side) =>
    tiles.reduce((most, [, tile]) => Math.max(most, tile[side]), 1),
  );
  const surface = new Surface(
    new Uint32Array(width * across * height * down).fill(checkers()[0]),
    width * across,
  );
  Object.assign(surface, { left: 0, top: 0, right: width * across, bottom: height * down });
  const cells = new Uint32Array(width * height);
  tiles.forEach(([id, tile], at) => {
    cells[at] = firstgid + Number(id);
    blit(
      surface,
      tile,
      (at % width) * across,
      (Math.floor(at / width) + 1) * down - tile.height,
      0,
    );
  });
  return {
    ids: toGrid(width, height, cells),
    image: toImage(surface.pixels, new ImageData(width * across, height * down)),
  };
}

/** The box around those of a palette's tiles that a stamp has. */
function findStamp(ids: Grid, stamp: Grid): Rect | undefined {
  const used = new Set(allCells(stamp).map((cell) => cell & TILE_BITS));
  const cells = allCells(ids);
  const places = [...cells.keys()].filter((at) => cells[at] && used.has(cells[at]));
  if (places.length === 0) return undefined;
  const [first, last] = [places[0], places.at(-1)!].map((at) => ({
    x: at % ids.width,
    y: Math.floor(at / ids.width),
  }));
  const box = between(first, last);
  return box.width * box.height <= stamp.width * stamp.height ? box : undefined;
}

interface PaletteProps extends Pick<TilesetProps, "level" | "stamp" | "onPick"> {
  tileset: TiledTilesetData;
}

function Palette({ level, tileset, stamp, onPick }: PaletteProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { ids, image } = useMemo(
    () => layOut(tileset, level.data.tilesets),
    [level.scenery, tileset.firstgid, tileset.imagewidth, checkers()[0]],
  );
  useLayoutEffect(() => canvas.current!.getContext("2d")!.putImageData(image, 0, 0), [image]);
  const chosen = useMemo(() => findStamp(ids, stamp), [ids, stamp]);
  const locate = ({ offsetX, offsetY }: PointerEvent): Point => {
    const { clientWidth, clientHeight } = canvas.current!;
    const cell = (share: number, count: number): number =>
      clamp(Math.floor(share * count), 0, count - 1);
    return {
      x: cell(offsetX / clientWidth, ids.width),
      y: cell(offsetY / clientHeight, ids.height),
    };
  };
  const onPress = (event: PointerEvent): void => {
    const from = locate(event);
    follow(event, { move: (to) => onPick(crop(ids, between(from, to))) }, locate, () => {});
  };
  const percent = (cells: number, count: number): string => `${(100 * cells) / count}%`;
  return (
    <div class="palette">
      <div style={{ minWidth: ids.width * MIN_TILE_PIXELS, maxWidth: ids.width * MAX_TILE_PIXELS }}>
        <canvas
          ref={canvas}
          role="img"
          aria-label="The tileset"
          onPointerMove={(event) => {
            event.currentTarget.title = `Tile ${cellAt(ids, locate(event))}\nClick it, or drag over several for a stamp.`;
          }}
          width={image.width}
          height={image.height}
          onPointerDown={onPress}
        />
        {chosen && (
          <div
            class="chosen"
            style={{
              left: percent(chosen.x, ids.width),
              top: percent(chosen.y, ids.height),
              width: percent(chosen.width, ids.width),
              height: percent(chosen.height, ids.height),
            }}
          />
        )}
      </div>
    </div>
  );
}
