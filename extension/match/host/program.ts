import { strToU8 } from "fflate";
import type { Deflate } from "../../assets/picture-codec";
import { MAX_PROGRAM_BYTES, MAX_PROGRAM_FILES, MB } from "../../protocol/limits";
import type { GameProgram } from "../../protocol/sandbox-messages";
import type { LoadedGame } from "../../simulation/loaded-game";
import { hashBytes } from "../../simulation/state/hash-bytes";
import { CannotSend } from "./rollback-feed";

/** The relay adds the runtime, which is far smaller than this. */
const RUNTIME_BYTES = 1 * MB;

/** A game's script and assets, and nothing else of it. Throws `CannotSend` if they are too large for guests. */
export function programOf(
  { scope, assets: { deflated: assets } }: LoadedGame,
  deflate: Deflate,
): GameProgram {
  const code = strToU8(scope.script.text);
  // No program has the id that stands for loading.
  const program = { id: (hashBytes(code) >>> 0) + 1, script: deflate(code), assets };
  const files = [program.script, ...Object.values(assets)];
  const bytes = files.reduce((sum, { length }) => sum + length, RUNTIME_BYTES);
  if (bytes <= MAX_PROGRAM_BYTES && files.length < MAX_PROGRAM_FILES) return program;
  throw new CannotSend(
    `the game is larger than the ${MAX_PROGRAM_BYTES / MB} MB in ${MAX_PROGRAM_FILES} files that a guest can be sent`,
  );
}
