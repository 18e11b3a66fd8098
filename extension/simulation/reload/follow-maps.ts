// Brings the author's edits of pictures and maps to the parts of them that a state holds. Each is merged three ways: what play has
// changed stays, and the rest becomes what the edited source gives.
import { readTiled, Sprite, TileMap, type TiledMap } from "../../engine";
import { textSourceOf, type Legend, type MapText } from "../../engine/graphics/text-source";
import { layerSourceOf, mapSourceOf, setLayerSource } from "../../engine/tiled/source";
import { BytesBaseline } from "../scope/bytes-baseline";
import { CONTENTS, type Changes } from "../scope/change";
import { describe } from "../scope/names";
import type { Snapshot } from "../state/snapshot";
import type { Unpacked } from "../state/unpack";
import type { Affected } from "./concern";
import type { Edit } from "./edit";
import { artFollower, isSameLegend, legendAfter } from "./map-texts";
import { mergeLevel } from "./merge-level";

const MAP_RESHAPED =
  "A map has another size, other layers or other tile numbers now. The running game keeps its own until you restart it.";
const LARGE_MAP_RESHAPED =
  "A large map has another size or other tile numbers now, so the cells that the game had set in it are gone.";
const TWINS_PARTED =
  "Two levels had the same text, and only one has changed. A running map may be either, so the edit shows when its level is next loaded.";
const FRAME_LOST =
  "A picture no longer has a frame that the game holds. It keeps the old one until you restart it.";

/** Whether the cells of one map mean the same in another. */
function fitsInto(layer: TileMap, other: unknown): other is TileMap {
  if (!(other instanceof TileMap)) return false;
  const [before, after] = [layer, other].map((each) => layerSourceOf(each)?.numbering ?? "");
  const sizes = ["columns", "rows", "firstColumn", "firstRow", "tileWidth", "tileHeight"] as const;
  return sizes.every((size) => layer[size] === other[size]) && after.startsWith(before);
}

export class MapFollower {
  private readonly levels = new Map<object, TiledMap>();
  private readonly legends = new Map<Legend, Legend>();
  private readonly arts = new Map<string, string | undefined>();
  private artAfter: ReturnType<typeof artFollower> | undefined;

  constructor(private readonly edit: Edit) {}

  /** Whether the edit has changed the text of a map among these objects. */
  hasEditedText(objects: object[]): boolean {
    return objects.some((map) => {
      const text = map instanceof TileMap && textSourceOf(map);
      return !!text && (this.artOf(text.latest) === undefined || !!this.editedText(map));
    });
  }

  /** For what has been unpacked under the new code. `affected` hears of the edits that it could not follow, which matter for as long as the game has that map or picture. */
  follow(snapshot: Snapshot, { objects, named }: Unpacked, affected?: Affected): void {
    const previous = new Map<unknown, object>(
      named.map(({ value }, at) => [value, snapshot.named![at].value]),
    );
    const owners = new Map<unknown, unknown>(
      named.map(({ value, parent }) => [value, parent?.value]),
    );
    for (const object of objects) {
      const sheet = object instanceof Sprite && owners.get(object.data);
      const problem =
        object instanceof TileMap
          ? this.followMap(object, previous)
          : sheet instanceof Sprite && followFrame(object as Sprite, sheet, previous);
      if (problem) affected?.addText(problem, object);
    }
    // Two objects may share one list, as after `{ ...level }`.
    const merged = new Set<object>();
    for (const level of objects) {
      const map = level && Object.getPrototypeOf(level) === Object.prototype && mapSourceOf(level);
      if (map && previous.has(map))
        mergeLevel(level as TiledMap, this.levelOf(previous.get(map)!), readTiled(map), merged);
    }
  }

  private followMap(map: TileMap, previous: Map<unknown, object>): string | undefined {
    const [source, text, edited] = [layerSourceOf(map), textSourceOf(map), this.editedText(map)];
    let old: TileMap, fresh: TileMap | undefined;
    if (text && this.artOf(text.latest) === undefined) return TWINS_PARTED;
    if (text && edited) {
      const read = ({ art, legend }: MapText): TileMap => TileMap.fromText(art, legend, map);
      text.latest = edited;
      try {
        [old, fresh] = [read(text.taken), read(edited)];
      } catch (error) {
        return `${(error as Error).message} The running game keeps its own map.`;
      }
      if (fitsInto(map, fresh)) text.taken = textSourceOf(fresh)!.taken;
    } else if (source && previous.has(source.map))
      [old, fresh] = [previous.get(source.map)!, source.map].map(
        (each) => this.levelOf(each).layers[source.name],
      );
    else return undefined;

    if (fitsInto(map, fresh)) {
      if (!fitsInto(map, old)) return undefined;
      const marker = findNewMarker(map, old, fresh);
      mergeCells(map, old, fresh);
      return marker;
    }
    if (!map.edits || !fresh) return MAP_RESHAPED;
    // Its cells were the old import's, and are too many for the state to keep.
    map.edits.clear();
    Object.assign(map, fresh, { edits: map.edits });
    mergeCells(map, old, fresh);
    return LARGE_MAP_RESHAPED;
  }

