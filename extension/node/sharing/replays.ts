import type { Divergence } from "../../protocol/jobs";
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
    const job = { recording: { ...run, hashes: [], outlines: [] } };
    const { recording, failure } = await runJob(distFolder, bundle, job, { signal });
    const { hashes } = recording!;
    // New code that came in the past may throw before the records end.
    const records = run.records.slice(0, hashes.length + 1);
    if (known.ticks > 0 && hashes[known.ticks - 1] !== known.hash) {
      const thrown = failure ? ` ${jobError(failure, bundle).message}` : "";
      throw new Error(
        "The game is not deterministic, so a replay would not show what happened. " +
          `Rewind it to see which part of the state differs.${thrown}`,
      );
    }
    return encodeReplay({
      game: { id, title, name: gameName(source), code: codeHash(bundle) },
      ...recording!,
      records,
    });
  };
}

/** Empty if the code is the same. Games were built another way in the days of format 1, so its hash cannot tell. */
export function describeCodeChange(bundle: Bundle, { game, origin }: Replay): string {
  const hasChanged = codeHash(bundle) !== game.code && !(origin.isFormat1 && bundle.sourceMap);
  return hasChanged ? "The game's code has changed since this replay was recorded." : "";
}

export function describeDivergence({ tick, part }: Divergence): string {
  const start = `The replay diverges at tick ${tick}:`;
  if (part?.tick === tick) return `${start} ${part.path} is not what was recorded.`;
  const later = part ? ` By tick ${part.tick}, ${part.path} differs.` : "";
  return `${start} the state after it is not the one that was recorded.${later}`;
}

/** What a viewer should know about a replay under some code. Empty if all is as recorded. */
export async function checkReplay(
  distFolder: string,
  bundle: Bundle,
  replay: Replay,
  signal: AbortSignal,
): Promise<string> {
  const { divergence, failure } = await runJob(
    distFolder,
    bundle,
    { recording: replay },
    { signal },
  );
  const changed = describeCodeChange(bundle, replay);
  if (divergence) return `${changed} ${describeDivergence(divergence)}`.trim();
  // The panel shows what is thrown when it gets there.
  return changed && !failure ? `${changed} Its states are still the same.` : changed;
}
