// Finds module-level variables that a function changes, since each reload resets them. It goes by
// the layout that formatters give (the top level is what is not indented), so it is a hint only,
// and keeps quiet when in doubt.
import type { PartialMessage } from "esbuild";

const LETTERS = String.raw`\w$\u00aa-\uffff`;
const NAME = `(?<![${LETTERS}.])[${LETTERS}]+`;
const MEMBERS = String.raw`(?:\.[${LETTERS}]+|\[[^\]\n]*\])*`;
const ASSIGNMENT = String.raw`\s*(?:\+\+|--|[-+*/%&|^?]{0,2}=(?![=>]))`;
const MUTATING_CALL = String.raw`\.(?:push|pop|shift|unshift|splice|set|add|delete|clear)\(`;

const NAMES = new RegExp(NAME, "g");
const DECLARATION = new RegExp(`^(?:export )?(let|var|const) (${NAME})`);
/** As in `a = 1`, `a.b[0]++`, `a.push(1)` and `--a`. */
const CHANGES = new RegExp(
  String.raw`(?<=\+\+|--)(${NAME})(${MEMBERS})|(${NAME})(${MEMBERS}(?:${MUTATING_CALL}|(?=${ASSIGNMENT})))`,
  "g",
);
/** Where names are bound: declarations, a lone parameter, and a list of parameters. */
const BINDINGS = new RegExp(
  [
    String.raw`\b(?:let|var|const) (?:${NAME}|\{[^{}]*\}|\[[^[\]]*\])`,
    String.raw`${NAME} =>`,
    String.raw`(?<!\b(?:if|while|switch|for) ?)\([^()]*\)(?::[^=;{\n]+)? *(?:=>|\{)`,
  ].join("|"),
  "g",
);

const STRINGS_AND_COMMENTS =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|\/\/.*|\/\*[^]*?\*\//g;
const BEFORE_STATEMENT = /(?<=\n)(?=[^\s)}\]])/;
/** Other statements, such as a loop that fills a table, run once while the module loads. */
const HOLDS_FUNCTIONS =
  /^(?:export default|module\.exports|(?:export |async |abstract )*(?:function|class)\b|[^=\n]+= (?:function\b|defineGame\b|\{|\([^()]*\)[^=\n]*=>|\w+ =>))/;
/** Longer lines are minified code or data. */
const LONG_LINES = /^.{500,}/gm;

export function findModuleVariables(source: string, file: string): PartialMessage[] {
  const statements = source
    .replace(LONG_LINES, "")
    .replace(STRINGS_AND_COMMENTS, (text) => text.replace(/./g, " "))
    .split(BEFORE_STATEMENT);

  const declared = new Set(statements.map((text) => DECLARATION.exec(text)?.[2]));
  const assigned = new Set<string>();
  const mutated = new Set<string>();
  for (const statement of statements.filter((text) => HOLDS_FUNCTIONS.test(text))) {
    let bound: Set<string> | undefined;
    for (const match of statement.matchAll(CHANGES)) {
      const [name, members] = [match[1] ?? match[3], match[2] ?? match[4]];
      if (!declared.has(name)) continue;
      bound ??= new Set(statement.match(BINDINGS)?.join(" ").match(NAMES));
      if (!bound.has(name)) (members ? mutated : assigned).add(name);
    }
  }

  const warnings: PartialMessage[] = [];
  let line = 1;
  for (const statement of statements) {
    const [lineText, keyword, name] = DECLARATION.exec(statement) ?? ["", "", ""];
    if (mutated.has(name) || (assigned.has(name) && keyword !== "const")) {
      warnings.push({
        text:
          `"${name}" changes while the game runs, but every reload resets module-level ` +
          "variables. Keep it in the state that init returns.",
        location: { file, line, column: lineText.length - name.length, lineText },
      });
    }
    line += statement.split("\n").length - 1;
  }
  return warnings;
}
