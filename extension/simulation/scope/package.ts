import type { RandomStream } from "../globals/seeded-random";
import { isReference, keysOf, sameItems } from "../state/contents";
import { whyUncopyable } from "../state/pack";
import { CONTENTS, REMOVED } from "./baseline";
import type { ScriptParts } from "./hooks";
import { ModuleScope, type Changes } from "./module-scope";

/**
 * One run of the script of an npm package. Later versions of the game use it too. Each finds the
 * package as its script left it, so it cannot tell that it has not run again.
 */
export class Package {
  readonly parts: ScriptParts = { files: [], makers: [] };
  readonly exports: object;
  readonly scope: ModuleScope;
  /** Where the random stream stood before the script ran, and after. */
  private readonly positions: [number, number];
  private readonly frames: [object: object, frame: unknown[]][];
  private readonly hasGenerators: boolean;

  /** Call it within a call of the game. `run` runs the script, and gives its exports. */
  constructor(random: RandomStream, run: (parts: ScriptParts) => object, previous?: ModuleScope) {
    const before = random.position;
    this.exports = run(this.parts);
    this.positions = [before, random.position];
    this.scope = new ModuleScope(this.parts, new Map(), () => undefined, previous);
    const objects = this.scope.members.map(({ value }) => value).filter(isReference);
    this.hasGenerators = objects.some(
      (object) => whyUncopyable(object) === "generator" && !Object.hasOwn(object, "next"),
    );
    this.frames = objects.map((object) => [object, frameOf(object)]);
  }

  /** Whether running the script now would draw the same. If so, the stream moves on as it would have. */
  standsFor(random: RandomStream): boolean {
    const [before, after] = this.positions;
    if (before === after) return true;
    if (random.position !== before) return false;
    random.position = after;
    return true;
  }

  /** What has been done to it since its script ran. Undefined if some of that cannot be undone, such as a freeze or a new getter. */
  undoableChanges(): Changes | undefined {
    const isAsMade = this.frames.every(([object, frame]) => sameItems(frame, frameOf(object)));
    if (this.hasGenerators || !isAsMade) return undefined;
    const changes = this.scope.changes(true);
    for (const [object, change] of changes) {
      for (const key of Reflect.ownKeys(change)) {
        const field =
          key !== CONTENTS && key !== REMOVED && Object.getOwnPropertyDescriptor(object, key);
        const isNew = this.scope.nameOf(object)!.baseline!.first(key) === undefined;
        const isOrdinary =
          field &&
          field.writable &&
          (!isNew || (field.configurable && (field.enumerable || typeof key === "symbol")));
        if (field && !isOrdinary) return undefined;
      }
    }
    return changes;
  }

  /** Makes it as its script left it, but for these changes. */
  reset(changes: Changes = new Map()): void {
    this.scope.reset();
    this.scope.apply(changes);
  }
}

/** What a baseline does not bring back of an object. It overlooks a function's fields that are not enumerable. */
function frameOf(object: object): unknown[] {
  const hidden =
    typeof object === "function" && Reflect.ownKeys(object).length - keysOf(object).length;
  return [Object.getPrototypeOf(object), Object.isExtensible(object), hidden];
}
