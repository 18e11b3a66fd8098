import type { RandomStream } from "../globals/seeded-random";
import { keysOf } from "../state/contents";
import { Baselines } from "./baselines";
import { FROZEN, isFieldKey, type Changes } from "./change";
import { nameAll } from "./names";
import { outsideNames } from "./outside";
import type { Root } from "./roots";
import type { Script } from "./script";

/**
 * One run of the script of an npm package, or one reading of a large JSON file. Later versions of the game use it too.
 * Each finds the package as its script left it, so it cannot tell that it has not run again.
 */
export class Package {
  readonly exports: object;
  readonly roots: Root[];
  readonly baselines = new Baselines();
  /** Where the random stream stood before the script ran, and after. */
  private readonly positions: [number, number];
  /** A baseline overlooks a function's fields that are not enumerable, so they are counted. */
  private readonly hiddenFields: [object, number][];

  /** Call it within a call of the game. `run` runs the script. */
  constructor(
    readonly script: Script,
    random: RandomStream,
    run: () => { exports: object; roots: Root[] },
  ) {
    const before = random.position;
    ({ exports: this.exports, roots: this.roots } = run());
    this.positions = [before, random.position];
    nameAll(this.baselines, this.roots, { others: [outsideNames().baselines] });
    this.hiddenFields = [];
    for (const member of this.baselines.members)
      if (typeof member === "function") this.hiddenFields.push([member, countHidden(member)]);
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
    const { baselines, hiddenFields } = this;
    if (
      !baselines.hasFirstPrototypes() ||
      hiddenFields.some(([each, count]) => countHidden(each) !== count)
    )
      return undefined;
    const changes = baselines.findChanges(new Map());
    for (const [object, change] of changes) {
      if (FROZEN in change) return undefined;
      for (const key of Reflect.ownKeys(change).filter(isFieldKey)) {
        const field = Object.getOwnPropertyDescriptor(object, key);
        const isNew = !baselines.keys(object).includes(key);
        const isOrdinary =
          field?.writable &&
          (!isNew || (field.configurable && (field.enumerable || typeof key === "symbol")));
        if (field && !isOrdinary) return undefined;
      }
    }
    return changes;
  }

  /** Takes back the changes that it has, and makes others. */
  swap(present: Changes, wanted: Changes = new Map()): void {
    for (const [object, change] of present) this.baselines.undo(object, change);
    for (const [object, change] of wanted) this.baselines.apply(object, change);
  }
}

function countHidden(object: object): number {
  return Reflect.ownKeys(object).length - keysOf(object).length;
}
