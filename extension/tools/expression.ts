// What the author types into Pause When and Set Value.
import { callGame } from "../simulation/game-call";
import type { GameError } from "../simulation/game-error";
import { createStream } from "../simulation/globals/seeded-random";
import type { Simulation } from "../simulation/simulation";
import { sameData } from "../simulation/state/snapshot";
import { moduleVariables } from "../simulation/state/steps";
import { playedMs } from "../simulation/world";
import type { Toolbox } from "./toolbox";
import { CHANGING_METHODS } from "./values";

const STRINGS = /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g;
const ASSIGNMENT = /(?<![=!<>])=(?![=>])|<<=|>>=|\+\+|--/;
/** These may change nothing when they are tried, and something later. */
const CHANGING_CALL = new RegExp(`\\bdelete\\s|\\.(${CHANGING_METHODS.join("|")})\\(`);
/** Names with dots between them, such as `hero.at.x`, that are not themselves behind a dot. */
const DOTTED_NAMES = /(?<![\w$.])[a-z_$][\w$]*(\.[a-z_$][\w$]*)*/gi;

/** It throws what the expression throws. */
export type Expression = (simulation: Simulation) => unknown;

/** An expression can use `state`, `tick`, the state's fields by their names, and the module's variables. */
export function compileExpression(toolbox: Toolbox, typed: string): Expression {
  const text = typed.replace(/[;\s]+$/, "");
  if (CHANGING_CALL.test(text.replace(STRINGS, "")))
    throw new Error(`${text} would change the game.`);
  const expression = compile(text);

  const { simulation } = toolbox.session;
  const changesGame = toolbox.aside(() => {
    const before = simulation.snapshot({ isTemporary: true });
    try {
      expression(simulation);
    } catch {
      // It may well throw now and hold at another tick.
    }
    return !sameData(before, simulation.snapshot({ isTemporary: true }));
  });
  if (changesGame) throw new Error(`${text} would change the game.`);
  return expression;
}

/** The first name in an expression that has no value now, which may be a misspelt one. */
export function findUndefined({ session }: Toolbox, text: string): string | undefined {
  const code = text.replace(STRINGS, '""');
  const parameters =
    code
      .match(/(\([^()]*\)|[\w$]+)\s*=>/g)
      ?.join(" ")
      .split(/[^\w$]+/) ?? [];
  const lacksValue = (name: string): boolean => {
    try {
      return compile(name)(session.simulation) === undefined;
    } catch (error) {
      // A word such as typeof is no expression.
      return error instanceof ReferenceError;
    }
  };
  return Array.from(code.matchAll(DOTTED_NAMES), ([names]) => names.split("."))
    .filter(([first]) => first !== "undefined" && !parameters.includes(first))
    .flatMap((names) => names.map((_, at) => names.slice(0, at + 1).join(".")))
    .find(lacksValue);
}

function compile(text: string): Expression {
  if (ASSIGNMENT.test(text.replace(STRINGS, "")))
    throw new Error(`${text} would change the game. To compare two values, write ===.`);
  let body: (names: object) => unknown;
  try {
    body = new Function("names", `with (names) return (${text}\n)`) as typeof body;
  } catch (error) {
    throw new Error(`${text} is not an expression: ${(error as Error).message}.`, { cause: error });
  }
  return ({ world, game }) => {
    const { state, tick } = world;
    const own = { state, tick };
    const variables = moduleVariables(game.scope);
    const holderOf = (name: string): object | undefined =>
      name in state && !(name in Object.prototype) ? state : name in own ? own : undefined;
    const names = new Proxy(own, {
      has: (_, name: string) => !!holderOf(name) || variables.names.includes(name),
      get(_, name) {
        if (typeof name === "symbol") return undefined;
        const holder = holderOf(name);
        return holder ? Reflect.get(holder, name) : variables.get(variables.names.indexOf(name));
      },
    });
    // As a call of the game it is timed, so an endless loop in it does not go unnoticed.
    const surroundings = {
      origin: game.origin,
      random: createStream(0),
      playedMs: playedMs(world),
    };
    try {
      return callGame("draw", surroundings, () => body(names));
    } catch (error) {
      throw (error as GameError).thrown;
    }
  };
}
