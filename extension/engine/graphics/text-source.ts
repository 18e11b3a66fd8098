// How a map that was made from text leads back to that text, so that a reload can bring the author's edits to it.
const TEXT_SOURCE = Symbol.for("framepull.textSource");

export type Legend = Readonly<Record<string, number>>;

export interface MapText {
  art: string;
  legend: Legend;
}

export interface TextSource {
  /** What the map's cells come from. Its legend is a copy, which no edit reaches. */
  taken: MapText;
  /** What the source has. That differs if the map could not take an edit. */
  latest: MapText;
}

export function textSourceOf(map: object): TextSource | undefined {
  return Reflect.get(map, TEXT_SOURCE);
}

export function withTextSource<Made extends object>(map: Made, value: TextSource): Made {
  return Object.defineProperty(map, TEXT_SOURCE, { value, writable: true, configurable: true });
}
