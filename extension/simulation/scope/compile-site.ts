// Makes what a site makes, without running the code around it. The site's text is compiled again, inside a function whose
// parameters are the captured variables. `() => (n += step)`, where other closures share `n`, becomes
//
//     function (n, step) { return () => (n.value += step); }
import { HOOKS, SHARED } from "../../protocol/instrumented";
import { recipeOf, whileAsking, withRecipe } from "./closures";
import type { Evaluate, Site } from "./script";
import type { Access, Variables } from "./variables";

type Factory = (
  this: unknown,
  ...values: unknown[]
) => [made: object, fill: Access, access: Access];

const SHARED_USE = new RegExp(`([\\p{ID_Continue}$]+)${SHARED.replace(/[*/]/g, "\\$&")}`, "gu");

/** By where the text runs, by site, and by which of the variables are shared. */
const factories = new WeakMap<Evaluate, Map<Site, Map<string, Factory>>>();

/** Whether `makeAt` must be given the variable with this index, since it cannot be filled in later. */
export function isNeededAtOnce({ info: { captures, home, within } }: Site, at: number): boolean {
  return ["this", within, home?.split(".")[0]].includes(captures[at]);
}

/**
 * `values` has a `SharedVariable` for each index in `shared`, and `fill` gives the others their values later. `base` is for a
 * class, and `top` runs code at the top level of the script whose variables are to be used.
 */
export function makeAt(
  site: Site,
  values: unknown[],
  shared: number[] = [],
  base?: unknown,
  top: Evaluate = site.script.evaluate,
): { made: object; fill: Access; variables: Variables } {
  const { captures, within, name, yields, isClass } = site.info;
  const type = within && (values[captures.indexOf(within)] as object);
  const evaluate = (type && recipeOf(type)?.evaluate) || top;
  const bySite = factories.get(evaluate) ?? factories.set(evaluate, new Map()).get(evaluate)!;
  const known = bySite.get(site) ?? bySite.set(site, new Map()).get(site)!;
  if (!known.has(`${shared}`))
    known.set(`${shared}`, evaluate(factoryText(site, shared)) as Factory);
  const self = values[captures.indexOf("this")];
  const [made, fill, access] = whileAsking({ base }, () =>
    known.get(`${shared}`)!.apply(self, values),
  );
  const variables = site.variables(access);
  if (!yields && !isClass) withRecipe(made, { kind: "Closure", site, variables });
  if ((made as () => void).name !== name) Object.defineProperty(made, "name", { value: name });
  return { made, fill, variables };
}

function factoryText({ info, text, script, part }: Site, shared: number[]): string {
  const { captures, name, head, isMethod, home, range } = info;
  const boxed = new Set(shared.map((at) => captures[at]));
  const spell = (variable: string): string =>
    boxed.has(variable) ? `${variable}.value` : variable;
  const code = text.replace(SHARED_USE, (use, variable) =>
    boxed.has(variable) ? spell(variable) : use,
  );
  const [before, after] = script.locate(part.start + range[0], part.start + range[1]);
  const parameters = captures.map((each) => (each === "this" ? `${HOOKS}This` : each));
  const accessor = (targets: string[]): string =>
    `(__i,__v)=>{switch(__i){${targets.map((each, at) => `case ${at}:return __v?${each}=__v[0]:${each};`).join("")}}}`;
  const key = JSON.stringify(name);
  const prototype = home ? `__proto__:Object.getPrototypeOf(${home}),` : "";
  const made = `({${prototype}${isMethod ? `${head} ${key}` : `${key}:${head}`}${before}${code}})[${key}]`;
  // An arrow function finds `super` in the method around it.
  const placed = home ? `({${prototype}make(){return ${made}}}).make.call(this)` : made;
  return `(function(${parameters}){return[${placed},${accessor(parameters)},${accessor(parameters.map(spell))}]})${after}`;
}
