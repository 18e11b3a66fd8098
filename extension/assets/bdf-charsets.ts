// Turns the codes of a BDF font's glyphs into Unicode.
// `TextDecoder` lacks the DOS code pages, and reads some ISO sets as their Windows relatives.
import { decode, encodingExists } from "iconv-lite";

/** Unicode, and the sets that are its beginning. Many fonts that reach past Latin-1 still carry that name. */
const UNICODE =
  /^((ISO-?10646|UNICODE).*|ISO-?8859-1|(US-)?ASCII(-\d)?|ISO646(\.1991)?-(IRV|US)|)$/;

/** The sets of one byte. The group of a match is a name that the decoder knows. */
const ONE_BYTE = [
  /^(ISO-?8859-\d+|KOI8-(?:R|U|RU|T))$/,
  /^(?:IBM|MICROSOFT|WINDOWS|DOS|MISC|CP)-?(?:CP)?(437|7[37]\d|8[5-7]\d|125\d)(?:-[01])?$/,
  /^(TIS620|VISCII)[\d.-]*$/,
];
const ALIASES: Record<string, string> = { "APPLE-ROMAN": "macintosh", "MICROSOFT-ANSI": "cp1252" };

/** The sets of two bytes: the encoding that reads their codes, the bits to set in them, and a byte to put first. */
const TWO_BYTES: [name: RegExp, encoding: string, bits: number, prefix?: number][] = [
  [/^JISX0208[\d.]*(-[01])?$/, "euc-jp", 0x8080],
  [/^JISX0212[\d.]*(-[01])?$/, "euc-jp", 0x8080, 0x8f],
  [/^(KSC5601|KSX1001)[\d.]*(-[01])?$/, "euc-kr", 0x8080],
  [/^GB2312[\d.]*(-[01])?$/, "gbk", 0x8080],
  [/^GBK(-0)?$/, "gbk", 0],
  [/^BIG5[\w.]*(-0)?$/, "big5", 0],
];

/** A DOS font has pictures where the decoder has control codes, from 1 to 31 and at 127. */
const DOS_PICTURES = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
const DOS_SIGNS = new Map([...DOS_PICTURES].map((sign, at) => [at + 1, sign])).set(0x7f, "⌂");
const JIS_ROMAN_SIGNS = new Map<number, string>().set(0x5c, "¥").set(0x7e, "‾");

/** Gives undefined for a code to which the set assigns no character. */
type Decoder = (code: number) => number | undefined;

/** Throws for a character set that is not known, and the decoder throws for a code that is too large for it. */
export function decoderFor(charset: string): Decoder {
  const name = charset.slice(0, 60).toUpperCase();
  if (UNICODE.test(name)) return (code) => code;
  const refuse = (cause: string): never => {
    throw new Error(
      `${cause} If the font is numbered by Unicode, give it CHARSET_REGISTRY "ISO10646" and CHARSET_ENCODING "1".`,
    );
  };
  const upTo =
    (highest: number, read: (code: number) => string): Decoder =>
    (code) => {
      if (code > highest)
        refuse(`a glyph has the code ${code}, which the character set ${name} lacks.`);
      const [character, more] = read(code);
      return more || character === "\ufffd" ? undefined : character?.codePointAt(0);
    };
  const oneByte = (encoding: string, signs?: Map<number, string>): Decoder =>
    upTo(0xff, (code) => signs?.get(code) ?? decode(Buffer.of(code), encoding));

  if (/^JISX0201[\d.]*(-0)?$/.test(name)) return oneByte("shift_jis", JIS_ROMAN_SIGNS);
  const single = ALIASES[name] ?? ONE_BYTE.map((form) => form.exec(name)?.[1]).find(Boolean);
  if (single && encodingExists(single))
    return oneByte(single, /^(437|7..|8[56].)$/.test(single) ? DOS_SIGNS : undefined);
  const [, encoding, bits, prefix] =
    TWO_BYTES.find(([form]) => form.test(name)) ??
    refuse(`the font's character set, ${name}, cannot be read.`);
  return upTo(0xffff, (code) => {
    const pair = [...(prefix ? [prefix] : []), (code | bits) >> 8, code | bits];
    return decode(Buffer.from(code > 0xff ? pair : [code]), encoding);
  });
}
