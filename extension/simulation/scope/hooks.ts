// What an instrumented script calls. bundler/instrument writes the calls.
import type { RandomStream } from "../globals/seeded-random";
import { noteClass } from "./classes";
import { Frame, GameGenerator } from "./generators";
import type { Evaluate, Script } from "./script";
import type { Access } from "./variables";

let lastThrow: { stack?: string } = {};

/** The stack at the latest `throw` of something that may be no Error. */
export function lastThrowStack(): string {
  return lastThrow.stack ?? "";
}

function noteThrow(): void {
  Error.captureStackTrace?.((lastThrow = {}), noteThrow);
}

/** `evaluate` runs code at the script's top level, which draws from `random`. */
export function hooksFor(script: Script, evaluate: Evaluate, random: RandomStream): object {
  script.evaluate = evaluate;
  let [running, began, written] = ["", random.position, 0];
  /** Notes that a top-level statement begins, and that the one before it has ended. `draws` counts those in its own text. */
  const statement = (name: string, draws: number = 0): void => {
    if (running && random.position !== began && !script.draws.has(running))
      script.draws.set(running, `${began} ${written}`);
    [running, began, written] = [name, random.position, draws];
  };
  return (script.hooks = {
    script,
    noteThrow,
    statement,
    file(...file: Script["files"][0]): void {
      statement("");
      if (script.roots.length === 0) script.files.push(file);
    },
    type(type: never, hash: string, index: number, access: Access, evaluate?: Evaluate): void {
      const site = script.site(hash, index);
      noteClass(type, { kind: "Closure", site, variables: site.variables(access), evaluate });
    },
    generator(hash: string, index: number, access: Access, body: never): GameGenerator {
      const site = script.site(hash, index);
      return GameGenerator.withFrame(
        new GameGenerator(),
        new Frame(site, body, site.variables(access)),
      );
    },
  });
}
