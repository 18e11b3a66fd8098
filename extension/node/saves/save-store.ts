import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { EventEmitter } from "eventemitter3";
import { lock } from "proper-lockfile";
import { isWithin } from "../../paths/paths";
import type { SavedChanges, SavedEntries } from "../../protocol/record";
import { SaveCache } from "../../runtime/saves/save-cache";
import type { SaveEvents } from "../../runtime/saves/saves";
import { FolderWatcher } from "../folder-watcher";
import { removeAbandoned } from "../temporary-files";
import { systemReason } from "../write-whole";
import { readSave, setAside, writeSave } from "./save-file";

/** A game that saves in every tick is written this often. */
const WRITE_GAP_MS = 200;
/** The system may refuse a file for a moment, so only a failure that lasts this long is reported. */
const PATIENCE_MS = 600;
const MIN_RETRY_MS = 25;
const MAX_RETRY_MS = 1000;
/** A lock this old belongs to a process that was killed. */
const STALE_LOCK_MS = 5000;

/**
 * One save file. Other windows may have it open too, so a write merges its own changes into the file
 * under a lock, and theirs are passed on to the game. What fails is tried again until it succeeds.
 */
export class SaveStore extends EventEmitter<SaveEvents> {
  /** Resolves once `entries` holds what is on disk, or it is clear that this cannot be read. */
  readonly opened: Promise<void>;
  private markOpened!: () => void;
  private readonly cache = new SaveCache();
  private readonly watcher = new FolderWatcher(
    (path) => isWithin(path, this.path) && this.syncSoon(),
    () => this.syncSoon(),
  );
  private readonly closing = new AbortController();
  private syncing: Promise<void> | undefined;
  private syncWanted = false;
  private failure: string | undefined;
  /** Set once the lock has been had, which shows that the folder can be written to. */
  private everLocked = false;

  /** If there is no file at `path` yet, it begins as a copy of the one at `inherited`. */
  constructor(
    private readonly path: string,
    private inherited?: string,
  ) {
    super();
    this.opened = new Promise((resolve) => (this.markOpened = resolve));
    this.syncSoon();
  }

  get entries(): SavedEntries {
    return [...this.cache.values];
  }

  write(changes: SavedChanges): void {
    this.cache.change(changes);
    this.syncSoon();
  }

  /** Resolves once all is written, or with the cause once it is clear that some of it cannot be. */
  async close(): Promise<string | undefined> {
    this.closing.abort();
    await this.syncing;
    this.watcher.close();
    return this.cache.isDirty ? this.failure : undefined;
  }

  private syncSoon(): void {
    this.syncWanted = true;
    this.syncing ??= this.keepInSync();
  }

  private async keepInSync(): Promise<void> {
    const { signal } = this.closing;
    let failingSinceMs: number | undefined;
    while (this.syncWanted) {
      this.syncWanted = false;
      let waitMs = this.cache.isDirty ? WRITE_GAP_MS : 0;
      try {
        await this.sync();
        this.setFailure(undefined);
        failingSinceMs = undefined;
      } catch (error) {
        const failedMs = performance.now() - (failingSinceMs ??= performance.now());
        const isLocked = (error as NodeJS.ErrnoException).code === "ELOCKED";
        if (failedMs >= PATIENCE_MS + (isLocked ? STALE_LOCK_MS : 0)) {
          const reason = `${this.path}: ${systemReason(error)}`;
          this.setFailure(`The game cannot load or keep its saved data in ${reason}.`);
          this.markOpened();
          if (signal.aborted) break;
        }
        if (signal.aborted && !this.cache.isDirty) break;
        this.syncWanted = true;
        waitMs = Math.min(MIN_RETRY_MS + failedMs / 2, MAX_RETRY_MS);
      }
      // Closing cuts a wait short, but must not turn the retries that follow into a busy loop.
      if (signal.aborted) await sleep(failingSinceMs === undefined ? 0 : MIN_RETRY_MS);
      else await sleep(waitMs, undefined, { signal }).catch(() => {});
    }
    this.syncing = undefined;
  }

  private async sync(): Promise<void> {
    // A file is replaced in one step, so reading needs no lock, and works in a read-only folder.
    const isDamaged = (await this.read()) === "damaged";
    if (isDamaged || this.cache.isDirty || !this.everLocked) {
      await mkdir(dirname(this.path), { recursive: true });
      if (!this.everLocked) await removeAbandoned(dirname(this.path), true);
      await this.store();
    }
    this.watcher.add(dirname(this.path));
  }

  private async store(): Promise<void> {
    const unlock = await lock(this.path, {
      realpath: false,
      stale: STALE_LOCK_MS,
      // The default throws outside any promise. The write is atomic with or without the lock.
      onCompromised: () => {},
    });
    try {
      const found = await this.read();
      if (found === "damaged") this.reportDamage(await setAside(this.path, "damaged"));
      if (this.cache.isDirty || found === "inherited") {
        const confirm = this.cache.beginWrite();
        await writeSave(this.path, this.cache.values);
        confirm();
      }
      this.everLocked = true;
      this.inherited = undefined;
    } finally {
      await unlock();
    }
  }

  /** Takes over what is on disk, and says if that calls for more. */
  private async read(): Promise<"damaged" | "inherited" | undefined> {
    const own = await readSave(this.path);
    const content = own ?? (this.inherited && (await readSave(this.inherited)));
    const changes = this.cache.merge(content instanceof Map ? content : undefined);
    if (changes.length > 0) this.emit("change", changes);
    if (own === "damaged") return own;
    if (content === "damaged") this.reportDamage(this.inherited!);
    this.markOpened();
    return !own && content instanceof Map ? "inherited" : undefined;
  }

  private setFailure(failure: string | undefined): void {
    if (failure !== this.failure) this.emit("failing", (this.failure = failure));
  }

  private reportDamage(keptAs: string): void {
    const text = "The saved data was damaged, so the game goes on without it.";
    this.emit("damaged", `${text} It is kept as ${keptAs}`);
    this.markOpened();
  }
}
