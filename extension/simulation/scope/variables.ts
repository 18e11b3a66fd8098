/** Reads the variable with an index, or assigns to it if it is given a value. */
export type Access = (at: number, value?: [unknown]) => unknown;

/** Variables that only the script itself can reach: a module's, a generator's, or those that a closure has captured. */
export class Variables {
  constructor(
    readonly names: readonly string[],
    /** Whether the variable with an index can change between ticks. */
    readonly isMutable: (at: number) => boolean,
    private readonly access: Access,
  ) {}

  /** Values that are not variables, but are just as hidden, such as the target of a proxy. */
  static fixed(names: string[], values: unknown[]): Variables {
    return new Variables(
      names,
      () => false,
      (at) => values[at],
    );
  }

  get values(): unknown[] {
    return this.names.map((_, at) => this.get(at));
  }

  /** A variable whose declaration has not been reached, as after an early return, counts as undefined. */
  get(at: number): unknown {
    try {
      return this.access(at);
    } catch {
      return undefined;
    }
  }

  set(at: number, value: unknown): void {
    try {
      this.access(at, [value]);
    } catch {
      // Its declaration has not been reached, so nothing can read it either.
    }
  }
}

/** One variable that closures share. A closure that is made again from a snapshot reaches it through `value`. */
export class SharedVariable {
  #own: unknown;
  #home: Variables | undefined;
  #at = 0;

  get value(): unknown {
    return this.#home ? this.#home.get(this.#at) : this.#own;
  }

  set value(value: unknown) {
    if (this.#home) this.#home.set(this.#at, value);
    else this.#own = value;
  }

  get hasHome(): boolean {
    return !!this.#home;
  }

  /** Makes it stand for a real variable from now on. */
  standFor(home: Variables, at: number): this {
    [this.#home, this.#at, this.#own] = [home, at, undefined];
    return this;
  }
}

/** A name without what esbuild may have added to it, which differs from build to build. */
export function stemOf(name: string): string {
  return name.replace(/^_+|\d+$/g, "");
}

/** The index of a name in a list that another build may have made. It is -1 if there is none, or if several could be meant. */
export function indexOfName(names: readonly string[], name: string): number {
  if (names.includes(name)) return names.indexOf(name);
  const [found, second] = names.filter((other) => stemOf(other) === stemOf(name));
  return second === undefined ? names.indexOf(found) : -1;
}
