import type { VNode } from "preact";
import { toHex, type MapContent } from "../../../extension/editing/contents";
import type { Grid } from "../../../extension/editing/grid";
import { withFields } from "../../../extension/editing/patch";
import { TILE_BITS, type TiledTileData } from "../../../extension/engine/tiled/data";
import { tilesOf } from "../../../extension/engine/tiled/tilesets";
import { NumberField, Section, TextField } from "../shell/fields";
import type { Store } from "../shell/store";
import { parseHex, parseRanges } from "../shell/typed";
import type { Level } from "./level";
import { changeTile, classKeyOf, tilesetIndexOf } from "./map-edits";
import { firstTile } from "./tile-tools";
import { Properties } from "./properties";

const USUAL_FRAME_MS = 200;

interface TileProps {
  store: Store<MapContent>;
  level: Level;
  /** Its first tile is the one that is shown. */
  stamp: Grid;
}

/** What the tileset says about one tile: its class, its animation and its properties. */
export function TileSettings({ store, level, stamp }: TileProps): VNode {
  const map = store.content;
  const number = firstTile(stamp) & TILE_BITS;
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
  const { pictures } = tilesOf(level.data);
  const isOwn = (other: number): boolean =>
    !!pictures[other - 1] && map.tilesets[tilesetIndexOf(map, other)] === tileset;
  const setFrames = (text: string): void => {
    const numbers = parseRanges(text);
    if (!numbers.every(isOwn) || (numbers.length === 0 && text.trim()))
      return store.warn(
        `Frames are the numbers of tiles in this tileset, which begins at ${firstgid}.`,
      );
    // In Tiled, each frame may have a time of its own.
    const frames = numbers.map((each) => ({
      tileid: each - firstgid,
      duration: animation.find(({ tileid }) => firstgid + tileid === each)?.duration ?? frameMs,
    }));
    set({ animation: frames.length > 0 ? frames : undefined });
  };
  return (
    <Section title={`Tile ${number}`} isDisabled={store.isLocked}>
      <TextField
        label="Class"
        hint="A game reads it as the tile's type."
        value={tile[classKey] ?? ""}
        onChange={(to) => set({ [classKey]: to || undefined })}
      />
      <TextField
        label="Frames"
        hint="The numbers of the tiles that it shows in turn. A tile's tooltip has its number."
        placeholder={isOwn(number + 1) ? `${number}-${number + 1}` : undefined}
        value={animation.map(({ tileid }) => firstgid + tileid).join(", ")}
        onChange={setFrames}
      />
      {animation.length > 0 && (
        <NumberField
          label="Time"
          hint={`Milliseconds that each frame shows. They have ${animation.map(({ duration }) => duration).join(", ")}.`}
          min={1}
          max={60_000}
          value={frameMs}
          onChange={(duration) =>
            set({ animation: animation.map((each) => ({ ...each, duration })) })
          }
        />
      )}
      <Properties
        store={store}
        properties={tile.properties}
        onChange={(properties) => set({ properties })}
      />
    </Section>
  );
}

export function MapSettings({ store }: { store: Store<MapContent> }): VNode {
  const { backgroundcolor = "", properties } = store.content;
  const set = (fields: Partial<MapContent>): void =>
    store.edit("Change Map", (map) => withFields(map, fields));
  const setBackground = (text: string): void => {
    const color = parseHex(text);
    if (color === undefined && text.trim()) return store.warn("A colour is written like #12142b.");
    set({ backgroundcolor: color === undefined ? undefined : `#${toHex(color)}` });
  };
  return (
    <Section title="Map" isDisabled={store.isLocked}>
      <div class="row">
        <TextField
          label="Colour"
          hint="The colour behind all layers, such as #12142b"
          placeholder="none"
          value={backgroundcolor}
          onChange={setBackground}
        />
        <input
          type="color"
          aria-label="Pick the colour"
          title="Pick the colour"
          value={`#${backgroundcolor.slice(-6) || "000000"}`}
          onChange={({ currentTarget }) => setBackground(currentTarget.value)}
        />
      </div>
      <Properties
        store={store}
        properties={properties}
        onChange={(to) => set({ properties: to })}
      />
    </Section>
  );
}