  /** The text that the source has for a map from `TileMap.fromText`, if the map has not yet taken it. */
  private editedText(map: object): MapText | undefined {
    const text = map instanceof TileMap && textSourceOf(map);
    if (!text) return undefined;
    const { taken, latest } = text;
    const art = this.artOf(latest) ?? latest.art;
    if (!this.legends.has(latest.legend))
      this.legends.set(latest.legend, legendAfter(latest.legend, this.edit));
    const legend = this.legends.get(latest.legend)!;
    const isSame = (other: MapText): boolean =>
      art === other.art && isSameLegend(legend, other.legend);
    return isSame(taken) && isSame(latest) ? undefined : { art, legend };
  }

  private artOf({ art }: MapText): string | undefined {
    if (!this.arts.has(art)) this.arts.set(art, (this.artAfter ??= artFollower(this.edit))(art));
    return this.arts.get(art);
  }

  private levelOf(map: object): TiledMap {
    return this.levels.get(map) ?? this.levels.set(map, readTiled(map)).get(map)!;
  }
}

function followFrame(
  frame: Sprite,
  { stride, data }: Sprite,
  previous: Map<unknown, object>,
): string | undefined {
  const [x, y] = [frame.offset % frame.stride, Math.floor(frame.offset / frame.stride)];
  const fits = x + frame.width <= stride && (y + frame.height) * stride <= data.length;
  Object.assign(frame, fits ? { stride, offset: y * stride + x } : { data: previous.get(data) });
  return fits ? undefined : FRAME_LOST;
}

/** A game may take all the tiles of one kind out of a level as it loads it, and make foes of them. An added one stays a tile. */
function findNewMarker(
  { tiles, edits }: TileMap,
  old: TileMap,
  fresh: TileMap,
): string | undefined {
  const added = new Set(
    edits ? [] : fresh.tiles.filter((tile, at) => tile !== 0 && tile !== old.tiles[at]),
  );
  const tile = [...added].find((each) => old.tiles.includes(each) && !tiles.includes(each));
  return tile === undefined
    ? undefined
    : `A map has a new tile ${tile}, and the game had replaced all the others. If they mark where things start, the new one takes effect when the level is next loaded.`;
}

/** The cells that play has changed stay, and the others become the edited map's. */
function mergeCells(map: TileMap, old: TileMap, fresh: TileMap): void {
  const { tiles, flips, edits } = map;
  if (edits) Object.assign(map, { tiles: fresh.tiles, flips: fresh.flips });
  for (let at = 0; !edits && at < tiles.length; at++) {
    if (tiles[at] !== old.tiles[at] || flips[at] !== old.flips[at]) continue;
    tiles[at] = fresh.tiles[at];
    flips[at] = fresh.flips[at];
  }
  const source = layerSourceOf(map);
  if (!source) return;
  if (map.tileset === source.tileset) map.tileset = fresh.tileset;
  Object.defineProperty(map, "layout", { value: fresh.layout, writable: true, configurable: true });
  Object.assign(map, { width: fresh.width, height: fresh.height });
  Object.assign(source, layerSourceOf(fresh));
}

/**
 * Finds the typed arrays of the module scope that play has changed and that the new code gives another shape, so that their
 * patches no longer fit. `keep` gives a map its running cells back, once the other changes have been made.
 */
export function findReshaped(changes: Changes, edit: Edit): { reason: string; keep?(): void }[] {
  const { from, to } = edit;
  return [...changes].flatMap(([target, change]) => {
    const [named, bytes] = [from.nameOf(target)!, from.first(target, CONTENTS)];
    const isBytes = bytes instanceof BytesBaseline;
    // A map that an earlier reload has given its own cells back has them as a changed field.
    const isCells = named.parent?.value instanceof TileMap && (isBytes || target instanceof Map);
    const before = isCells ? named.parent! : named;
    const after = (isBytes || isCells || "tiles" in change) && to.counterpart(before, edit);
    if (!after) return [];
    const [map, edited] = [before.value, after.value];
    if (!(map instanceof TileMap)) {
      if (
        !isBytes ||
        bytes.length === (to.first(edited, CONTENTS) as BytesBaseline | undefined)?.length
      )
        return [];
      return {
        reason: `${describe(before)} has another size now, so what the game had put in it is gone.`,
      };
    }
    if (fitsInto(map, edited)) return [];
    if (map.edits)
      return { reason: LARGE_MAP_RESHAPED, keep: () => (edited as TileMap).edits?.clear() };
    const running = { ...map, tiles: map.tiles.slice(), flips: map.flips.slice() };
    const [source, { layout }] = [layerSourceOf(map), map];
    const keep = (): void => {
      Object.assign(edited, running, source && { layout });
      if (source) setLayerSource(edited as TileMap, source);
    };
    return { reason: MAP_RESHAPED, keep };
  });
}
