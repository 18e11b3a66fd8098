import type { VNode } from "preact";
import type { MapContent } from "../../../extension/editing/contents";
import { withFields } from "../../../extension/editing/patch";
import { TILE_BITS, type TiledTileData } from "../../../extension/engine/tiled/data";
import { tilesOf } from "../../../extension/engine/tiled/tilesets";
import { NumberField, Section, TextField } from "../shell/fields";
import type { Store } from "../shell/store";
import type { Level } from "./level";
import { changeTile, classKeyOf, tilesetIndexOf } from "./map-edits";
import { Properties } from "./properties";

const USUAL_FRAME_MS = 200;

interface TileProps {
  store: Store<MapContent>;
  level: Level;
  /** The stamp's cells. Its first tile is the one that is shown. */
  cells: Uint32Array;
}

/** What the tileset says about one tile: its class, its animation and its properties. */
export function TileSettings({ store, level, cells }: TileProps): VNode {
  const map = store.content;
  const number = (cells.find(Boolean) ?? 0) & TILE_BITS;
  const tileset = map.tilesets[tilesetIndexOf(map, number)];
  if (!tileset || tileset.source) {
    return (
      <Section title="Tile">
        <p>{tileset ? "Its tileset is a file of its own, for Tiled to edit." : "Choose a tile."}</p>
      </Section>
    );
  }
  const { firstgid, tiles = [] } = tileset;
  const tile: Partial<TiledTileData> = tiles.find(({ id }) => firstgid + id === number) ?? {};
  const { animation = [] } = tile;
  const frameMs = animation[0]?.duration ?? USUAL_FRAME_MS;
  const classKey = classKeyOf(tile);
  const set = (fields: Partial<TiledTileData>): void =>
    store.edit("Change Tile", (old) => changeTile(old, number, fields));
  const setFrames = (text: string): void => {
    const { pictures } = tilesOf(level.data);
    // Tiled takes the frames from the tile's own tileset.
    const frames = (text.match(/\d+/g) ?? [])
      .map(Number)
      .filter((each) => pictures[each - 1] && map.tilesets[tilesetIndexOf(map, each)] === tileset)
      .map((each, at) => ({
        tileid: each - firstgid,
        duration: animation[at]?.duration ?? frameMs,
      }));
    set({ animation: frames.length > 0 ? frames : undefined });
  };
  return (
    <Section title={`Tile ${number}`}>
      <TextField
        label="Class"
        hint="A game reads it as the tile's type."
        value={tile[classKey] ?? ""}
        onChange={(to) => set({ [classKey]: to || undefined })}
      />
      <TextField
        label="Frames"
        waits
        hint="The numbers of the tiles that it shows in turn. A tile's tooltip has its number."
        placeholder={`${number}, ${number + 1}`}
        value={animation.map(({ tileid }) => firstgid + tileid).join(", ")}
        onChange={setFrames}
      />
      {animation.length > 0 && (
        <NumberField
          label="Time"
          hint="Milliseconds that each frame shows"
          min={1}
          max={60_000}
          value={frameMs}
          onChange={(duration) =>
            set({ animation: animation.map((each) => ({ ...each, duration })) })
          }
        />
      )}
      <Properties properties={tile.properties} onChange={(properties) => set({ properties })} />
    </Section>
  );
}

export function MapSettings({ store }: { store: Store<MapContent> }): VNode {
  const { backgroundcolor = "", properties } = store.content;
  const set = (fields: Partial<MapContent>): void =>
    store.edit("Change Map", (map) => withFields(map, fields));
  const setBackground = (text: string): void => {
    const [, digits] = /^\s*(?:#|0x)?((?:[\da-f]{2}){3,4})\s*$/i.exec(text) ?? [];
    if (digits || !text.trim()) set({ backgroundcolor: digits && `#${digits.toLowerCase()}` });
  };
  return (
    <Section title="Map">
      <TextField
        label="Colour"
        waits
        hint="The colour behind all layers, such as #12142b"
        placeholder="none"
        value={backgroundcolor}
        onChange={setBackground}
      />
      <Properties properties={properties} onChange={(to) => set({ properties: to })} />
    </Section>
  );
}
