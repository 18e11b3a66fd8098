// Finds the lines that change a value, by running one tick again and watching.
import type { StatePath } from "../protocol/state-rows";
import type { Place } from "../protocol/status";
import { Simulation } from "../simulation/simulation";
import { isReference, sameItems } from "../simulation/state/contents";
import { behindProxy, kindOf } from "../simulation/state/kinds";
import { childAt, follow } from "../simulation/state/steps";
import type { Past } from "./past";
import { gameStack } from "./script-places";
import { assignmentsIn, stepThrough, type Breakpoint } from "./stepper";
import { CHANGING_METHODS, kindOfValue } from "./values";

/** A value, by the steps to it from an object of a simulation. */
export interface Watched {
  start: unknown;
  steps: StatePath;
}

/** `contents` is the value in a list of its own, the items of a list, or empty if there is no value. */
export interface SeenWrite {
  contents: unknown[];
  places: Place[];
}

export interface Writes {
  /** The game after the tick. */
  simulation: Simulation;
  before: unknown[];
  /** Undefined if the value changes, and the lines could not be found. */
  seen: SeenWrite[] | undefined;
}

/**
 * Setters on the fields along the path catch most writes, and cost nothing. They cannot catch a write to a variable or to a
 * #private field. If one has slipped through, the tick runs again under the inspector: with breakpoints where the names on the
 * path are assigned to, and if that misses it too, a statement at a time.
 */
export function findWrites(
  past: Past,
  tick: number,
  choose: (simulation: Simulation) => Watched,
): Writes {
  // Code that has once met an object with a setter stays several times slower, so the code and the objects are copies.
  const opened = past.open(tick);
  const snapshot = opened.snapshot({ isTemporary: true });
  const start = snapshot.obstacle ? snapshot : { ...snapshot, objects: undefined };
  const game = opened.game.copy!();
  const attempt = (watch: (log: WriteLog, run: () => void) => void): WriteLog & Writes => {
    const simulation = Simulation.restore(game, start);
    // What the author has set is no write of the game's.
    const { sets = [], ...record } = past.record(tick);
    game.setValues!(simulation.world.state, sets);
    const log = new WriteLog(choose(simulation));
    const before = log.last;
    watch(log, () => simulation.step(record));
    log.check();
    return Object.assign(log, { simulation, before, seen: log.hasMissed ? undefined : log.writes });
  };
  const trapped = attempt(withSetters);
  // To stop here would stop the author's own debugger too.
  if (trapped.seen || past.session.version.game.plainCopy) return trapped;
  const inspect = (breakpoints?: Breakpoint[]): Writes =>
    attempt((log, run) => {
      const onPause = (places: Place[] | undefined): boolean => {
        if (places) log.note(() => places);
        else log.check();
        // Stepping through all is slow, so it stops once the value is what the tick leaves it as.
        return log.hasMissed || (!breakpoints && sameItems(log.last, trapped.last));
      };
      stepThrough(run, onPause, breakpoints);
    });
  const names = trapped.watched.steps.flatMap((step) =>
    typeof step === "string" ? step.split(" ")[0] : [],
  );
  const { text } = game.scope.script;
  const stopped = inspect(assignmentsIn(text, [...names, "length"]));
  return stopped.seen ? stopped : inspect();
}

class WriteLog {
  readonly writes: SeenWrite[] = [];
  hasMissed = false;
  last: unknown[];

  constructor(readonly watched: Watched) {
    this.last = this.read();
  }

  /** Call it where the value should be as it was last seen. */
  check(): void {
    this.hasMissed = this.update() || this.hasMissed;
  }

  /** Call it where the value may just have been written. */
  note(places: () => Place[]): void {
    if (this.update()) this.writes.push({ contents: this.last, places: places() });
  }

  private update(): boolean {
    const { last } = this;
    return !sameItems(last, (this.last = this.read()));
  }

  private read(): unknown[] {
    const found = follow(this.watched.start, this.watched.steps);
    const value = behindProxy(found?.value) as object;
    if (kindOfValue(value) === "list") return Array.from(kindOf(value).items(value));
    return found ? [value] : [];
  }
}

function withSetters(log: WriteLog, run: () => void): void {
  const { start, steps } = log.watched;
  const undos = new Map<unknown, (() => void)[]>();
  const around = <Result>(write: () => Result): Result => {
    lift();
    log.check();
    try {
      return write();
    } finally {
      log.note(gameStack);
      lay();
    }
  };
  /** Puts a property in place of an object's own, or in front of one that it inherits. */
  const shadow = (holder: object, key: PropertyKey, trap: PropertyDescriptor): void => {
    const own = Object.getOwnPropertyDescriptor(holder, key);
    const standIn = { ...trap, configurable: true, enumerable: !!own?.enumerable };
    if (!Reflect.defineProperty(holder, key, standIn)) return;
    undos.get(holder)!.push(() => {
      // The game may have deleted it.
      if (!Object.hasOwn(holder, key)) return;
      if (own) Object.defineProperty(holder, key, own);
      else Reflect.deleteProperty(holder, key);
    });
  };
  const lay = (): void => {
    let value = start;
    for (let at = 0; at <= steps.length && isReference(value); at++) {
      const holder = behindProxy(value);
      const child = at < steps.length ? childAt(holder, steps[at]) : undefined;
      const { holds } = kindOf(holder);
      if (!undos.has(holder)) undos.set(holder, []);
      for (const name of holds === "nothing" ? [] : CHANGING_METHODS) {
        const method: unknown = Reflect.get(holder, name);
        if (typeof method !== "function") continue;
        shadow(holder, name, { value: (...args: []) => around(() => method.apply(holder, args)) });
      }
      const key = child?.key as PropertyKey;
      if (child && holds !== "pairs" && Object.getOwnPropertyDescriptor(holder, key)?.writable) {
        const set = (other: unknown): unknown => around(() => Reflect.set(holder, key, other));
        shadow(holder, key, { get: () => child.value, set });
      }
      value = child?.value;
    }
  };
  const lift = (): void => {
    for (const each of undos.values()) each.reverse().forEach((undo) => undo());
    undos.clear();
  };
  lay();
  try {
    run();
  } finally {
    lift();
  }
}
