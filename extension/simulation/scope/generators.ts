// A game's generator as data: a site, the `yield` at which it stands, and its variables. bundler/instrument/generators.ts
// writes the calls of `Frame`.
import { ANYTHING } from "./closures";
import type { Site } from "./script";
import { SharedVariable, Variables, type Access } from "./variables";

type Way = "next" | "return" | "throw";
type Body = (this: unknown, frame: Frame) => Generator;

const FINISHED: Generator = (function* () {})();
FINISHED.next();
const NATIVE: Generator = Object.getPrototypeOf(Object.getPrototypeOf(FINISHED));

/** One run of a generator's body. A frame that has no native generator yet is only data, and starts a new frame to go on. */
export class Frame {
  /** The `yield` that a new run is skipping to, or 0. */
  to = 0;
  /** Set for a copy, which may be woken any number of times. */
  private isKept = false;
  /** Set if it shares a variable with a closure of the module scope, so that a new run could not take its place. */
  private isTied = false;
  private native: Generator | undefined;
  private held: unknown[] = [];
  private listed: { place: number; variables: Variables } | undefined;
  private locals: Access = () => undefined;

  /** `place` is the `yield` at which it stands, or 0 before its start. `saved` has the variables that it has there, with a gap for a new function. */
  constructor(
    readonly site: Site,
    private readonly body: Body,
    private readonly captured: Variables,
    public place: number = 0,
    private saved: SharedVariable[] | undefined = [],
  ) {}

  get isResumable(): boolean {
    return !this.isTied && this.site.info.yields![this.place - 1] !== null;
  }

  get anything(): object {
    return ANYTHING;
  }

  /** What it has captured, then its own variables, then the values that it holds. */
  get variables(): Variables {
    const { captured, listed } = this;
    if (listed?.place === this.place) return listed.variables;
    const own = this.site.info.yields![this.place - 1] ?? [];
    const first = captured.names.length;
    const access: Access = (at, value) => {
      if (at < first) return value ? captured.set(at, value[0]) : captured.get(at);
      const variable = this.saved?.[at - first];
      if (variable) return value ? (variable.value = value[0]) : variable.value;
      const number = heldNumber(own[at - first]);
      if (number === undefined) return this.locals(at - first, value);
      return value ? this.set(number, value[0]) : this.get(number);
    };
    const variables = new Variables(
      [...captured.names, ...own],
      (at) => at >= first || captured.isMutable(at),
      access,
    );
    this.listed = { place: this.place, variables };
    return variables;
  }

  /** For a generator that the script's top level has made: a frame that stays where this one stands, so that a restore can go back to it. */
  kept(): Frame {
    const { site, body, captured, place, variables } = this;
    const [start, end] = site.info.range;
    this.isTied = site.part.code.sites.some(
      ({ range, captures, mutable }) =>
        range[0] > start &&
        range[1] < end &&
        captures.slice(0, mutable).some((name) => site.info.yields![place - 1]?.includes(name)),
    );
    if (!this.isResumable) return this;
    const own = variables.values.slice(captured.names.length);
    const saved = own.map((value) => Object.assign(new SharedVariable(), { value }));
    const copy = new Frame(site, body, captured, place, saved);
    copy.isKept = true;
    return copy;
  }

  /** This frame if it is running, and otherwise a new one that has been run up to the same `yield`. */
  awake(): Frame {
    const { site, body, captured, place, saved } = this;
    if (!saved) return this;
    const frame = new Frame(site, body, captured);
    [frame.to, frame.saved] = [place, undefined];
    const names = site.info.yields![place - 1] ?? [];
    const numbers = names.map(heldNumber);
    numbers.forEach((number, at) => number !== undefined && frame.set(number, saved[at].value));
    frame.native = body.call(captured.get(captured.names.indexOf("this")), frame);
    if (place > 0) NATIVE.next.call(frame.native);
    const locals = new Variables(names, () => true, frame.locals);
    saved.forEach((variable, at) => {
      if (numbers[at] !== undefined || !variable) return;
      // A function that an edit has declared has no value in a snapshot until the generator has run again.
      const isDeclared = typeof locals.get(at) === "function" && locals.get(at) !== ANYTHING;
      if (variable.value !== undefined || !isDeclared) locals.set(at, variable.value);
      if (!this.isKept) variable.standFor(locals, at);
    });
    return frame;
  }

  resume(way: Way, value: unknown): IteratorResult<unknown> {
    if (way === "return") this.held[0] = value;
    return NATIVE[way].call(this.native!, value as never);
  }

  at(place: number, locals: Access, value?: unknown): unknown {
    [this.place, this.locals, this.to] = [place, locals, 0];
    // A `finally` may have overruled a `return`.
    if (this.held[0] !== undefined && !this.site.info.yields![place - 1]?.includes("(0)"))
      this.held[0] = undefined;
    return value;
  }

  runs(first: number, last: number): boolean {
    return this.to === 0 || (this.to >= first && this.to <= last);
  }

  get(number: number): unknown {
    return this.held[number];
  }

  set(number: number, value: unknown): unknown {
    return (this.held[number] = value);
  }

  /** Leaves a `try` again as it was left before: by the error that is held, by a return if this gives true, or at its end. */
  returns(number: number): boolean {
    const way = this.held[number];
    if (Array.isArray(way)) throw way[0];
    return way as boolean;
  }

