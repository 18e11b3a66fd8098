// What the raster has worked out about a sheet's pixels, which lasts until they change. Drawing gives the same
// picture with notes as without, and no snapshot holds any.

export interface SheetNotes {
  /** How many pixels of wide rows have been drawn while there were no `rows`. */
  drawn: number;
  /** For each row, as it is and mirrored, for a screen and for a sprite: its runs, or how many of its pixels were drawn. */
  rows: (Run[] | number | undefined)[] | undefined;
}

/** Columns of a sheet's row that are all solid, and then have `colors`, or all clear. */
export interface Run {
  start: number;
  end: number;
  colors: Uint32Array | undefined;
}

/** The sheets whose every change is reported here. One that a snapshot has made anew is not among them. */
const sheets = new WeakMap<object, SheetNotes | undefined>();
/** The sheets that have had notes, by their memory. */
const sheetsByBuffer = new WeakMap<object, object>();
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

/** For code that overwrites memory, as a rewind does, and does not know whether a sheet lies there. */
export function forgetNotesIn(memory: ArrayBufferLike | ArrayBufferView): void {
  const data = sheetsByBuffer.get(ArrayBuffer.isView(memory) ? memory.buffer : memory);
  if (data) forgetNotes(data);
}

/** Undefined for a sheet that cannot have notes. */
export function notesOn(data: Int32Array): SheetNotes | undefined {
  let notes = sheets.get(data);
  if (!notes && sheets.has(data)) {
    sheets.set(data, (notes = { drawn: 0, rows: undefined }));
    sheetsByBuffer.set(data.buffer, data);
    forgotten = undefined;
  }
  return notes;
}
