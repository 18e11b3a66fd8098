import { existsSync, watch, type FSWatcher } from "node:fs";
import { dirname, join } from "node:path";

/**
 * Watches the folders of a build's files. A watch on a file itself would be lost when a program
 * saves by renaming, or deletes the file and brings it back.
 */
export class FolderWatcher {
  private watchers = new Map<string, FSWatcher>();
  private previous = new Map<string, FSWatcher>();

  /** `appeared` is set when something was made, deleted or renamed, not merely written to. */
  constructor(private readonly onChange: (path: string, appeared: boolean) => void) {}

  /** Watches the folder of `path`, or the nearest one above it that exists. */
  add(path: string): void {
    let folder = dirname(path);
    while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
    if (this.watchers.has(folder)) return;
    const watcher = watch(folder, (event, name) => {
      this.onChange(join(folder, name ?? ""), event === "rename");
    });
    // Windows reports a deleted folder as an error.
    watcher.on("error", () => this.onChange(folder, true));
    this.watchers.set(folder, watcher);
  }

  /** Each build opens its own watches, since a folder may have been replaced by a new one. */
  async renew<Result>(build: () => Promise<Result>): Promise<Result> {
    [this.previous, this.watchers] = [this.watchers, new Map()];
    try {
      return await build();
    } finally {
      for (const watcher of this.previous.values()) watcher.close();
    }
  }
}
