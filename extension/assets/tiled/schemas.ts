// Checks the fields of Tiled's files that are computed with, so that a slip is a build error and not a wrong picture.
import * as v from "valibot";
import { MAX_GRID_SIDE } from "../../engine/graphics/grid";
import { ORIENTATIONS } from "../../engine/graphics/layout";
import { MAX_TILE_ID } from "../../engine/tiled/tilesets";
import { MAX_GROUP_DEPTH } from "../../protocol/limits";
import { count, range, whole } from "../../protocol/schemas";
import { isRecord } from "./old-formats";

const number = range(-1e9, 1e9);
const index = whole(-1e7, 1e7);
const side = whole(1, MAX_GRID_SIDE);
const color = v.pipe(v.string(), v.regex(/^#?([\da-f]{2}){3,4}$/i));
const points = v.array(v.looseObject({ x: number, y: number }));
/** A layer's millions of cells are looked at when they are decoded. */
const cells = v.custom((data) => typeof data === "string" || Array.isArray(data));

/** An object with these fields, each of which it may lack. */
function some(entries: v.ObjectEntries, required: v.ObjectEntries = {}): v.GenericSchema {
  const properties = v.array(v.looseObject({ name: v.string() }));
  const common = { name: v.string(), image: v.string(), transparentcolor: color, properties };
  return v.looseObject({ ...v.partial(v.object({ ...common, ...entries })).entries, ...required });
}

const numbers = (names: string): v.ObjectEntries => v.entriesFromList(names.split(" "), number);

const object = some({
  ...numbers("x y width height rotation opacity"),
  gid: count(2 ** 32 - 1),
  template: v.string(),
  polygon: points,
  polyline: points,
});

const layerWith = (layers: v.GenericSchema): v.GenericSchema =>
  some(
    {
      ...numbers("opacity offsetx offsety parallaxx parallaxy"),
      tintcolor: color,
      data: cells,
      chunks: v.array(
        v.looseObject({ x: index, y: index, width: side, height: side, data: cells }),
      ),
      objects: v.array(object),
      layers,
    },
    { name: v.string() },
  );

const TOO_DEEP = `the map has more than the limit of ${MAX_GROUP_DEPTH} groups within one another.`;

/** A layer that is inside this many groups. */
function layerAt(depth: number): v.GenericSchema {
  if (depth === MAX_GROUP_DEPTH) return layerWith(v.never(TOO_DEEP));
  let inner: v.GenericSchema | undefined;
  return layerWith(v.array(v.lazy(() => (inner ??= layerAt(depth + 1)))));
}

const tile = some(
  {
    ...v.entriesFromList(["x", "y", "width", "height"], count(MAX_GRID_SIDE)),
    animation: v.array(v.looseObject({ tileid: count(MAX_TILE_ID), duration: count() })),
    objectgroup: some({ objects: v.array(object) }),
  },
  { id: count(MAX_TILE_ID) },
);

const tilesetUse = some(
  { source: v.string(), tiles: v.array(v.unknown()), tileproperties: v.never() },
  { firstgid: whole(1, MAX_TILE_ID) },
);

export const SCHEMAS = {
  map: some(
    {
      ...numbers("parallaxoriginx parallaxoriginy skewx skewy hexsidelength"),
      backgroundcolor: color,
      renderorder: v.string(),
    },
    {
      orientation: v.picklist(ORIENTATIONS),
      width: count(),
      height: count(),
      tilewidth: side,
      tileheight: side,
      layers: v.array(layerAt(0)),
      tilesets: v.array(tilesetUse),
    },
  ),
  tileset: some(
    {
      margin: count(),
      columns: index,
      imagewidth: index,
      spacing: count(),
      tileoffset: some({ x: index, y: index }),
      objectalignment: v.string(),
      tiles: v.array(tile),
    },
    { tilewidth: side, tileheight: side },
  ),
  template: some({ tileset: tilesetUse }, { object }),
};

/** Throws an error that names the first field that is wrong. */
export function check(kind: keyof typeof SCHEMAS, content: unknown): void {
  const { issues: [issue] = [] } = v.safeParse(SCHEMAS[kind], content, { abortEarly: true });
  if (!issue) return;
  const field = v.getDotPath(issue);
  if (!field) throw new Error(`this is not a Tiled ${kind}.`);
  if (issue.message === TOO_DEEP) throw new Error(TOO_DEEP);
  // An imported map has been upgraded before it is checked. The map editor cannot do that, as it keeps a file's form.
  if (/(properties|tiles)$/.test(field) && isRecord(issue.input))
    throw new Error(
      `the ${kind} is in the old JSON format of Tiled 1.1. A game can import it, but to edit it here, first save it with a later Tiled.`,
    );
  if (issue.input === undefined) throw new Error(`the ${kind} has no ${field}.`);
  const expected =
    issue.expected && issue.expected !== "unknown" ? `, and must be ${issue.expected}` : "";
  throw new Error(`the ${kind}'s ${field} is ${issue.received.slice(0, 40)}${expected}.`);
}
