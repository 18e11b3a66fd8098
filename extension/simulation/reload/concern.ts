import { originOf } from "../state/origins";

/** Something that a save could not do, in a sentence or two for the author. */
export interface Concern {
  text: string;
  /** Given the objects of a later snapshot, whether it is still true. Without this it stands until the next save. */
  holds?(objects: object[]): boolean;
  /** Set if it is over for good once it has failed to hold. A game that has taken a new first value goes on to change it again. */
  settles?: true;
}

/** Collects the objects that one thing is wrong with, so that the author is told of it once. */
export class Affected {
  private readonly groups = new Map<
    string,
    { paths: string; origins: Set<object>; say: Say; test: Test }
  >();

  private readonly others: Concern[] = [];

  get isEmpty(): boolean {
    return this.groups.size + this.others.length === 0;
  }

  /** For what is said without a path. It is true for as long as the game has the object. */
  addText(text: string, object: object): void {
    this.add(text, object, String, () => text, Boolean);
  }

  addConcern(concern: Concern): void {
    this.others.push(concern);
  }

  /** `say` gets the path of the first object, with the number of the others. `test` tells whether an object is still affected. */
  add(what: string, object: object, pathOf: () => string, say: Say, test: Test): void {
    if (!this.groups.has(what))
      this.groups.set(what, { paths: pathOf(), origins: new Set(), say, test });
    this.groups.get(what)!.origins.add(originOf(object));
  }

  get concerns(): Concern[] {
    const grouped = Array.from(this.groups.values(), ({ paths, origins, say, test }) => ({
      text: say(origins.size > 1 ? `${paths} and ${origins.size - 1} more` : paths),
      holds: (objects: object[]) =>
        objects.some((object) => origins.has(originOf(object)) && test(object)),
    }));
    return [...grouped, ...this.others];
  }
}

type Say = (paths: string) => string;
type Test = (object: object) => boolean;
