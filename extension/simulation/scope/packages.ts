import type { RandomStream } from "../globals/seeded-random";
import type { ScriptParts } from "./hooks";
import { ModuleScope } from "./module-scope";

/**
 * One run of the script that holds a game's npm packages. Later versions of the game use it too. Each finds the
 * packages as their script left them, so it cannot tell that they have not run again.
 */
export class Packages {
  readonly parts: ScriptParts = { files: [], makers: [] };
  readonly scope: ModuleScope;
  private readonly exports: Record<string, object>;
  /** Where the random stream stood before the script ran, and after. */
  private readonly positions: [number, number];
  private readonly fileCount: number;

  /** Call it within a call of the game. `run` runs the script, and gives its exports. */
  constructor(
    private readonly hash: string,
    random: RandomStream,
    run: (parts: ScriptParts) => Record<string, object>,
    previous?: ModuleScope,
  ) {
    const before = random.position;
    this.exports = run(this.parts);
    this.positions = [before, random.position];
    this.fileCount = this.parts.files.length;
    this.scope = new ModuleScope(this.parts, new Map(), () => undefined, previous);
  }

  /** Whether running this script now would give the same. If so, the stream moves on as it would have. */
  standsFor(hash: string, random: RandomStream): boolean {
    if (hash !== this.hash || random.position !== this.positions[0]) return false;
    random.position = this.positions[1];
    return true;
  }

  exported(key: string): object {
    return this.exports[`_${key}`];
  }

  /** Undoes what the running game has done to the packages, and returns a function that does it again. */
  setAside(): () => void {
    const { scope, parts, fileCount } = this;
    const changes = scope.changes(true);
    scope.reset();
    // A file that is required within a function runs again when it is next needed.
    parts.files.length = fileCount;
    return () => {
      scope.reset();
      scope.apply(changes);
    };
  }
}
