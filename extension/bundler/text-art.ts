// Finds the `Sprite.fromText` calls in a source file, and turns their art into pixels and back. Nothing is run to do so.
import { toColor, toHex, toPixel, type Opened } from "../editing/contents";
import { allCells, toGrid, type Grid } from "../editing/grid";
import { hsl, palette } from "../engine/graphics/color";
import { readArt } from "../engine/graphics/grid";
import { tokensOf, type Span } from "./definition";
import { link, type LinkedToken } from "./linked-tokens";

/** The characters that new colours get. */
const SPARE_KEYS = "#o+x*=%@abcdefghijklmnpqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789&!?~^<>/:;";

const NO_LEGEND = "Its legend is not written out in this file, so its colours are not known.";

export interface Art {
  /** The variable or field that it is put in, with a number if that is not the first of its name. */
  name: string;
  /** The offset of the call. */
  call: number;
  /** What is between the backticks. */
  text: Span;
  /** Absent unless the legend is written out, in the call or in a constant of this file. `end` is that of its last entry. */
  legend?: { colors: Map<string, number | undefined>; end: number };
}

export type TextEdit = Span & { text: string };

/** An editor knows art by a path inside its source's, such as `game.ts/hero (text art)`. This is the last part. */
export function artFileName(name: string): string {
  return `${name.replace(/[%/\\]/g, encodeURIComponent)} (text art)`;
}

/** Undefined if the path is not that of text art. */
export function artNameOf(path: string): string | undefined {
  return /([^/\\]+) \(text art\)$/.exec(path)?.[1].replace(/%(25|2F|5C)/g, decodeURIComponent);
}

export function findArt(source: string): Art[] {
  if (!source.includes("fromText")) return [];
  const tokens = link(tokensOf(source));
  const counts = new Map<string, number>();
  return tokens.flatMap(({ value, start }, at) => {
    if (value !== "Sprite") return [];
    const [dot, method, open, art, comma] = tokens.slice(at + 1, at + 6);
    if (!comma || dot.value + method.value + open.value + comma.value !== ".fromText(,") return [];
    if (!/^`[^\\]*`$/.test(art.value)) return [];
    const own = nameBefore(tokens, at);
    // The name is part of a path, whose case may count for nothing.
    const key = own.toLowerCase();
    const count = counts.set(key, (counts.get(key) ?? 0) + 1).get(key)!;
    const text = { start: art.start + 1, end: art.end - 1 };
    return {
      name: count > 1 ? `${own} ${count}` : own,
      call: start,
      text,
      legend: readLegend(tokens, at + 6),
    };
  });
}

function nameBefore(tokens: LinkedToken[], call: number): string {
  if (tokens[call - 1]?.value === ":") return tokens[call - 2].value;
  return tokens[call].declared ?? "sprite";
}

/** Where the value of a constant begins, if that is what the token at `at` names, and otherwise `at`. */
function resolve(tokens: LinkedToken[], at: number): number {
  return /^[,)}]$/.test(tokens[at + 1]?.value) ? (tokens[at].valueAt ?? at) : at;
}

/** By their opening brace. Many pieces of art may share one. */
const legends = new WeakMap<LinkedToken, Art["legend"]>();

function readLegend(tokens: LinkedToken[], argument: number): Art["legend"] {
  const at = resolve(tokens, argument);
  if (tokens[at]?.value !== "{") return undefined;
  if (!legends.has(tokens[at])) legends.set(tokens[at], readEntries(tokens, at));
  return legends.get(tokens[at]);
}

