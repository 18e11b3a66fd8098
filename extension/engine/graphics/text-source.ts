// How a map that was made from text leads back to that text, so that a reload can bring the author's edits to it.
const TEXT_SOURCE = Symbol.for("framepull.textSource");

/** What `TileMap.fromText` has made a map from. */
export interface TextSource {
  art: string;
  legend: Readonly<Record<string, number>>;
  /** What the source has in place of `art`, if the map could not take that edit. */
  edited?: string;
}

export function textSourceOf(map: object): TextSource | undefined {
  return Reflect.get(map, TEXT_SOURCE);
}

export function withTextSource<Made extends object>(map: Made, value: TextSource): Made {
  return Object.defineProperty(map, TEXT_SOURCE, { value, writable: true, configurable: true });
}
