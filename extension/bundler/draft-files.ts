import { existsSync, realpathSync } from "node:fs";
import { draftMap } from "../assets/editable/map-file";
import { readPicture } from "../assets/editable/png-file";
import type { MapContent } from "../editing/contents";
import type { Grid } from "../editing/grid";
import type { Draft, DraftMessage } from "../editing/messages";
import { apply } from "../editing/patch";

/** A picture that is being drawn is not made into a PNG, only to be decoded again. An empty buffer stands for it. */
const pictures = new WeakMap<Buffer, Grid>();

export function readPictureFile(bytes: Buffer): Grid {
  return pictures.get(bytes) ?? readPicture(bytes);
}

function bytesOf({ kind, content }: Draft): Buffer {
  if (kind === "map") return draftMap(content as MapContent);
  if (kind !== "sprite")
    return Buffer.from(kind === "text" ? (content as string) : JSON.stringify(content));
  const standIn = Buffer.alloc(0);
  pictures.set(standIn, content as Grid);
  return standIn;
}

/** A builder's copy of the files that have unsaved edits. */
export class DraftFiles {
  /** By the path that the editor knows. `real` is the one that esbuild does. */
  private readonly files = new Map<string, { real: string; draft: Draft; bytes?: Buffer }>();

  /** Returns the real path of the file. */
  receive({ path, patch }: DraftMessage): string {
    const known = this.files.get(path);
    const real = known?.real ?? (existsSync(path) ? realpathSync(path) : path);
    const draft = apply(known?.draft, patch);
    if (draft) this.files.set(path, { real, draft });
    else this.files.delete(path);
    return real;
  }

  /** While a draft stays the same, this gives the very same buffer. */
  read(real: string): Buffer | undefined {
    for (const file of this.files.values())
      if (file.real === real) return (file.bytes ??= bytesOf(file.draft));
    return undefined;
  }
}