function readEntries(tokens: LinkedToken[], at: number): Art["legend"] {
  const colors = new Map<string, number | undefined>();
  let { end } = tokens[at++];
  while (tokens[at] && tokens[at].value !== "}") {
    const key = tokens[at].value.replace(/^(["'])\\?(.+)\1$/u, "$2");
    if ([...key].length !== 1 || tokens[at + 1]?.value !== ":") return undefined;
    const first = (at += 2);
    while (tokens[at] && !",}".includes(tokens[at].value)) at = tokens[at].last + 1;
    colors.set(key, readColor(tokens, resolve(tokens, first)));
    ({ end } = tokens[at - 1]);
    if (tokens[at]?.value === ",") at++;
  }
  return { colors, end };
}

function readColor(tokens: LinkedToken[], at: number): number | undefined {
  const text = tokens
    .slice(at, at + 4)
    .map(({ value }) => value)
    .join(" ");
  const [, number, name] = /^(?:(\d\w*)|palette \. (\w+)) (?:[,;}]|const|export)/.exec(text) ?? [];
  const color = name ? palette[name as keyof typeof palette] : Number(number?.replaceAll("_", ""));
  return Number.isInteger(color) ? color & 0xffffff : undefined;
}

/** Each character's pixel. One whose colour the code computes gets a stand-in. */
function pixelsOf(source: string, { text, legend }: Art): Map<string, number> {
  const used = new Set(source.slice(text.start, text.end).replace(/[\s.]/g, ""));
  const colors = legend?.colors ?? new Map([...used].map((key) => [key, undefined]));
  return new Map(
    [...colors].map(([key, color], at) => [key, toPixel(color ?? hsl(at * 137.5, 0.3, 0.6))]),
  );
}

/** Throws for art that the game would refuse too. */
export function openArt(source: string, art: Art): Opened<Grid> {
  const text = source.slice(art.text.start, art.text.end);
  const rows = readArt("sprite", text, Object.fromEntries(pixelsOf(source, art)), 0);
  const content = toGrid(rows[0].length, rows.length, Uint32Array.from(rows.flat()));
  if (!art.legend) return { content, readOnly: NO_LEGEND };
  const computed = [...art.legend.colors].filter(
    ([key, color]) => color === undefined && text.includes(key),
  );
  const keys = computed.map(([key]) => key).join(" ");
  return {
    content,
    note: keys && `The code computes some colours, which have stand-ins here: ${keys}`,
  };
}

/** The edits that make the art this picture, last first. A pixel that has not changed keeps its character. */
export function editArt(source: string, art: Art, picture: Grid): TextEdit[] {
  if (!art.legend) throw new Error(NO_LEGEND);
  const [{ width, height }, cells] = [picture, allCells(picture)];
  const pixels = new Map([[".", 0], [" ", 0], ...pixelsOf(source, art)]);
  const text = source.slice(art.text.start, art.text.end);
  const oldRows = text
    .split(/[\r\n]/)
    .map((line) => [...line.trim()])
    .filter((row) => row.length > 0);
  const keys = new Map(
    [...pixels]
      .filter(([key]) => !/[ `\\$]/.test(key))
      .map(([key, pixel]) => [pixel, key] as const)
      .reverse(),
  );
  const added: string[] = [];
  const keyFor = (pixel: number): string => {
    if (keys.has(pixel)) return keys.get(pixel)!;
    if (pixel === 0)
      throw new Error(
        "This art cannot have transparent pixels, since its legend gives the dot a colour.",
      );
    const color = toColor(pixel);
    const name = Object.entries(palette).find(([, each]) => each === color)?.[0];
    const key = [...(name?.[0] ?? ""), ...SPARE_KEYS].find((each) => !pixels.has(each));
    if (!key)
      throw new Error(
        "Text art has no characters left for more colours. Use a PNG for this picture.",
      );
    const hasPalette = name && /\bimport\s*\{[^{}]*\bpalette\s*[,}]/.test(source);
    added.push(
      `${/[a-z]/i.test(key) ? key : `"${key}"`}: ${hasPalette ? `palette.${name}` : `0x${toHex(color)}`}`,
    );
    pixels.set(key, pixel);
    return keys.set(pixel, key).get(pixel)!;
  };
  const rows = Array.from({ length: height }, (_, y) =>
    Array.from(cells.subarray(y * width, (y + 1) * width), (pixel, x) => {
      const old = oldRows[y]?.[x];
      // A space at the edge of a row would be dropped.
      const isKept = pixels.get(old) === pixel && (old !== " " || x < width - 1);
      return isKept ? old : keyFor(pixel);
    }).join(""),
  );

  const [before, after] = [/^\s*/.exec(text)![0], text.slice(text.trimEnd().length)];
  const between =
    /\r?\n[ \t]*(?=\S)/.exec(text)?.[0] ??
    (source.includes("\r\n") ? "\r\n" : "\n") +
      " ".repeat(art.text.start - source.lastIndexOf("\n", art.text.start) - 1);
  const edits = [{ ...art.text, text: before + rows.join(between) + after }];
  const { end, colors } = art.legend;
  if (added.length > 0)
    edits.push({ start: end, end, text: `${colors.size > 0 ? "," : ""} ${added.join(", ")}` });
  return edits.sort((a, b) => b.start - a.start);
}

export function applyEdits(source: string, edits: TextEdit[]): string {
  return edits.reduce(
    (whole, { start, end, text }) => whole.slice(0, start) + text + whole.slice(end),
    source,
  );
}
