// What the raster has worked out about a sheet's pixels, which lasts until they change. Drawing gives the same
// picture with notes as without, and no snapshot holds any.

export interface SheetNotes {
  /** For each row, as it is and mirrored, for a screen and for a sprite: its runs, or how often it was drawn. */
  rows: (Run[] | number | undefined)[] | undefined;
}

/** Columns of a sheet's row that are all solid, and then have `colors`, or all clear. */
export interface Run {
  start: number;
  end: number;
  colors: Uint32Array | undefined;
}

/** The sheets whose every change is reported to `forgetNotes`. One that a snapshot has made is not among them. */
const sheets = new WeakMap<object, SheetNotes | undefined>();
/** The sheet that was forgotten last, which spares each further `setPixel` the search. */
let forgotten: object | undefined;

export function allowNotes(data: Int32Array): void {
  sheets.set(data, undefined);
}

/** For a sheet that a game can now write to unseen. */
export function forbidNotes(data: Int32Array): void {
  sheets.delete(data);
}

export function forgetNotes(data: object): void {
  if (forgotten !== data && sheets.get((forgotten = data))) sheets.set(data, undefined);
}

/** Undefined for a sheet that cannot have notes. */
export function notesOn(data: Int32Array): SheetNotes | undefined {
  let notes = sheets.get(data);
  if (!notes && sheets.has(data)) {
    sheets.set(data, (notes = { rows: undefined }));
    forgotten = undefined;
  }
  return notes;
}
