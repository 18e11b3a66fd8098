import { MAX_HISTORY_CODE_BYTES, MAX_HISTORY_SNAPSHOT_BYTES, MB } from "../../protocol/limits";
import type { TickRecord } from "../../protocol/record";
import type { LoadedGame } from "../loaded-game";
import type { ReloadMemory } from "../reload/memory";
import { heldBytes, packedBytes, type Snapshot } from "../state/snapshot";

const SNAPSHOT_SECONDS = 0.5;
/** A state that is too large for this rate is snapshotted less often. About a minute of it fits the limit. */
const SNAPSHOT_BYTES_PER_SECOND = 0.5 * MB;

/** A seek runs the ticks since a snapshot. Where ticks are slow, snapshots come often enough to keep it this short. */
const SEEK_MS = 50;
/** Snapshots take no more than this share of the time, whatever that does to seeks. */
const MAX_SNAPSHOT_SHARE = 0.03;
/** Where seeks stay short, they take no more than this. */
const USUAL_SNAPSHOT_SHARE = 0.012;

/** One load of a game's code, with what the next reload needs to know about it. */
export interface Version {
  game: LoadedGame;
  /** Whether it came with an unsaved edit of an asset. */
  isDraft?: boolean;
  /** Set for such a version once the next has soon replaced it: about the memory that it keeps. */
  passingBytes?: number;
  /** For a game that can be reloaded: what the next reload needs to know, and the memory that this adds for `init`'s worlds. */
  memory?: ReloadMemory;
  initBytes?: number;
}

/** The world before a tick, and the code that ran from there. */
export interface Checkpoint {
  tick: number;
  snapshot: Snapshot;
  version: Version;
}

/** A game's past: a checkpoint now and then, and the record of every tick since the first. */
export class Timeline {
  /** By tick. Where the code changed or a value was set, there are two: one from before that, and one from after. */
  readonly checkpoints: Checkpoint[];
  /** By tick, the hash of each picture that was shown. */
  readonly pictures = new Map<number, number>();

  /** About how long a tick and a snapshot have been taking. */
  readonly costs = { tickMs: 0, snapshotMs: 0 };

  /** Hears that what came after a tick has been dropped, or may be different now. */
  onRewrite: ((tick: number) => void) | undefined;

  /** `leastSeconds` is the shortest time between checkpoints. */
  constructor(
    start: Checkpoint,
    private records: TickRecord[] = [],
    private readonly leastSeconds: number = SNAPSHOT_SECONDS,
  ) {
    this.checkpoints = [start];
  }

  get first(): number {
    return this.checkpoints[0].tick;
  }

  /** The tick after the last one that has a record. */
  get end(): number {
    return this.first + this.records.length;
  }

  get latest(): Checkpoint {
    return this.checkpoints.at(-1)!;
  }

  /** The tick at which the next checkpoint is due. */
  get nextDue(): number {
    const { tick, snapshot, version } = this.latest;
    const { fps } = version.game;
    const { tickMs, snapshotMs } = this.costs;
    const [forMemory, forSeeks] = [
      packedBytes(snapshot) / SNAPSHOT_BYTES_PER_SECOND,
      SEEK_MS / tickMs / fps,
    ];
    const forPlay = snapshotMs / 1000 / MAX_SNAPSHOT_SHARE;
    const usual = Math.max(forMemory, snapshotMs / 1000 / USUAL_SNAPSHOT_SHARE);
    // Where short seeks are out of reach anyway, it is better to keep a long history.
    const seconds = forPlay < 2 * forSeeks ? Math.min(usual, forSeeks) : forMemory;
    return tick + Math.ceil(Math.max(this.leastSeconds, forPlay, seconds) * fps);
  }

  /** The averages are long ones. If one slow snapshot put off the next by much, a seek between the two would be slow too. */
  noteCost(what: keyof Timeline["costs"], ms: number): void {
    this.costs[what] += (ms - this.costs[what]) / (what === "tickMs" ? 60 : 12);
  }

  append(record: TickRecord): void {
    this.records.push(record);
  }

  slice(from: number, to: number = this.end): TickRecord[] {
    return this.records.slice(from - this.first, to - this.first);
  }

  record(tick: number): TickRecord {
    return this.records[tick - this.first];
  }

