import { dirname } from "node:path";
import { draftMap } from "../assets/editable/map-file";
import { readPicture } from "../assets/editable/png-file";
import { decodeText } from "../assets/text";
import type { MapContent } from "../editing/contents";
import type { Grid } from "../editing/grid";
import type { Draft, DraftMessage } from "../editing/messages";
import { apply } from "../editing/patch";
import { realPath } from "../paths/on-disk";
import { locateArt } from "./art-anchor";
import { SavedNumbers, withNumbers, type NumberDraft } from "./number-lines";
import { SourceFiles } from "./source-files";
import { applyEdits, artNameOf, editArt } from "./text-art";

/** A picture that is being drawn is not made into a PNG, only to be decoded again. An empty buffer stands for it. */
const pictures = new WeakMap<Buffer, Grid>();

export function readPictureFile(bytes: Buffer): Grid {
  return pictures.get(bytes) ?? readPicture(bytes);
}

function bytesOf({ kind, content }: Draft): Buffer {
  if (kind === "map") return draftMap(content as MapContent);
  if (kind !== "sprite") return Buffer.from(JSON.stringify(content));
  const standIn = Buffer.alloc(0);
  pictures.set(standIn, content as Grid);
  return standIn;
}

/** By a source's bytes. A drag of a slider makes many drafts of one saved text. */
const savedNumbers = new WeakMap<Buffer, SavedNumbers>();

/** A game gets the saved code with the unsaved numbers and art, since code that is unsaved may be half typed. */
function withEdits(saved: Buffer, drafts: Map<string, Draft>): Buffer {
  let text = decodeText(saved);
  const unedited = text;
  const numbers = [...drafts.values()].find(({ kind }) => kind === "numbers");
  if (numbers) {
    if (!savedNumbers.has(saved)) savedNumbers.set(saved, new SavedNumbers(text));
    text = withNumbers(savedNumbers.get(saved)!, numbers.content as NumberDraft);
  }
  for (const [path, { kind, content, anchor }] of drafts) {
    if (kind !== "art") continue;
    const found = locateArt(unedited, artNameOf(path)!, anchor);
    const art = found && locateArt(text, found.name);
    try {
      if (art) text = applyEdits(text, editArt(text, art, content as Grid));
    } catch {
      // The editor refuses such a stroke when it ends, and says why.
    }
  }
  return Buffer.from(text);
}

/** A builder's copy of the files that have unsaved edits. */
export class DraftFiles {
  /** From the path that the editor knows to the one that esbuild does. */
  private readonly realPaths = new Map<string, string>();
  /** By real path. A source has a draft for its numbers and for each of its edited arts, and `bytes` are made from what was `saved`. */
  private readonly files = new Map<
    string,
    { drafts: Map<string, Draft>; saved?: Buffer; bytes?: Buffer }
  >();
  private readonly disk = new SourceFiles();

  /** Returns the real path of the file. */
  receive({ path, patch }: DraftMessage): string {
    const file = artNameOf(path) === undefined ? path : dirname(path);
    const real = this.realPaths.get(path) ?? realPath(file);
    const drafts = this.files.get(real)?.drafts ?? new Map<string, Draft>();
    const draft = apply(drafts.get(path), patch);
    if (draft) {
      drafts.set(path, draft);
      this.realPaths.set(path, real);
    } else for (const byPath of [drafts, this.realPaths]) byPath.delete(path);
    this.files.set(real, { drafts });
    return real;
  }

  hasOnlyNumbers(real: string): boolean {
    return [...(this.files.get(real)?.drafts.values() ?? [])].every(
      ({ kind }) => kind === "numbers",
    );
  }

  /** While a draft stays the same, this gives the very same buffer. */
  read(real: string): Buffer | undefined {
    const file = this.files.get(real);
    const [draft] = file?.drafts.values() ?? [];
    if (!file || !draft) return undefined;
    if (draft.kind !== "art" && draft.kind !== "numbers") return (file.bytes ??= bytesOf(draft));
    const saved = this.disk.read(real);
    if (saved !== file.saved) Object.assign(file, { saved, bytes: withEdits(saved, file.drafts) });
    return file.bytes;
  }
}
