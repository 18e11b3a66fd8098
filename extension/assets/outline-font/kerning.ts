// Turns a font's kerning, from its GPOS table or else its kern table, into whole pixels for some of its letters.
// fontkit can lay out a pair, but asking it about every pair of a thousand letters would take a minute.
import type { Kerning } from "../../engine/graphics/text/packed-font";
import { MAX_KERNING_PAIRS } from "../../protocol/limits";
import type { Adjustment, ClassDef, Coverage, KernTable, PairTable, ParsedFont } from "./tables";

/** A table of pairs. It sorts glyphs into rows and columns, and has a distance in font units for a row and a column. */
interface Pairs {
  rowOf(glyph: number): number | undefined;
  columnOf(glyph: number): number | undefined;
  /** Undefined leaves the pair to the lookup's next table. */
  at(row: number, column: number): number | undefined;
}

/** Of a lookup's tables, the first that has a pair counts. A script's lookups add up. */
type Lookup = Pairs[];

const [PAIR_LOOKUP, EXTENSION_LOOKUP] = [2, 9];

/** `glyphs` has the glyph of each code point, and `scale` is pixels per font unit. */
export function readKerning(font: ParsedFont, glyphs: Map<number, number>, scale: number): Kerning {
  const scripts = scriptsOf(font, [...new Set(glyphs.values())].sort(ascending));
  const tables = [...new Set(scripts.flat(2))];
  const codes = tables.length > 0 ? [...glyphs.keys()] : [];
  const sides = (["rowOf", "columnOf"] as const).map((side) =>
    classify(codes, (code) => tables.map((table) => table[side](glyphs.get(code)!))),
  );
  const [lefts, rights] = sides;
  if (lefts.keys.length * rights.keys.length > MAX_KERNING_PAIRS) {
    const limit = MAX_KERNING_PAIRS.toLocaleString("en");
    throw new Error(`its letters make more than the limit of ${limit} kerning pairs.`);
  }

  const distances = lefts.keys.map((rows) => {
    // Only the few tables that have a row for these letters are asked about each column.
    const own = scripts.map((lookups) =>
      lookups.map((lookup) =>
        lookup.map((table) => tables.indexOf(table)).filter((at) => rows[at] !== undefined),
      ),
    );
    const inLookup = (lookup: number[], columns: (number | undefined)[]): number => {
      for (const at of lookup) {
        const units = columns[at] === undefined ? undefined : tables[at].at(rows[at]!, columns[at]);
        if (units !== undefined) return units;
      }
      return 0;
    };
    return rights.keys.map((columns) => {
      // A text's script is not known, so the first script that kerns the pair counts.
      let units = 0;
      for (const lookups of own)
        units ||= lookups.reduce((sum, lookup) => sum + inLookup(lookup, columns), 0);
      return Math.round(units * scale) | 0;
    });
  });

  // Rounding to pixels makes many rows alike, and many columns.
  const rows = classify([...distances.keys()], (row) => distances[row]);
  const columns = classify([...rights.keys.keys()], (at) => rows.keys.map((row) => row[at]));
  const classes: Kerning["classes"] = new Map();
  const [isKernedRow, isKernedColumn] = [rows, columns].map(({ keys }) =>
    keys.map((line) => line.some(Boolean)),
  );
  codes.forEach((code, at) => {
    const [row, column] = [rows.classes[lefts.classes[at]], columns.classes[rights.classes[at]]];
    if (isKernedRow[row] || isKernedColumn[column]) classes.set(code, [row, column]);
  });
  return { classes, rows: rows.keys.map((_, row) => columns.keys.map((column) => column[row])) };
}

const ascending = (a: number, b: number): number => a - b;

/** Gives the distinct keys of some items, and for each item the index of its key. */
function classify<Key extends unknown[]>(
  items: number[],
  keyOf: (item: number) => Key,
): { keys: Key[]; classes: number[] } {
  const [keys, known]: [Key[], Map<string, number>] = [[], new Map()];
  const classes = items.map((item) => {
    const key = keyOf(item);
    const name = key.join();
    if (!known.has(name)) known.set(name, keys.push(key) - 1);
    return known.get(name)!;
  });
  return { keys, classes };
}