  /** Replaces the record of a tick. The list may belong to a replay, which stays as it is. */
  amend(tick: number, record: TickRecord): void {
    this.records = this.records.with(tick - this.first, record);
  }

  /** Whether a reload or Set Value changed the game just before a tick. */
  isEditedAt(tick: number): boolean {
    return this.checkpoints.filter((each) => each.tick === tick).length > 1;
  }

  /** The last checkpoint at or before a tick. */
  before(tick: number): Checkpoint {
    return (
      this.checkpoints.findLast((checkpoint) => checkpoint.tick <= tick) ?? this.checkpoints[0]
    );
  }

  /** The first checkpoint after a tick. */
  after(tick: number): Checkpoint | undefined {
    return this.checkpoints.find((checkpoint) => checkpoint.tick > tick);
  }

  /** Adds a checkpoint, and drops the later ones, which no longer follow from it. */
  mark(checkpoint: Checkpoint): void {
    const later = this.checkpoints.findIndex(({ tick }) => tick > checkpoint.tick);
    if (later >= 0) this.checkpoints.length = later;
    // After several reloads at one tick, only the checkpoints of the first and the last code are of use.
    if (this.checkpoints.at(-2)?.tick === checkpoint.tick) this.checkpoints.pop();
    this.checkpoints.push(checkpoint);
  }

  /** Forgets what came after a tick. */
  cut(tick: number): void {
    this.records.length = tick - this.first;
    while (this.latest.tick > tick) this.checkpoints.pop();
    this.forgetPictures(tick + 1);
    this.onRewrite?.(tick);
  }

  /** New code draws other pictures from this tick on. */
  forgetPictures(fromTick: number): void {
    for (const tick of this.pictures.keys()) if (tick >= fromTick) this.pictures.delete(tick);
  }

  /** Forgets what is older than `seconds`, and more if it takes too much room. Returns the records that it drops. */
  trim(seconds: number): TickRecord[] {
    const { checkpoints, first, latest } = this;
    const oldestWanted = latest.tick - seconds * latest.version.game.fps;
    let keep = checkpoints.length - 1;
    let [snapshotBytes, codeBytes, dataBytes] = [heldBytes(latest.snapshot), 0, 0];
    const counted = new Set(latest.version.game.assets.held);
    const packages = new Set(latest.version.game.scope.shared);
    for (; keep > 0 && checkpoints[keep].tick > oldestWanted; keep--) {
      const { snapshot, version } = checkpoints[keep - 1];
      const { game, initBytes = 0 } = version;
      const later = checkpoints[keep];
      if (snapshot !== later.snapshot) snapshotBytes += heldBytes(snapshot);
      if (game !== later.version.game && !version.passingBytes) {
        codeBytes += game.bytes;
        dataBytes += game.scope.own.bytes + initBytes;
        for (const each of game.scope.shared)
          if (packages.size < packages.add(each).size) dataBytes += each.bytes;
        for (const data of game.assets.held) {
          if (counted.size < counted.add(data).size) dataBytes += data.byteLength;
        }
      }
      if (snapshotBytes > MAX_HISTORY_SNAPSHOT_BYTES || codeBytes > MAX_HISTORY_CODE_BYTES) break;
      if (
        snapshotBytes + codeBytes + dataBytes >
        MAX_HISTORY_SNAPSHOT_BYTES + MAX_HISTORY_CODE_BYTES
      )
        break;
    }
    checkpoints.splice(0, keep);
    for (let tick = first; tick < this.first; tick++) this.pictures.delete(tick);
    return this.records.splice(0, this.first - first);
  }

  /** Keeps every tick. While checkpoints take too much room, it drops one where they lie closest. */
  thin(): void {
    const all = this.checkpoints;
    let bytes = all.reduce((sum, { snapshot }) => sum + heldBytes(snapshot), 0);
    while (bytes > MAX_HISTORY_SNAPSHOT_BYTES) {
      let [spare, leastGap] = [0, Infinity];
      for (let i = 1; i < all.length - 1; i++) {
        const gap = all[i + 1].tick - all[i - 1].tick;
        const isSpare = all[i - 1].version === all[i + 1].version && all[i].tick < all[i + 1].tick;
        if (gap < leastGap && isSpare) [spare, leastGap] = [i, gap];
      }
      if (spare === 0) return;
      bytes -= heldBytes(all.splice(spare, 1)[0].snapshot);
    }
  }
}
