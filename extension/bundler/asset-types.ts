import { extname } from "node:path";

/**
 * The files that a game can import besides code. `label` names the type in messages. This list holds no reader,
 * so that the extension host can use it without loading any. Those are the `IMPORTERS` of asset-modules.ts.
 */
export const ASSET_TYPES = {
  json: { label: "JSON", endings: [".json"] },
  map: { label: "Tiled's maps", endings: [".tmx", ".tmj"] },
  picture: { label: "PNG", endings: [".png"] },
  aseprite: { label: "Aseprite", endings: [".aseprite", ".ase"] },
  font: { label: "TTF, OTF, BDF", endings: [".ttf", ".otf", ".bdf"] },
  sound: { label: "OGG, Opus, MP3, WAV", endings: [".ogg", ".opus", ".mp3", ".wav"] },
} satisfies Record<string, { label: string; endings: string[] }>;

export type AssetType = keyof typeof ASSET_TYPES;

export const SOURCE_FILE = /\.[cm]?([jt]sx?)$/i;

const TYPES_BY_ENDING = new Map(
  Object.entries(ASSET_TYPES).flatMap(([type, { endings }]) =>
    endings.map((ending) => [ending, type as AssetType]),
  ),
);

export function assetTypeOf(path: string): AssetType | undefined {
  return TYPES_BY_ENDING.get(extname(path).toLowerCase());
}

/** What a game can import, as a list for a message. */
export function describeImports(): string {
  const labels = Object.values(ASSET_TYPES).map(({ label }) => label);
  return ["TypeScript", "JavaScript", ...labels].join(", ").replace(/, ([^,]*)$/, " and $1");
}
