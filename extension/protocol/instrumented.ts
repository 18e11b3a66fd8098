// What an instrumented script says about itself. bundler/instrument writes it, and simulation/scope reads it.

/** The variable through which a script calls the runtime. Every name that instrumenting adds begins with it. */
export const HOOKS = "__fp";

/** A global that holds a function only while the runtime is asking a closure about itself. */
export const ASK = `${HOOKS}Ask`;

/** This comment marks a function that has closures in it, but must not be asked itself. */
export const NOT_ASKED = `/*${ASK}*/`;

/** This comment follows each use of a variable that closures may share. It is as long as `.value`, which can take its place. */
export const SHARED = "/*~~*/";

/** The variables that esbuild makes for a file's imports and exports. */
export const MADE_UP = /^(import|require|init)_|_(exports|default)$|^(module|exports)$/;

/** The script's last line begins with this, and goes on with a list of `Part` as JSON. */
export const INDEX = "\n//# framepull=";

/** The code of one source file in a script. esbuild splits some files into several parts. */
export interface Part {
  /** Names the file wherever the game is built, and tells nothing of the author's folders. */
  key: string;
  /** The name of the npm package that it belongs to, if it does. */
  library?: string;
  /** Where its code begins in the script. */
  start: number;
  /** The source's name for each of its variables that has another in the script. */
  sourceNames: Record<string, string>;
  code: PartCode;
}

/** What follows from a part's text alone. */
export interface PartCode {
  /** A hash of the text, by which the script's hooks name the part. */
  hash: string;
  /** The module-level variables. Those of a CommonJS file, which are inside its function, come last. */
  variables: ModuleVariable[];
  sites: SiteInfo[];
  /** For a library, the keys of each of its object literals, with commas between. */
  shapes?: string[];
}

export interface ModuleVariable {
  /** Its name in the script. esbuild adds digits to a name that is taken. */
  name: string;
  /** Set if its value may be another variable's to name, as in `const FIRST = LEVELS[0]`. */
  isAlias?: true;
  /** Set if a function assigns to it. */
  isAssigned?: true;
}

/** A place in the code that makes closures, classes or generators, with all that is needed to make one again. */
export interface SiteInfo {
  /** The module-level variable in whose declaration it stands, or "". */
  owner: string;
  /** The `name` of what it makes. */
  name: string;
  /** Where its text is within the part. A function's text begins at its parameters. */
  range: [start: number, end: number];
  /** The words before that text, such as `async function`. */
  head: string;
  isMethod?: true;
  /** The variables that it uses of the functions and blocks around it. `this` counts as one. */
  captures: string[];
  /** How many of those, from the first on, may still be assigned to once their function has returned. */
  mutable: number;
  /** Where it uses `super`: the object whose method it is or stands in, such as `Foe.prototype`. */
  home?: string;
  /** Where it uses #private names: the captured variable that holds their class. */
  within?: string;
  isClass?: true;
  /** For a class, its #private fields. */
  privates?: Privates;
  /** Set for a class that may be made during play. */
  isLocal?: true;
  /**
   * For the body of a generator, the variables that it has at each `yield`. A number in brackets stands for a value
   * that the statement holds meanwhile, such as a loop's iterator. Null is a `yield` at which it cannot be resumed.
   */
  yields?: (string[] | null)[];
}

export interface Privates {
  fields: string[];
  statics: string[];
  /** Whether instances have any #private member, so that only the class itself can make one. */
  isBranded: boolean;
}

/** What a reload needs to know of a part, in order to follow an edit. Only the author's own game process gets it. */
export interface Outline {
  /** The part's tokens, with NUL between them. `TOKEN` has the marks that tell their sorts apart. */
  tokens: string;
  /** `Marks` as JSON. Most parts are never looked at, so it is parsed only on demand. */
  marks: string;
}

/** The first character of a token that names a variable, that names a field, and that holds a string. A line ends with `end`. */
export const TOKEN = { variable: "$", field: "@", string: '"', end: "\n" };

/** A stretch of a part's tokens, by their indices. `at` is the one that stands for all, such as a `=>`. */
export interface Span {
  at: number;
  from: number;
  to: number;
}

export interface Marks {
  /** In the order of the part's sites. */
  sites: SiteMark[];
  makers: Maker[];
  /** The tokens that declare a variable. */
  declarations: number[];
  /** The fields that the code assigns to, as in `foe.hp -= 1`. */
  assigned: string[];
}

/** A value that is the same wherever it is worked out: the source of an expression, or the index of a function's site. */
export type Constant = string | number;

export interface SiteMark extends Span {
  /** By name, the first values of those of its variables that begin as constants. */
  constants: Record<string, Constant>;
  /** Those of its variables that are never assigned to. */
  fixed: string[];
  /** For each variable that it may share with other closures, the variables that all of those share too. */
  shared: Record<string, string[]>;
  /** For a generator. `needs` are the variables that it has set before a `yield` and uses after it. */
  yields?: (Span & { text: string; needs: string[] })[];
  /** For a generator, the expression or statement behind each value that is held across a `yield`. */
  held?: Span[];
}

export type ValueType = "number" | "string" | "boolean" | "list" | "object" | "getter";

/** An object literal or a class, with the fields that it gives its objects. */
export interface Maker extends Span {
  /** For a class, the index of its site. */
  site?: number;
  /** Each has the index of its token, and as much as its source tells of its first value. */
  fields: [key: string, token: number, constant: Constant | null, type: ValueType | null][];
  /** Set for a literal with a spread or a computed key, which may give other fields too. */
  isOpen?: true;
  /** The name of the list or field into which the code puts it at once, as with `state.foes.push({ … })`. */
  home?: string;
}
