// Imports of .ttf and .otf files. A game gets only the letters that it needs, and the same ones in every kind of build,
// so that its text has the same width in the editor, in an export and for guests.
import type { OutlineFont } from "../assets/outline-font";
import { packFont } from "../engine/graphics/text/packed-font";
import { MAX_GLYPH_SIDE, MB } from "../protocol/limits";
import type { Assets } from "../protocol/script";
import { addAsset, moduleText } from "./asset-modules";
import { tokensOf } from "./definition";
import { digest, fileId } from "./file-key";

/** WOFF files and collections come here too, to be refused by name. */
export const OUTLINE_FONT = /\.([to]t[fc]|woff2?)$/i;

/** Every game gets a font's first letters. They are all that a small font has, and in a large one ASCII and Latin-1. */
const FIRST_LETTERS = 256;
const ESCAPE = /\\(?:u\{([\da-f]{1,6})\}|u([\da-f]{4})|x([\da-f]{2}))/gi;
const TYPED_TEXT =
  /\binput \??\. text\b|\{[^{}]*\btext\b[^{}]*\} = (\w+ \. )*input\b|\binput : \{[^{}]*\btext [,}]/;

/** What one of a game's files asks of its fonts. */
export interface Needs {
  /** The code points outside ASCII that it has, but not in comments. */
  codes: Set<number>;
  readsTypedText: boolean;
}

/** `isCode` is false for the text of a JSON file or a map. */
export function needsOf(source: string, isCode: boolean): Needs {
  const text = isCode
    ? tokensOf(source)
        .map(({ value }) => value)
        .join(" ")
    : source;
  const plain = text.replace(ESCAPE, (escape, ...digits) => {
    const code = parseInt(digits[0] ?? digits[1] ?? digits[2], 16);
    return code <= 0x10ffff ? String.fromCodePoint(code) : escape;
  });
  const codes = new Set<number>();
  for (const letter of new Set((plain + plain.normalize()).match(/[^\0-\x7f]/gu))) {
    // A game may change a text's case, and a font may have an accent only apart from its letter.
    const forms = letter + letter.toUpperCase() + letter.toLowerCase();
    for (const form of forms + forms.normalize("NFD")) codes.add(form.codePointAt(0)!);
  }
  return { codes, readsTypedText: isCode && TYPED_TEXT.test(text) };
}

interface FontModule {
  contents: string;
  assets: Assets;
  warning?: string;
}

interface FontImport {
  bytes: Buffer;
  /** Of the bytes and the size. */
  fileHash: string;
  font: OutlineFont;
  letters: string | undefined;
  /** The code points that `module` has, joined. */
  cut?: string;
  module?: FontModule;
}

/** The fonts of one game. Its letters are known only once a build has loaded all its files, so a build may have to be repeated. */
export class OutlineFonts {
  /** By file and attributes, those of this build and those of the last. */
  private imports = new Map<string, FontImport>();
  private earlier = new Map<string, FontImport>();
  private needs: Needs[] = [];

  startBuild(): void {
    // A build that fails early must not cost the glyphs that have been drawn.
    if (this.imports.size > 0) this.earlier = this.imports;
    this.imports = new Map();
  }

  /** Takes what the game's files need now, and returns whether a font of the last build has other letters than that. */
  lag(needsNow: () => Needs[]): boolean {
    if (this.imports.size === 0) return false;
    this.needs = needsNow();
    return [...this.imports.values()].some((each) => this.codesOf(each).join() !== each.cut);
  }

  /** `file` is the font's path from the game's folder. */
  async load(bytes: Buffer, file: string, attributes: Record<string, string>): Promise<FontModule> {
    const { OutlineFont, checkFormat } = await import("../assets/outline-font");
    checkFormat(bytes);
    const { size, letters } = readAttributes(attributes);
    const key = `${size} ${letters} ${file}`;
    const known = this.imports.get(key) ?? this.earlier.get(key);
    const entry = known?.bytes.equals(bytes)
      ? known
      : {
          bytes,
          fileHash: `${digest(bytes)} ${size}`,
          letters,
          font: new OutlineFont(bytes, size),
        };
    this.imports.set(key, entry);
    const codes = this.codesOf(entry);
    if (entry.cut === codes.join() && entry.module) return entry.module;
    [entry.cut, entry.module] = [codes.join(), undefined];
    const assets: Assets = {};
    const hash = addAsset(assets, packFont(entry.font.cut(codes)));
    const contents = moduleText(
      `loadFont(${JSON.stringify(fileId(`${file} at ${size}`))}, "${hash}", "${entry.fileHash}")`,
    );
    const { length } = assets[hash];
    const isSurprise = !letters && codes === entry.font.codes && length > MB;
    const bulk =
      `the game reads input.text, so it gets all of this font's letters, which take ${(length / MB).toFixed(1)} MB. ` +
      'Import it with letters: "used" to get only those in its strings, or with letters: "all" to keep them.';
    const warning = entry.font.warning ?? (isSurprise ? bulk : undefined);
    return (entry.module = { contents, assets, warning });
  }

  private codesOf({ font, letters }: FontImport): number[] {
    const isTyped = this.needs.some(({ readsTypedText }) => readsTypedText);
    if (letters ? letters === "all" : isTyped) return font.codes;
    const used = new Set(this.needs.flatMap(({ codes }) => [...codes]));
    return font.codes.filter((code, at) => at < FIRST_LETTERS || used.has(code));
  }
}

function readAttributes({ size, letters, ...others }: Record<string, string>): {
  size: number;
  letters: string | undefined;
} {
  const [other] = Object.keys(others);
  if (other) throw new Error(`a font's import takes size and letters, but not ${other}.`);
  if (size === undefined)
    throw new Error('give the font a size in pixels, by ending its import in: with { size: "16" }');
  if (!/^[1-9]\d*$/.test(size) || Number(size) > MAX_GLYPH_SIDE) {
    throw new Error(
      `size is a whole number of pixels from "1" to "${MAX_GLYPH_SIDE}", not ${JSON.stringify(size)}.`,
    );
  }
  if (letters !== undefined && letters !== "all" && letters !== "used")
    throw new Error(`letters is "all" or "used", not ${JSON.stringify(letters)}.`);
  return { size: Number(size), letters };
}
