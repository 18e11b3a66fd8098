import type { PartialMessage } from "esbuild";

const NAME = String.raw`[\p{L}_$][\p{L}\d_$]*`;
const ASSIGNS = String.raw`\s*(?:\+\+|--|(?:[-+*/%&|^]|\*\*|<<|>>>?|&&|\|\||\?\?)?=(?![=>]))`;
const MUTATES = String.raw`\.(?:push|pop|shift|unshift|splice|set|add|delete|clear)\(`;
const MEMBERS = String.raw`(?:\.${NAME}|\[[^\]\n]*\])*`;

const DECLARATION = new RegExp(String.raw`^(?:export )?(let|var|const) (${NAME})`, "u");
const LOCAL = new RegExp(
  String.raw`\b(?:let|var|const) (${NAME})|[(,]\s*(${NAME})(?=\s*[:,)])`,
  "gu",
);
const CHANGE = new RegExp(
  String.raw`(?<![\p{L}\d_$.])(?<!(?:let|var|const) )(${NAME})${MEMBERS}(?:${ASSIGNS}|${MUTATES})|(?:\+\+|--)(${NAME})`,
  "gu",
);
const OPENS_FUNCTION =
  /^(?:export |default |async )*(?:function|class|defineGame)\b|=>|defineGame\(/;
const LONGEST_LINE = 500;

/**
 * Warns of module-level variables that a function changes, since each reload resets them. It goes
 * by the layout that formatters give (the top level is what is not indented), so it is a hint only.
 */
export function findModuleVariables(source: string, file: string): PartialMessage[] {
  const lines = source.split(/\r?\n/);
  const declared = new Map<string, number>();
  const changed = new Set<string>();
  let inFunction = false;
  let locals = new Set<string>();

  lines.forEach((whole, index) => {
    if (whole.length > LONGEST_LINE) return;
    const line = whole.replace(/(["'`]).*?\1|\/\/.*|^\s*\/?\*.*/g, "");
    if (/^[^\s)}\]]/.test(line)) {
      const name = DECLARATION.exec(line)?.[2];
      if (name) declared.set(name, index);
      inFunction = OPENS_FUNCTION.test(line);
      locals = new Set();
    }
    if (!inFunction) return;
    const declares =
      /\b(let|var|const|function)\b|=>|\)[^;]*\{$/.test(line) && !/^\s*(if|while)\b/.test(line);
    if (declares) for (const [, a, b] of line.matchAll(LOCAL)) locals.add(a ?? b);
    for (const [, a, b] of line.matchAll(CHANGE)) if (!locals.has(a ?? b)) changed.add(a ?? b);
  });

  return [...declared]
    .filter(([name]) => changed.has(name))
    .map(([name, index]) => {
      const lineText = lines[index];
      const column = DECLARATION.exec(lineText)![0].length - name.length;
      return {
        text:
          `"${name}" changes while the game runs, but every reload resets module-level ` +
          "variables. Keep it in the state that init returns.",
        location: { file, line: index + 1, column, lineText },
      };
    });
}
