// While an author draws, the game is reloaded many times a second. Keeping each of those versions would push the
// play that came before out of the history, so they share a small room of their own, and most are dropped.
import { MAX_HISTORY_DRAFT_BYTES } from "../../protocol/limits";
import { heldBytes } from "../state/snapshot";
import type { Checkpoint, Timeline, Version } from "./timeline";

/** A draft that lasts longer than this may have been played, and is kept like saved code. */
const PASSING_SECONDS = 10;
/** A version has the checkpoints at its two ends, and two of its `init`. */
const SNAPSHOTS_IN_VERSION = 4;
/** What even the smallest script keeps in tables of names and in compiled code, by a heap snapshot. */
const LEAST_VERSION_BYTES = 32 * 1024;

/** Whether the versions that ran between two neighbouring checkpoints have been dropped. */
export function isGap(from: Checkpoint, next: Checkpoint): boolean {
  return from.version !== next.version && from.tick < next.tick;
}

/** Call it once a reload has replaced `old`. It drops the drafts that leave the shortest gaps. */
export function thinDrafts({ checkpoints, latest, pictures }: Timeline, old: Version): void {
  const { game, isDraft } = old;
  const start = checkpoints.find(({ version }) => version === old);
  if (!isDraft || !start || latest.tick - start.tick > PASSING_SECONDS * game.fps) return;
  const shared = new Set(latest.version.game.assets.held);
  old.passingBytes = game.assets.held.reduce(
    (sum, data) => sum + (shared.has(data) ? 0 : data.byteLength),
    LEAST_VERSION_BYTES +
      game.bytes +
      game.scope.own.bytes +
      SNAPSHOTS_IN_VERSION * heldBytes(start.snapshot),
  );

  for (;;) {
    let bytes = 0;
    let spare: { from: number; to: number; gap: number } | undefined;
    for (let from = 1, to; from < checkpoints.length; from = to) {
      const { version } = checkpoints[from];
      for (to = from; checkpoints[to]?.version === version;) to++;
      const isWhole = checkpoints[from - 1].version !== version && to < checkpoints.length;
      if (!version.passingBytes || !isWhole) continue;
      bytes += version.passingBytes;
      const gap = checkpoints[to].tick - checkpoints[from - 1].tick;
      if (!spare || gap < spare.gap) spare = { from, to, gap };
    }
    if (!spare || bytes <= MAX_HISTORY_DRAFT_BYTES) return;
    // Those ticks are now drawn with older assets than they were.
    for (let { tick } = checkpoints[spare.from]; tick < checkpoints[spare.to].tick; tick++)
      pictures.delete(tick);
    checkpoints.splice(spare.from, spare.to - spare.from);
  }
}
