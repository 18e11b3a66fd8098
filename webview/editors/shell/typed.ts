// Reads what has been typed into a field.

/** The colour that a text such as #f80 or 0xff8800 names. */
export function parseHex(text: string): number | undefined {
  const [, digits] = /^\s*(?:#|0x)?([\da-f]{6}|[\da-f]{3})\s*$/i.exec(text) ?? [];
  return digits
    ? parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16)
    : undefined;
}

/** The numbers that a text such as "0-3, 2" names, and no more than `most` of them. */
export function parseRanges(text: string, most: number = 256): number[] {
  const ranges = [...text.matchAll(/(\d+)(?:\s*-\s*(\d+))?/g)].flatMap(
    ([, first, last = first]) => {
      const [from, to] = [Number(first), Number(last)];
      const length = Math.min(Math.abs(to - from) + 1, most);
      return Array.from({ length }, (_, at) => from + at * Math.sign(to - from));
    },
  );
  return ranges.slice(0, most);
}