  /** What a `for … of` or a `yield*` goes through. A run that skips enters it with one step that leaves the iterator alone. */
  iterate(number: number, method: string, source: unknown): Iterable<unknown> {
    let isSkipping = this.to > 0;
    const iterator = (
      isSkipping ? this.get(number) : this.set(number, open(source, method))
    ) as Generator;
    const forwarded = {
      next(value: unknown): IteratorResult<unknown> {
        if (!isSkipping) return iterator.next(value);
        isSkipping = false;
        return { value: ANYTHING, done: false };
      },
      return: iterator.return && ((value: unknown) => iterator.return(value)),
      throw: iterator.throw && ((error: unknown) => iterator.throw(error)),
    };
    return { [Symbol.iterator]: () => forwarded };
  }
}

/** The number in a name such as `(3)`, which stands for a value that a frame holds. */
export function heldNumber(name: string): number | undefined {
  return name.startsWith("(") ? Number(name.slice(1, -1)) : undefined;
}

/** What a game gets by calling a generator function. A snapshot can put another frame into it. */
export class GameGenerator {
  #frame: Frame | undefined;

  /** It has no frame once it has finished. */
  static frameOf(generator: GameGenerator): Frame | undefined {
    return generator.#frame;
  }

  static withFrame(generator: GameGenerator, frame: Frame | undefined): GameGenerator {
    generator.#frame = frame;
    return generator;
  }

  next(value?: unknown): IteratorResult<unknown> {
    return this.#resume("next", value);
  }

  return(value?: unknown): IteratorResult<unknown> {
    return this.#resume("return", value);
  }

  throw(error?: unknown): IteratorResult<unknown> {
    return this.#resume("throw", error);
  }

  #resume(way: Way, value: unknown): IteratorResult<unknown> {
    if (!this.#frame) return FINISHED[way](value);
    const frame = (this.#frame = this.#frame.awake());
    let result: IteratorResult<unknown> | undefined;
    try {
      return (result = frame.resume(way, value));
    } finally {
      this.#frame = result?.done === false ? frame : undefined;
    }
  }
}

// It inherits the tag, `Symbol.iterator`, and whatever helpers the engine has for iterators.
Object.setPrototypeOf(GameGenerator.prototype, NATIVE);
Object.defineProperty(GameGenerator, "name", { value: "Generator" });

/** Those that a restore has made, and that wait for their sources to be filled. */
const unopened = new Set<Cursor>();

/** An iterator of a built-in collection that knows what it goes through, and how far it has got. */
export class Cursor {
  #source: unknown;
  #method: PropertyKey = "";
  #iterator: Iterator<unknown> = FINISHED;
  #steps = 0;

  /** The source, the name of its method that gives the iterator, and the number of items that lie behind. */
  get place(): [unknown, PropertyKey, number] {
    const source = this.#source;
    if (!unopened.has(this) && (source instanceof Map || source instanceof Set)) {
      // Items that lie behind may have been deleted, and only those ahead can be counted.
      this.#steps = source.size;
      while (!this.#iterator.next().done) this.#steps--;
      this.#open();
    }
    return [source, this.#method, this.#steps];
  }

  set place([source, method, steps]: [unknown, PropertyKey, number]) {
    [this.#source, this.#method, this.#steps] = [source, method, steps];
    unopened.add(this);
  }

  /** Call it once a restore has given every collection its items. */
  static openAll(): void {
    for (const cursor of unopened) cursor.#open();
    unopened.clear();
  }

  next(): IteratorResult<unknown> {
    if (unopened.delete(this)) this.#open();
    for (;;) {
      this.#steps++;
      const result = this.#iterator.next();
      // A `for … in` passes over a key that has been deleted meanwhile.
      if (result.done || this.#method !== "in" || (result.value as string) in Object(this.#keys[0]))
        return result;
    }
  }

  /** The source of a `for … in` is its object, and then the keys that this had at the start. */
  get #keys(): unknown[] {
    return this.#source as unknown[];
  }

  #open(): void {
    const source = this.#source as Record<PropertyKey, () => Iterator<unknown>>;
    this.#iterator = this.#method === "in" ? this.#keys.slice(1).values() : source[this.#method]();
    for (let step = 0; step < this.#steps; step++) this.#iterator.next();
  }
}

const BUILT_INS: object[] = [Array, String, Map, Set, Object.getPrototypeOf(Int8Array)].map(
  ({ prototype }) => prototype,
);

/** `method` is "" for the source's own iterator, "in" for its keys, or the name of a method such as "values". */
function open(source: unknown, method: string): Iterator<unknown> {
  const key = method || Symbol.iterator;
  const make = (source as Record<PropertyKey, () => Iterable<unknown>> | undefined)?.[key];
  if (method === "in") {
    const keys = [source];
    for (const each in source as object) keys.push(each);
    source = keys;
  } else if (typeof make !== "function") {
    throw new TypeError(
      method ? `${method} is not a function` : `${typeof source} is not iterable`,
    );
  } else if (!BUILT_INS.some((prototype) => Reflect.get(prototype, key) === make)) {
    const made = make.call(source);
    return method ? made[Symbol.iterator]() : (made as unknown as Iterator<unknown>);
  }
  const cursor = Object.assign(new Cursor(), { place: [source, key, 0] });
  Cursor.openAll();
  return cursor;
}
