// The parts of a font that fontkit reads, and that its own types leave out.
import type { Font, Glyph } from "fontkit";

export interface ParsedFont extends Font {
  directory: { tables: Record<string, { offset: number; length: number }> };
  /** Each glyph that has been read. */
  _glyphs: Record<number, Glyph>;
  /** A glyph's plain outline, also in a font that has a picture in colour for it. */
  _getBaseGlyph(id: number): Glyph;
  kern?: { tables: KernTable[] };
  GPOS?: {
    scriptList?: { tag: string; script: { defaultLangSys?: { featureIndexes: number[] } } }[];
    featureList: { tag: string; feature: { lookupListIndexes: number[] } }[];
    lookupList: Lazy<{ lookupType: number; subTables: (PairTable | Extension)[] }>;
  };
}

interface Lazy<Item> {
  get(index: number): Item | undefined;
}

export interface KernTable {
  format: number;
  coverage: { horizontal?: boolean; vertical?: boolean; crossStream?: boolean; minimum?: boolean };
  subtable: { pairs: { left: number; right: number; value: number }[] };
}

export interface Adjustment {
  value1?: { xAdvance?: number };
  value2?: { xPlacement?: number };
}

export type PairTable = { coverage: Coverage } & (
  | { version: 1; pairSets: Lazy<(Adjustment & { secondGlyph: number })[]> }
  | {
      version: 2;
      classDef1: ClassDef | null;
      classDef2: ClassDef | null;
      classRecords: Lazy<Lazy<Adjustment>>;
    }
);

interface Extension {
  lookupType: number;
  extension: PairTable;
}

export type Coverage =
  | { version: 1; glyphs: number[] }
  | { version: 2; rangeRecords: { start: number; end: number; startCoverageIndex: number }[] };

export type ClassDef =
  | { version: 1; startGlyph: number; classValueArray: number[] }
  | { version: 2; classRangeRecord: { start: number; end: number; class: number }[] };
