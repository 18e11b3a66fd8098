import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import type { ArtAnchor } from "../editing/messages";
import { apply, diff, type Patch } from "../editing/patch";
import { MB } from "../protocol/limits";

/** A document with unsaved edits. */
export interface Backup {
  /** Its URI. */
  address: string;
  /** The editor that has it, such as "sprite" or "art". */
  viewType: string;
  /** The file that the edits began from. */
  original: Uint8Array;
  /** The hash of the file on disk, as far as the author knows of it. */
  diskHash: string;
  content: unknown;
  anchor?: ArtAnchor;
}

const FORMAT = 1;
const ENDING = ".backup";
const LENGTH_BYTES = 4;

/**
 * Keeps unsaved edits on disk, so that they outlast the window. A backup is written before `keep` returns, since a
 * browser gives no time to finish anything when it reloads. To make that quick, a backup's file is a log: the whole
 * document, and then a patch for each edit.
 */
export class Backups {
  /** By address. `limit` is the size from which the log is begun again. */
  private readonly logs = new Map<
    string,
    { last: Backup; size: number; limit: number; stamp: string }
  >();
  /** The addresses of the backups that this window has read or written. Any other is a second window's. */
  private readonly own = new Set<string>();

  constructor(private readonly folder: string) {}

  /** A file that cannot be read is renamed, so that it is reported once and is not written over. */
  readAll(onProblem: (error: Error) => void): Backup[] {
    const names = fs.existsSync(this.folder) ? fs.readdirSync(this.folder) : [];
    return names
      .filter((name) => name.endsWith(ENDING))
      .flatMap((name) => {
        const file = join(this.folder, name);
        try {
          const backup = readLog(fs.readFileSync(file));
          this.own.add(backup.address);
          return backup;
        } catch (error) {
          const [aside, { message }] = [`${file}.unread`, error as Error];
          fs.renameSync(file, aside);
          onProblem(new Error(`The unsaved edits in ${aside} cannot be read: ${message}`));
          return [];
        }
      });
  }

  keep(backup: Backup): void {
    const { address, original, diskHash, content } = backup;
    const [file, log] = [this.fileOf(address), this.logs.get(address)];
    this.own.add(address);
    const goesOn =
      log?.last.original === original &&
      log.last.diskHash === diskHash &&
      log.size < log.limit &&
      // A write may have failed half way, and a second window of the workspace writes the same file.
      log.stamp === stampOf(file);
    if (goesOn) {
      if (content === log.last.content) return;
      const record = toRecord(diff(log.last.content, content));
      fs.appendFileSync(file, record);
      Object.assign(log, { last: backup, size: log.size + record.length, stamp: stampOf(file) });
    } else {
      const record = toRecord({ format: FORMAT, ...backup });
      fs.mkdirSync(this.folder, { recursive: true });
      fs.writeFileSync(`${file}.new`, record);
      fs.renameSync(`${file}.new`, file);
      const size = record.length;
      this.logs.set(address, { last: backup, size, limit: 2 * size + MB, stamp: stampOf(file) });
    }
  }

  forget(address: string): void {
    if (!this.own.delete(address)) return;
    this.logs.delete(address);
    for (const ending of ["", ".new"]) fs.rmSync(this.fileOf(address) + ending, { force: true });
  }

  private fileOf(address: string): string {
    return join(this.folder, createHash("sha256").update(address).digest("hex") + ENDING);
  }
}

function stampOf(file: string): string {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
}

function toRecord(value: unknown): Buffer {
  const [length, bytes] = [Buffer.alloc(LENGTH_BYTES), serialize(value)];
  length.writeUInt32LE(bytes.length);
  return Buffer.concat([length, bytes]);
}

/** A last record that is cut short is left out. */
function readLog(log: Buffer): Backup {
  const records: unknown[] = [];
  for (let start = LENGTH_BYTES; start <= log.length;) {
    const end = start + log.readUInt32LE(start - LENGTH_BYTES);
    if (end > log.length) break;
    // The arrays in a record are views of its bytes, and a page is sent all that is behind a view.
    records.push(deserialize(new Uint8Array(log.subarray(start, end))));
    start = end + LENGTH_BYTES;
  }
  if (records.length === 0) throw new Error("the file is cut short.");
  const [{ format, ...backup }, ...patches] = records as [Backup & { format: number }, ...Patch[]];
  if (format !== FORMAT) throw new Error("they are from a newer version of Framepull.");
  return { ...backup, content: patches.reduce(apply, backup.content) };
}
