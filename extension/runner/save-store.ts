import { createHash } from "node:crypto";
import { EventEmitter } from "node:events";
import { watch, type FSWatcher } from "node:fs";
import { mkdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { applyChanges } from "../protocol/record";
import type { SavedChanges, SavedEntries } from "../protocol/record";
import type { GameSource } from "./game-source";
import { readSave, writeSave } from "./save-file";

interface SaveEvents {
  /** What is on disk has changed, other than through this store. */
  change: [SavedChanges];
  trouble: [text: string];
}

/** A game that saves in every tick is written this often. */
const WRITE_GAP_MS = 200;
/** The system may refuse a file for a moment, as while a virus scanner has it open. */
const RETRY_MS = [50, 200, 800];
/** A lock this old belongs to a process that was killed. */
const STALE_LOCK_MS = 5000;

/** Where a game's save lives. Titles change and collide, so they play no part. */
export function savePath(folder: string, source: GameSource): string {
  if ("builtIn" in source) return join(folder, `${source.builtIn}.json`);
  const place = createHash("sha256").update(source.entry).digest("hex").slice(0, 16);
  return join(folder, `file-${place}.json`);
}

/**
 * One game's saved data. Other windows may have the same file open, so a write merges its own
 * changes into the file under a lock, and theirs are passed on to the game.
 */
export class SaveStore extends EventEmitter<SaveEvents> {
  /** Resolves once `entries` holds what is on disk. */
  readonly opened: Promise<void>;
  private readonly values = new Map<string, string>();
  private readonly unwritten = new Map<string, string | null>();
  private watcher: FSWatcher | undefined;
  private work: Promise<void>;
  private syncWaiting = false;
  private closing = false;
  private everRead = false;

  constructor(private readonly path: string) {
    super();
    this.work = this.opened = this.attempt(async () => {
      await mkdir(dirname(path), { recursive: true });
      this.watcher ??= watch(dirname(path), (_event, name) => {
        if (name === basename(path)) this.syncSoon();
      }).on("error", () => this.watcher?.close());
      await this.sync();
    });
  }

  get entries(): SavedEntries {
    return [...this.values];
  }

  write(changes: SavedChanges): void {
    applyChanges(this.values, changes);
    for (const [key, json] of changes) this.unwritten.set(key, json);
    this.syncSoon();
  }

  /** Resolves once all is written. */
  async close(): Promise<void> {
    this.closing = true;
    await this.opened;
    this.watcher?.close();
    if (this.unwritten.size > 0) this.syncSoon();
    await this.work;
  }

  private syncSoon(): void {
    if (this.syncWaiting) return;
    this.syncWaiting = true;
    this.work = this.work.then(async () => {
      this.syncWaiting = false;
      const wrote = this.unwritten.size > 0;
      await this.attempt(() => this.sync());
      if (wrote && !this.closing) await sleep(WRITE_GAP_MS);
    });
  }

  private async attempt(work: () => Promise<void>): Promise<void> {
    for (const waitMs of [...RETRY_MS, undefined]) {
      try {
        return await work();
      } catch (error) {
        const { code, message } = error as NodeJS.ErrnoException;
        if (code && code !== "ELOCKED" && waitMs) await sleep(waitMs);
        else
          return void this.emit(
            "trouble",
            `The game cannot load or keep its saved data. ${message}`,
          );
      }
    }
  }

  private async sync(): Promise<void> {
    const unlock = await lock(this.path, {
      realpath: false,
      stale: STALE_LOCK_MS,
      retries: { retries: 30, minTimeout: 5, maxTimeout: 400, randomize: true },
      // The default throws outside any promise. The write is atomic with or without the lock.
      onCompromised: () => {},
    });
    try {
      const onDisk = await readSave(this.path, (text) => this.emit("trouble", text));
      // A game that could not see its old record must not replace it with a first one.
      if (!this.everRead) for (const key of onDisk.keys()) this.unwritten.delete(key);
      this.everRead = true;
      const writing = [...this.unwritten];
      applyChanges(onDisk, writing);
      if (writing.length > 0) await writeSave(this.path, onDisk);
      for (const [key, json] of writing) {
        if (this.unwritten.get(key) === json) this.unwritten.delete(key);
      }
      this.adopt(onDisk);
    } finally {
      await unlock();
    }
  }

  private adopt(onDisk: Map<string, string>): void {
    const changes: SavedChanges = [...new Set([...onDisk.keys(), ...this.values.keys()])]
      .filter((key) => !this.unwritten.has(key) && onDisk.get(key) !== this.values.get(key))
      .map((key) => [key, onDisk.get(key) ?? null]);
    applyChanges(this.values, changes);
    if (changes.length > 0) this.emit("change", changes);
  }
}
