// Any edits that the editors' tools can make.
import fc from "fast-check";
import { listLayers } from "../../../extension/editing/contents";
import { allCells, toGrid } from "../../../extension/editing/grid";
import {
  addLayer,
  addObject,
  changeObject,
  changeTile,
  changeTiles,
  moveLayer,
  resizeMap,
  turnStamp,
} from "../../../webview/editors/map/map-edits";
import { strokeTiles } from "../../../webview/editors/map/tile-tools";
import { crop, turn } from "../../../webview/editors/shell/grid-edits";
import {
  notesOf,
  putNote,
  stepsIn,
  withLength,
  withNotes,
} from "../../../webview/editors/song/notes";
import { mutate, randomTones } from "../../../webview/editors/sound/variations";
import { stroke } from "../../../webview/editors/sprite/brush";
import { Frames } from "../../../webview/editors/sprite/frames";

const between = (min, max) => fc.integer({ min, max });
const points = fc.array(fc.record({ x: between(-2, 14), y: between(-2, 14) }), {
  minLength: 1,
  maxLength: 4,
});
const area = fc.record({
  x: between(-3, 3),
  y: between(-3, 3),
  width: between(1, 14),
  height: between(1, 14),
});
const turns = fc.constantFrom("flipX", "flipY", "rotate");
const edit = (parts, make) =>
  fc.tuple(...parts).map((values) => (content) => make(content, ...values));

export const spriteEdit = (pixel: fc.Arbitrary<number> = fc.nat(0xffffffff)) =>
  fc.oneof(
    {
      weight: 4,
      arbitrary: edit(
        [
          points,
          fc.record({
            tool: fc.constantFrom("pencil", "fill", "line", "rectangle", "ellipse", "replace"),

            pixel,
            size: between(1, 3),
            isFilled: fc.boolean(),
            mirrorsX: fc.boolean(),
            mirrorsY: fc.boolean(),
          }),
        ],
        (picture, through, brush) =>
          stroke(picture, through, {
            ...brush,
            frames: new Frames(picture, { width: 4, height: 4 }),
          }),
      ),
    },
    edit([area], crop),
    edit([turns], turn),
  );

const layersWith = (map, part) =>
  listLayers(map).flatMap(({ layer }, at) => (layer[part] ? at : []));
const onLayer =
  (part, change) =>
  (map, pick, ...rest) => {
    const found = layersWith(map, part);
    return found.length > 0 ? change(map, found[pick % found.length], ...rest) : map;
  };

export const mapEdit = fc.oneof(
  {
    weight: 5,
    arbitrary: edit(
      [
        fc.nat(),
        points,
        fc.constantFrom("stamp", "rectangle", "fill", "eraser"),
        fc.uint32Array({ min: 0, max: 4, minLength: 2, maxLength: 2 }),
        fc.array(turns, { maxLength: 3 }),
      ],
      onLayer("data", (map, layer, cells, tool, stamp, hows) =>
        changeTiles(map, layer, (tiles) =>
          strokeTiles(tiles, cells, tool, hows.reduce(turnStamp, toGrid(2, 1, stamp))),
        ),
      ),
    ),
  },
  edit([area], resizeMap),
  edit(
    [
      between(1, 5),
      fc.constantFrom(
        { type: "wall" },
        { type: undefined },
        { properties: [{ name: "solid", type: "bool", value: true }] },
      ),
    ],
    (map, tile, fields) => (map.tilesets.length > 0 ? changeTile(map, tile, fields) : map),
  ),
  edit([fc.nat(2), fc.boolean()], addLayer),
  edit([fc.nat(), fc.constantFrom(1, -1, undefined)], (map, pick, places) =>
    map.layers.length > 2 ? moveLayer(map, pick % listLayers(map).length, places) : map,
  ),
  edit(
    [fc.nat(), fc.string({ unit: "grapheme", maxLength: 4 }), between(0, 60)],
    onLayer("objects", (map, layer, name, x) =>
      addObject(map, layer, {
        name,
        x,
        y: 16,
        width: 8,
        height: 8,
        visible: true,
        properties: [{ name: "says", type: "string", value: name }],
      }),
    ),
  ),
  edit(
    [fc.nat(), fc.nat(2), fc.option(fc.string(), { nil: undefined })],
    onLayer("objects", (map, layer, index, type) =>
      changeObject(map, { layer, index }, (old) =>
        type === undefined ? undefined : { ...old, type },
      ),
    ),
  ),
);

const onTrack =
  (change) =>
  (song, pick, ...rest) => {
    const at = pick % song.tracks.length;
    return { ...song, tracks: song.tracks.with(at, change(song.tracks[at], ...rest)) };
  };

export const songEdit = fc.oneof(
  edit(
    [fc.nat(), fc.nat(), between(1, 9), between(0, 107)],
    onTrack((track, step, steps, pitch) =>
      withNotes(track, putNote(notesOf(track), { step: step % stepsIn(track), steps, pitch })),
    ),
  ),
  edit(
    [fc.nat(), between(1, 40), fc.boolean()],
    onTrack((track, length, repeats) => withLength(track, length, 8, repeats)),
  ),
  edit([between(10, 600)], (song, tempo) => ({ ...song, tempo })),
  edit([fc.nat()], (song, pick) => ({
    ...song,
    tracks:
      song.tracks.length < 4
        ? [...song.tracks, { notes: "C4" }]
        : song.tracks.toSpliced(pick % 4, 1),
  })),
);

export const soundEdit = edit(
  [fc.boolean(), fc.array(fc.nat(999), { minLength: 1 })],
  (sound, isNew, draws) => {
    let at = 0;
    const random = () => draws[at++ % draws.length] / 1000;
    return { ...sound, tones: isNew ? randomTones(random) : mutate(sound.tones, random) };
  },
);

export const applyAll = (content, edits) => edits.reduce((last, each) => each(last), content);

/** A grid with one other cell. */
export const withCell = (grid, at, cell) =>
  toGrid(grid.width, grid.height, allCells(grid).with(at, cell));
