// Writes small TrueType and OpenType fonts for the tests.
const words = (...values) =>
  values.flat(Infinity).flatMap((value) => [(value >> 8) & 255, value & 255]);
const long = (value) => words(value >>> 16, value);
const ascii = (text) => [...Buffer.from(text)];
const zeros = (count) => Array(count).fill(0);

/** A table of words. An item that is `{ at: bytes }` becomes the offset of those bytes, which follow the table. */
function linked(...items) {
  const tail = [];
  const head = items.map((item) => {
    if (!item.at) return item;
    const offset = 2 * items.length + tail.length;
    tail.push(...item.at);
    return offset;
  });
  return [...words(head), ...tail];
}

/** One square for each `#`. The last row stands on the baseline. */
export const squares = (rows, side = 128) =>
  rows.flatMap((row, y) =>
    [...row].flatMap((pixel, x) => {
      const corners = [
        [0, 0],
        [0, 1],
        [1, 1],
        [1, 0],
      ];
      const place = ([across, up]) =>
        [x + across, rows.length - 1 - y + up].map((at) => Math.round(at * side));
      return pixel === "#" ? [corners.map(place)] : [];
    }),
  );

/** A point with a third item is off the curve. */
function glyf(contours) {
  if (contours.length === 0) return [];
  const points = contours.flat();
  const axes = [0, 1].map((axis) => points.map((point) => point[axis]));
  const box = [Math.min, Math.max].map((pick) => axes.map((values) => pick(...values)));
  let end = -1;
  const bytes = [
    ...words(
      contours.length,
      box,
      contours.map(({ length }) => (end += length)),
      0,
    ),
    ...points.map((point) => (point[2] ? 0 : 1)),
    ...words(axes.map((values) => values.map((value, at) => value - (values[at - 1] ?? 0)))),
  ];
  return [...bytes, ...zeros(bytes.length % 2)];
}

function cff(outlines) {
  const index = (items) => {
    let offset = 1;
    const offsets = [1, ...items.map(({ length }) => (offset += length))];
    return items.length > 0
      ? [...words(items.length), 4, ...offsets.flatMap(long), ...items.flat()]
      : [0, 0];
  };
  const number = (value) => [28, ...words(value)];
  const charString = (contours) => {
    let pen = [0, 0];
    const steps = contours.flatMap((contour) =>
      contour.flatMap((point, at) => {
        const step = [...number(point[0] - pen[0]), ...number(point[1] - pen[1]), at ? 5 : 21];
        pen = point;
        return step;
      }),
    );
    return [...steps, 14];
  };
  const head = (at) => [
    1,
    0,
    4,
    4,
    ...index([ascii("T")]),
    ...index([[...number(at), 17]]),
    0,
    0,
    0,
    0,
  ];
  return [...head(head(0).length), ...index(outlines.map(charString))];
}

/** The first subtable lists `pairs`. The second, behind an extension, kerns each of `lefts` before each of `rights`. */
function gpos({ pairs = {}, classes: [lefts, rights, units] = ["", "", 0] }: any, idOf) {
  const ids = (letters) => [...new Set<number>([...letters].map(idOf))].sort((a, b) => a - b);
  const firsts = ids(Object.keys(pairs).map(([first]) => first));
  const sets = firsts.map((id) => {
    const own = Object.entries(pairs).filter(([[first]]) => idOf(first) === id);
    return {
      at: words(
        own.length,
        own.map(([[, second], value]) => [idOf(second), value]),
      ),
    };
  });
  const listed = linked(1, { at: words(1, firsts.length, firsts) }, 4, 0, sets.length, ...sets);
  const ranges = (letters, valueOf) => ({
    at: words(
      2,
      letters.length,
      ids(letters).map((id, at) => [id, id, valueOf(at)]),
    ),
  });
  const [covered, rows, columns] = [
    ranges(lefts, (at) => at),
    ranges(lefts, () => 1),
    ranges(rights, () => 1),
  ];
  const byClass = linked(2, covered, 4, 0, rows, columns, 2, 2, 0, 0, 0, units);
  const extensions = [listed, byClass].map((table) => ({
    at: [...words(1, 2), ...long(8), ...table],
  }));
  const named = (tag, table) => ({ at: [...words(1), ...ascii(tag), ...words(8), ...table] });
  const script = named("latn", linked({ at: words(0, 0xffff, 1, 0) }, 0));
  const lookups = { at: linked(1, { at: linked(9, 0, 2, ...extensions) }) };
  return linked(1, 0, script, named("kern", words(0, 1, 0)), lookups);
}

/** `letters` has an advance and contours for each character. By default a pixel at size 8 is 128 units. */
export function writeFont(letters, options: any = {}) {
  const { em = 1024, ascent = 384, descent = 128, lineGap = 0, isCff, isSymbol } = options;
  const names = Object.keys(letters).sort((a, b) => a.codePointAt(0) - b.codePointAt(0));
  const glyphs = [[em / 2, []], ...names.map((name) => letters[name])];
  const idOf = (name) => names.indexOf(name) + 1;
  const groups = names.flatMap((name, at) => {
    const code = name.codePointAt(0) + (isSymbol ? 0xf000 : 0);
    return [code, code, at + 1].flatMap(long);
  });
  const tables: any = {
    head: words(1, zeros(5), 0x5f0f, 0x3cf5, 0, em, zeros(15), 1, 0),
    hhea: words(1, 0, ascent, -descent, lineGap, zeros(12), glyphs.length),
    maxp: words(1, 0, glyphs.length, zeros(13)),
    hmtx: words(glyphs.map(([advance]) => [advance, 0])),
    cmap: [
      ...words(0, 1, 3, isSymbol ? 0 : 10, 0, 12, 12, 0),
      ...[16 + groups.length, 0, names.length].flatMap(long),
      ...groups,
    ],
  };
  const outlines = glyphs.map(([, contours]) => contours);
  if (isCff) tables["CFF "] = cff(outlines);
  else {
    let end = 0;
    tables.glyf = outlines.flatMap(glyf);
    tables.loca = [0, ...outlines.map((each) => (end += glyf(each).length))].flatMap(long);
  }
  if (options.gpos) tables.GPOS = gpos(options.gpos, idOf);
  if (options.kern) {
    const pairs = Object.entries(options.kern).map(([[a, b], units]) => [idOf(a), idOf(b), units]);
    tables.kern = words(0, 1, 0, 14 + 6 * pairs.length, 1, pairs.length, zeros(3), pairs);
  }
  const entries = Object.entries<number[]>({ ...tables, ...options.tables });
  let offset = 12 + 16 * entries.length;
  const directory = entries.flatMap(([tag, { length }]) => [
    ...ascii(tag),
    ...[0, (offset += length) - length, length].flatMap(long),
  ]);
  const start = [...(isCff ? ascii("OTTO") : long(0x10000)), ...words(entries.length, zeros(3))];
  return Buffer.concat(
    [start, directory, ...entries.map(([, bytes]) => bytes)].map((bytes) => Buffer.from(bytes)),
  );
}
