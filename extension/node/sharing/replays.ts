import { version } from "../../../package.json";
import type { Divergence, JobResult } from "../../protocol/jobs";
import type { Bundle } from "../../protocol/script";
import type { Supervisor } from "../../runtime/supervisor";
import type { GameSource } from "../game-source";
import { jobError, runJob } from "../run-job";
import { codeHash, encodeReplay, gameName, type Replay } from "./replay-file";

/** Runs a game's history again in another process, which gives each tick its hash, and encodes it. */
export async function recordReplay(
  distFolder: string,
  supervisor: Supervisor,
  source: GameSource,
): Promise<(signal: AbortSignal) => Promise<Uint8Array>> {
  const { id, title, known, ...run } = await supervisor.ask("recording");
  const bundle = supervisor.bundle!;
  if (run.records.length === 0)
    throw new Error("Nothing has been played since the code last changed.");
  return async (signal) => {
    const job = { recording: { ...run, hashes: [], outlines: [] }, stateHashAfter: known.ticks };
    const { recording, failure, stateHash } = await runJob(distFolder, bundle, job, { signal });
    const { hashes } = recording!;
    // New code that came in the past may throw before the records end.
    const records = run.records.slice(0, hashes.length + 1);
    if (known.ticks > 0 && stateHash !== known.hash) {
      const thrown = failure ? ` ${jobError(failure, bundle).message}` : "";
      throw new Error(
        "The game is not deterministic, so a replay would not show what happened. " +
          `Rewind it in a solo game to see which part of the state differs.${thrown}`,
      );
    }
    return encodeReplay({
      game: { id, title, name: gameName(source), code: codeHash(bundle) },
      ...recording!,
      records,
    });
  };
}

export function isFromOtherVersion({ recordedBy }: Replay): boolean {
  return recordedBy !== version;
}

/** Says what has changed since a replay was recorded, given how it has just played. Empty if there is nothing to say. */
export function describeChange(
  bundle: Bundle,
  replay: Replay,
  { divergence, failure }: JobResult,
): string {
  const isSameCode = codeHash(bundle) === replay.game.code;
  // Two versions may build the same source into different code, so the hash cannot show that an author has changed it.
  const mayBeSameSource = isSameCode || (isFromOtherVersion(replay) && bundle.sourceMap);
  if (!mayBeSameSource) return "The game's code has changed since this replay was recorded.";
  if (!isFromOtherVersion(replay)) return "";

  const versions = `This replay was recorded with Framepull ${replay.recordedBy}, and this is ${version}.`;
  // A replay that ends with a tick that threw has no hash for that tick, and is meant to throw again.
  const threw = replay.hashes.length < replay.records.length;
  if (!divergence && (!failure || threw)) return "";
  if (!divergence) return `${versions} A change in Framepull may be why it fails.`;
  return isSameCode
    ? `${versions} The game's code is the same, and plays differently because Framepull has changed.`
    : `${versions} It plays differently because Framepull has changed, unless you have changed the game too.`;
}

export function describeDivergence({ tick, part }: Divergence): string {
  const start = `The replay diverges at tick ${tick}:`;
  if (part?.tick === tick) return `${start} ${part.path} is not what was recorded.`;
  const later = part ? ` By tick ${part.tick}, ${part.path} differs.` : "";
  return `${start} the state after it is not the one that was recorded.${later}`;
}