/** The kerning lookups of each script, with Latin first. `used` are the glyphs that matter, in order. */
function scriptsOf(font: ParsedFont, used: number[]): Lookup[][] {
  const { scriptList, featureList, lookupList } = font.GPOS ?? {};
  const lists = (scriptList ?? [])
    .toSorted((a, b) => Number(b.tag === "latn") - Number(a.tag === "latn"))
    .map(({ script }) =>
      (script.defaultLangSys?.featureIndexes ?? []).map((at) => featureList![at]),
    )
    .map((features) => features.filter(({ tag }) => tag === "kern"))
    .map((features) => [...new Set(features.flatMap(({ feature }) => feature.lookupListIndexes))]);
  const lookups = new Map(
    Array.from(new Set(lists.flat()), (index): [number, Lookup] => {
      const { lookupType, subTables } = lookupList!.get(index)!;
      const tables = subTables.flatMap((table) => {
        if (lookupType === PAIR_LOOKUP) return table as PairTable;
        const isPairs =
          lookupType === EXTENSION_LOOKUP &&
          "extension" in table &&
          table.lookupType === PAIR_LOOKUP;
        return isPairs ? table.extension : [];
      });
      return [index, tables.map((table) => gposPairs(table, used))];
    }),
  );
  if (lookups.size === 0)
    return [(font.kern?.tables ?? []).filter(isHorizontal).map((table) => [kernPairs(table)])];
  const { keys } = classify([...lists.keys()], (at) => lists[at]);
  return keys.map((list) => list.map((index) => lookups.get(index)!));
}

/** Apple's tables do not say `horizontal`. Format 0 is a list of pairs, and the only one that Windows reads. */
function isHorizontal({ format, coverage }: KernTable): boolean {
  const { horizontal = true, vertical, crossStream, minimum } = coverage;
  return format === 0 && horizontal && !vertical && !crossStream && !minimum;
}

function kernPairs({ subtable }: KernTable): Pairs {
  return listedPairs(subtable.pairs.map(({ left, right, value }) => [left, right, value]));
}

function listedPairs(pairs: [left: number, right: number, units: number][]): Pairs {
  const [lefts, rights] = [0, 1].map((side) => new Set(pairs.map((pair) => pair[side])));
  const units = new Map(pairs.map(([left, right, value]) => [(left << 16) | right, value]));
  return {
    rowOf: (glyph) => (lefts.has(glyph) ? glyph : undefined),
    columnOf: (glyph) => (rights.has(glyph) ? glyph : undefined),
    at: (left, right) => units.get((left << 16) | right),
  };
}

const unitsOf = (pair?: Adjustment): number =>
  (pair?.value1?.xAdvance ?? 0) + (pair?.value2?.xPlacement ?? 0);

function gposPairs(table: PairTable, used: number[]): Pairs {
  const covered = indexesIn(table.coverage, used);
  if (table.version === 1) {
    return listedPairs(
      [...covered].flatMap(([left, index]) =>
        (table.pairSets.get(index) ?? []).map((pair): [number, number, number] => [
          left,
          pair.secondGlyph,
          unitsOf(pair),
        ]),
      ),
    );
  }
  const [rows, columns] = [table.classDef1, table.classDef2].map((each) => classesIn(each, used));
  return {
    rowOf: (glyph) => (covered.has(glyph) ? (rows.get(glyph) ?? 0) : undefined),
    columnOf: (glyph) => columns.get(glyph) ?? 0,
    at: (row, column) => unitsOf(table.classRecords.get(row)?.get(column)),
  };
}

function indexesIn(coverage: Coverage, used: number[]): Map<number, number> {
  if (coverage.version === 2)
    return inRanges(coverage.rangeRecords, used, (range, by) => range.startCoverageIndex + by);
  const isUsed = new Set(used);
  return new Map(coverage.glyphs.flatMap((glyph, at) => (isUsed.has(glyph) ? [[glyph, at]] : [])));
}

function classesIn(classes: ClassDef | null, used: number[]): Map<number, number> {
  if (classes?.version !== 1)
    return inRanges(classes?.classRangeRecord ?? [], used, (range) => range.class);
  return new Map(classes.classValueArray.map((each, at) => [classes.startGlyph + at, each]));
}

/** Gives a value to each used glyph that lies in one of the ranges, which are in order too. */
function inRanges<Range extends { start: number; end: number }>(
  ranges: Range[],
  used: number[],
  valueOf: (range: Range, fromStart: number) => number,
): Map<number, number> {
  const values = new Map<number, number>();
  let at = 0;
  for (const range of ranges) {
    for (; used[at] <= range.end; at++)
      if (used[at] >= range.start) values.set(used[at], valueOf(range, used[at] - range.start));
  }
  return values;
}
