import { existsSync, statSync, watch, type FSWatcher } from "node:fs";
import { dirname, join } from "node:path";

/**
 * Watches the folders of some files. A watch on a file itself would be lost when a program saves by
 * renaming, or deletes the file and brings it back.
 *
 * On macOS, all watches of a process miss what happens while any one of them opens or closes. So a
 * watch stays open for as long as its folder is the same one.
 */
export class FolderWatcher {
  private readonly watches = new Map<string, { watcher: FSWatcher; identity: string }>();

  /** `appeared` is set when something was made, deleted or renamed, not merely written to. */
  constructor(private readonly onChange: (path: string, appeared: boolean) => void) {}

  /** Whether a change to `path` would be heard. It would not once its folder has been replaced. */
  covers(path: string): boolean {
    const folder = nearestFolder(path);
    return this.watches.get(folder)?.identity === identify(folder);
  }

  /**
   * Watches the folder of `path`, or the nearest one above it that exists. Returns true if a watch had
   * to be opened, after which the caller must look at its files again.
   */
  add(path: string): boolean {
    if (this.covers(path)) return false;
    const folder = nearestFolder(path);
    this.watches.get(folder)?.watcher.close();
    const identity = identify(folder);
    let watcher: FSWatcher;
    const end = (): void => {
      watcher.close();
      this.watches.delete(folder);
      this.onChange(folder, true);
    };
    try {
      watcher = watch(folder, (event, name) => {
        this.onChange(join(folder, name ?? ""), event === "rename");
        // On Windows, the watch of a deleted folder reports an error, or else renames without end.
        if (event === "rename" && !existsSync(folder)) end();
      }).on("error", end);
    } catch (error) {
      // The folder was deleted just now.
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return this.add(path);
      throw error;
    }
    this.watches.set(folder, { watcher, identity });
    return true;
  }

  close(): void {
    for (const { watcher } of this.watches.values()) watcher.close();
    this.watches.clear();
  }
}

function nearestFolder(path: string): string {
  let folder = dirname(path);
  while (!isFolder(folder) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

function isFolder(path: string): boolean {
  return existsSync(path) && !!statSync(path, { throwIfNoEntry: false })?.isDirectory();
}

/** A new folder often gets the inode of one that was just deleted, but not its time of birth. */
function identify(folder: string): string {
  const stats = statSync(folder, { throwIfNoEntry: false });
  return `${stats?.ino}:${stats?.birthtimeMs}`;
}
