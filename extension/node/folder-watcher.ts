import { existsSync, statSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";
import Watchpack from "watchpack";
import { watch } from "watchpack/lib/watchEventSource";

const POLL_MS = 250;

interface Watch {
  identity: string;
  source: { close(): void };
}

/**
 * Watches what is directly in some folders. A watch on a file itself would be lost when a program saves by renaming.
 *
 * The events come from the lowest layer of Watchpack, which deals with each system's faults: the endless events of a
 * deleted folder on Windows, and the writes that macOS loses while a watch opens. Its upper layer would drop a change
 * that keeps the file's time, as when one picture from a zip is copied over another, so that is used only for polling.
 */
export class FolderWatcher {
  private readonly watches = new Map<string, Watch>();

  /**
   * `appeared` is set when something was made, deleted or renamed, not merely written to. `onGap` is called when
   * changes may have gone unheard, as before a new watch began. The caller must then look at its files again.
   */
  constructor(
    private readonly onChange: (path: string, appeared: boolean) => void,
    private readonly onGap: () => void,
  ) {}

  /** Watches a folder, or the nearest one above it that exists. It may be replaced, so call this whenever its files are read. */
  add(wanted: string): void {
    const folder = nearestFolder(wanted);
    const identity = identify(folder);
    if (this.watches.get(folder)?.identity === identity) return;
    this.remove(folder);
    const source = watch(folder);
    const own: Watch = { identity, source };
    this.watches.set(folder, own);
    const endIfGone = (): boolean => {
      if (identify(folder) === identity) return false;
      this.remove(folder);
      this.onChange(folder, true);
      return true;
    };
    source.on("change", (event, name) => {
      if (!name) return this.onGap();
      this.onChange(join(folder, name), event === "rename");
      if (event === "rename") endIfGone();
    });
    source.on("rescan", this.onGap);
    source.on("error", () => {
      if (endIfGone()) return;
      // Some drives cannot be watched at all, such as \\wsl$ and some network shares.
      source.close();
      own.source = this.poll(folder);
    });
    // On Windows and macOS, the watch opens in the next tick.
    setImmediate(() => this.watches.get(folder) === own && this.onGap());
  }

  close(): void {
    for (const folder of this.watches.keys()) this.remove(folder);
  }

  private remove(folder: string): void {
    this.watches.get(folder)?.source.close();
    this.watches.delete(folder);
  }

  private poll(folder: string): Watch["source"] {
    const poller = new Watchpack({ poll: POLL_MS, depth: 0 });
    poller.on("change", (path, _time, _why, kind) => this.onChange(path, kind !== "change"));
    poller.on("remove", (path) => this.onChange(path, true));
    poller.on("ready", this.onGap);
    poller.watch({ directories: [folder] });
    return poller;
  }
}

function nearestFolder(path: string): string {
  return statOf(path)?.isDirectory() || path === dirname(path)
    ? path
    : nearestFolder(dirname(path));
}

/** A new folder often gets the inode of one that was just deleted, but not its time of birth. */
function identify(folder: string): string {
  const stats = statOf(folder);
  return `${stats?.ino}:${stats?.birthtimeMs}`;
}

/** `statSync` alone throws for a path below a file, and on Windows for a folder that is being deleted. */
function statOf(path: string): Stats | undefined {
  return existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
}
