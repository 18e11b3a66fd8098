// The files that the editors open and save.
import type * as v from "valibot";
import type { Contents, EditorKind, MapContent, Opened } from "../../editing/contents";
import { toGrid } from "../../editing/grid";
import { isSame } from "../../editing/patch";
import { readJson, writeJson } from "./json-text";
import { openMap, saveMap } from "./map-file";
import { openPng, savePng } from "./png-file";
import { checkShape, SongSchema, SoundSchema } from "./sound-schemas";

interface Format<Content> {
  open(bytes: Buffer): Opened<Content>;
  /** `original` is the file that the content came from, whose other parts it keeps. */
  save(content: Content, original: Buffer): Buffer;
  /** What an empty file opens as. */
  blank: Content;
}

function openChecked<Content>(schema: v.GenericSchema): Format<Content>["open"] {
  return (bytes) => {
    const content = readJson(bytes);
    checkShape(schema, content);
    return { content: content as Content };
  };
}

const [COLUMNS, ROWS, TILE] = [16, 16, 16];
const LAYER = { x: 0, y: 0, opacity: 1, visible: true };
const BLANK_MAP = {
  type: "map",
  version: "1.8",
  orientation: "orthogonal",
  renderorder: "right-down",
  infinite: false,
  width: COLUMNS,
  height: ROWS,
  tilewidth: TILE,
  tileheight: TILE,
  nextlayerid: 3,
  nextobjectid: 1,
  tilesets: [],
  layers: [
    {
      id: 1,
      name: "ground",
      type: "tilelayer",
      ...LAYER,
      width: COLUMNS,
      height: ROWS,
      data: new Uint32Array(COLUMNS * ROWS),
    },
    { id: 2, name: "things", type: "objectgroup", ...LAYER, draworder: "topdown", objects: [] },
  ],
} as MapContent;

const RESTS = Array(4).fill(". . . . . . . .").join(" | ");

const FORMATS: { [Kind in EditorKind]: Format<Contents[Kind]> } = {
  sprite: {
    open: openPng,
    save: savePng,
    blank: toGrid(16, 16, new Uint32Array(16 * 16)),
  },
  map: { open: openMap, save: saveMap, blank: BLANK_MAP },
  sound: {
    open: openChecked(SoundSchema),
    save: writeJson,
    blank: { tones: [{ wave: "square", pitch: 330, slideTo: 660, duration: 0.2, volume: 0.3 }] },
  },
  song: {
    open: openChecked(SongSchema),
    save: writeJson,
    blank: {
      tempo: 120,
      stepsPerBeat: 2,
      tracks: [
        { name: "Melody", wave: "square", volume: 0.2, notes: RESTS },
        { name: "Bass", wave: "triangle", volume: 0.5, notes: RESTS },
        { name: "Drums", wave: "noise", volume: 0.3, notes: RESTS },
      ],
    },
  },
};

/** Throws an error that says what is wrong with the file. */
export function openFile<Kind extends EditorKind>(
  kind: Kind,
  bytes: Uint8Array,
): Opened<Contents[Kind]> {
  return bytes.length > 0
    ? FORMATS[kind].open(Buffer.from(bytes))
    : { content: FORMATS[kind].blank };
}

/** A content that has not changed gives the very bytes that it came from. */
export function saveFile<Kind extends EditorKind>(
  kind: Kind,
  content: Contents[Kind],
  original: Uint8Array,
): Uint8Array {
  const isUnchanged = original.length > 0 && isSame(openFile(kind, original).content, content);
  return isUnchanged ? original : FORMATS[kind].save(content, Buffer.from(original));
}
