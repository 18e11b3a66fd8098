// The pictures of a file's layers can take many times the room of its frames, so a build has only those that its code can reach.
import { fileId } from "./file-key";

/** The names of some layers, or all of them. */
export type UsedLayers = string[] | "all";

/** Knows which layers of each Aseprite file a game uses. That shows only in a finished script, which is then built again. */
export class LayerUses {
  /** By the file's path. */
  private readonly files = new Map<string, { id: string; built?: UsedLayers; used: UsedLayers }>();

  /** Builds a file with the layers that the last script used. `file` is its path from the game's folder. */
  build<Made>(path: string, file: string, make: (layers: UsedLayers) => Made): Made {
    const [id, used] = [fileId(file), this.files.get(path)?.used ?? []];
    // If those layers are past a limit, the next build starts without them, and so can find that the code has dropped them.
    this.files.set(path, { id, used: [] });
    const made = make(used);
    this.files.set(path, { id, built: used, used });
    return made;
  }

  /** Whether a file has to be built again for its layers. */
  lags(path: string): boolean {
    const entry = this.files.get(path);
    return !!entry && JSON.stringify(entry.built) !== JSON.stringify(entry.used);
  }

  /** Reads a finished script, and returns whether it uses other layers than it was built with. */
  plan(script: string): boolean {
    const imported = [...this.files].filter(([, { id }]) => script.includes(id));
    for (const [, entry] of imported) entry.used = usedLayers(script, entry.id);
    return imported.some(([path]) => this.lags(path));
  }
}

const NAME_PART = String.raw`[\p{ID_Continue}$]`;
const FIELD = String.raw`(?:\??\.(${NAME_PART}+)|(?:\?\.)?\["([^"\\]*)"\])?`;

/**
 * Which layers of an imported Aseprite file a bundled script can reach. `id` is the file's id.
 *
 * `hero.frames` reaches none, `hero.layers.hat` reaches one, and `hero.layers[name]` reaches all. An import that is
 * passed on, as in `draw(hero)`, reaches all if the word `layers` is anywhere in the script.
 */
function usedLayers(script: string, id: string): UsedLayers {
  const call = script.indexOf(`loadAseprite)("${id}"`);
  if (call < 0 || !/\blayers\b/.test(script)) return [];
  const lineStart = script.lastIndexOf("\n", call) + 1;
  const declaration = /(\S+) = \(0, \S+$/.exec(script.slice(lineStart, call));
  if (!declaration) return "all";
  const variable = declaration[1].replaceAll("$", "\\$");
  const use = new RegExp(`(?<!${NAME_PART})${variable}(?!${NAME_PART}| = )${FIELD}${FIELD}`, "gu");
  const names = new Set<string>();
  for (const [, ...words] of script.matchAll(use)) {
    const [field, layer] = words.filter((word) => word !== undefined) as (string | undefined)[];
    if (field !== undefined && field !== "layers") continue;
    if (layer === undefined) return "all";
    names.add(layer);
  }
  return [...names].sort();
}
