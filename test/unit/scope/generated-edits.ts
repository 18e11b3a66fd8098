// Edits that change what a game does. Each comes with a model: the same change, made so that it takes effect when the
// variable `EDITED` turns true. So `score += 1` may become `score += 2`, and its model `score += (EDITED ? 2 : 1)`.
import fc from "fast-check";
import ts from "typescript";
import { nodesIn } from "./refactorings";
import { GAME, numbersIn, pick } from "./refactorings-game";

const FILE = ts.createSourceFile("game.ts", GAME, ts.ScriptTarget.ES2022, true);
const nodes = (test) => nodesIn(FILE, test);
const named = (name) => nodes((node) => ts.isFunctionLike(node) && node.name?.text === name)[0];

const replace = (node, text, model = text) => ({
  from: node.getStart(),
  to: node.end,
  text,
  model,
});
const insert = (at, text, model = text) => ({ from: at, to: at, text, model });
/** Shows one more number in the picture once the game has been edited. */
const show = (code) =>
  insert(named("numbers").body.statements.at(-1).pos, `\n${code}`, `\nif (EDITED) { ${code} }`);

const OPERATORS = { "+=": "-=", "-=": "+=", "+": "-", "-": "+", "*": "+", "<": "<=", ">": ">=" };
/** What draw changes is not kept, so its code is left alone. */
const isInGame = (node) => node.end < named("numbers").pos;
const isInFunction = (node) => isInGame(node) && ts.findAncestor(node.parent, ts.isFunctionLike);
const isStep = (node) =>
  isInFunction(node) &&
  ts.isExpressionStatement(node) &&
  !ts.findAncestor(node, ts.isConstructorDeclaration);
const isCounter = (node) => ts.isVariableStatement(node) && /^let \w+ = \d+;$/.test(node.getText());

/** The code that makes the objects of each list, as a pattern for the text just before its first field. */
const MAKERS = {
  foes: /class (Actor|Foe extends Actor) \{/g,
  sparks: /return \{(?= x: from)/g,
  coins: /(?<=coins.*)\{(?= x:)/g,
};

/** Each takes two generated numbers and a name that nothing has, and gives the changes to the text. */
const EDITS = {
  "another number"(where, how) {
    const node = pick(
      nodes((each) => ts.isNumericLiteral(each) && isInGame(each)),
      where,
    );
    const number = Number(node.text) + 1 + how;
    const declaration = ts.findAncestor(node, ts.isVariableDeclaration);
    // A constant of the top level takes its edit at once, which the model does by assigning to it.
    const isConstant = /^[A-Z]+$/.test(declaration?.name.getText() ?? "");
    const path = (at) =>
      at === declaration
        ? at.name.text
        : path(at.parent) + (ts.isPropertyAssignment(at) ? `.${at.name.text}` : "");
    return isConstant
      ? [{ ...replace(node, `${number}`, node.text), onEdit: `${path(node)} = ${number};` }]
      : [replace(node, `${number}`, `(EDITED ? ${number} : ${node.text})`)];
  },
  "another operator"(where) {
    const isSwappable = (each) =>
      ts.isBinaryExpression(each) &&
      isInFunction(each) &&
      each.operatorToken.getText() in OPERATORS;
    const node = pick(nodes(isSwappable), where);
    const text = `${node.left.getText()} ${OPERATORS[node.operatorToken.getText()]} ${node.right.getText()}`;
    return [replace(node, `(${text})`, `(EDITED ? (${text}) : (${node.getText()}))`)];
  },
  "a deleted statement"(where) {
    const node = pick(nodes(isStep), where);
    return [replace(node, "", `if (!EDITED) ${node.getText()}`)];
  },
  "a repeated statement"(where) {
    // Of two equal yields, either may be the old one.
    const steps = nodes((each) => isStep(each) && !ts.isYieldExpression(each.expression));
    const node = pick(steps, where);
    return [insert(node.end, `\n${node.getText()}`, `\nif (EDITED) ${node.getText()}`)];
  },
  "a condition around a statement"(where) {
    const node = pick(nodes(isStep), where);
    const text = `(score % 2 === 0) {\n${node.getText()}\n}`;
    return [replace(node, `if ${text}`, `if (!EDITED) ${node.getText()} else if ${text}`)];
  },
  "a new variable"(where, how, name) {
    const node = pick(nodes(isStep), where);
    const step = `${name} += ${how + 1};`;
    return [
      insert(pick(nodes(isCounter).slice(0, 3), how).pos, `\nlet ${name} = 0;`),
      insert(node.pos, `\n${step}`, `\nif (EDITED) ${step}`),
      show(`shown.push(${name});`),
    ];
  },
  "a new local variable"(where, how, name) {
    const node = pick(nodes(isCounter).slice(3), where);
    const steps = nodesIn(node.parent, isStep).filter((each) => each.pos >= node.end);
    const step = `score += ++${name};`;
    return [
      insert(node.pos, `\nlet ${name} = 0;`),
      insert(pick(steps, how).pos, `\n${step}`, `\nif (EDITED) ${step}`),
    ];
  },
  "a new field"(where, how, name) {
    const list = pick(Object.keys(MAKERS), where);
    const places = [...GAME.matchAll(MAKERS[list])].map((found) => found.index + found[0].length);
    const fields =
      list === "foes"
        ? [insert(pick(places, how), `\n${name} = ${how};`)]
        : // Only some of the coins' literals may get it.
          places.slice(how === 0 ? -1 : 0).map((at) => insert(at, ` ${name}: ${how},`));
    return [...fields, show(`for (const it of state.${list}) shown.push(it.${name} ?? -1);`)];
  },
  "a new field of the state"(where, how, name) {
    const step = `state.${name} += 2;`;
    return [
      insert(
        pick(nodesIn(named("start"), ts.isPropertyAssignment).slice(2, 4), where).pos,
        `\n${name}: ${how},`,
      ),
      insert(named("advance").body.statements[0].end, `\n${step}`, `\nif (EDITED) ${step}`),
      show(`shown.push(state.${name});`),
    ];
  },
  "a new yield"(where, how) {
    const node = pick(nodesIn(named(pick(["patrol", "wait"], how)), isStep), where);
    return [insert(node.pos, `\nyield ${how};`, `\nif (EDITED) yield ${how};`)];
  },
  "one variable in the place of another"(where, how, name) {
    const [declaration] = pick(nodes(isCounter).slice(0, 3), where).declarationList.declarations;
    const old = declaration.name.text;
    const uses = nodes((each) => ts.isIdentifier(each) && each.text === old).slice(1);
    return [
      replace(declaration, `${name} = ${how}`, `${declaration.getText()}, ${name} = ${how}`),
      ...uses.map((use) =>
        use.parent.left === use && use.parent.operatorToken.getText().endsWith("=")
          ? replace(
              use.parent,
              `(${name} ^= 5)`,
              `(EDITED ? ${name} ^= 5 : ${use.parent.getText()})`,
            )
          : replace(use, name, `(EDITED ? ${name} : ${old})`),
      ),
    ];
  },
};

export const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(999), fc.nat(5));

/** The sorts of edit that lose nothing and hide nothing, so that a notice would be untrue. */
export const HARMLESS = [
  "another operator",
  "a repeated statement",
  "a condition around a statement",
  "a new variable",
  "a new field of the state",
  "a new yield",
];

/** The game after some edits, and its model in JavaScript. An edit that overlaps an earlier one is left out. */
export function edited(edits) {
  const changes = [];
  edits.forEach(([name, where, how], at) => {
    const more = EDITS[name](where, how, `extra${"ABCDEF"[at]}`);
    if (more.every(({ from, to }) => changes.every((each) => to <= each.from || from >= each.to)))
      changes.push(...more);
  });
  changes.sort((a, b) => b.from - a.from || b.to - a.to);
  const apply = (key) =>
    changes.reduce(
      (text, each) => text.slice(0, each.from) + each[key] + text.slice(each.to),
      GAME,
    );
  const model = apply("model")
    .replace(/^import.*/, "let EDITED = false; const defineGame = (game) => game;")
    .replace("const GRAVITY", "let GRAVITY")
    .replace("export default", "const game =");
  const onEdit = changes.map((each) => each.onEdit ?? "").join("");
  return {
    text: apply("text"),
    model: ts.transpile(`${model} return { game, takeEdit() { EDITED = true; ${onEdit} } };`, {
      target: ts.ScriptTarget.ES2022,
    }),
  };
}

/** The numbers in a model's pictures, from the tick of its edit to `end`. No engine takes part. */
export function modelPictures(model, editTick, end) {
  const { game, takeEdit } = new Function(model)();
  const state = game.init();
  return Array.from({ length: end }, (_, tick) => {
    if (tick === editTick) takeEdit();
    game.update(state);
    const pixels = [];
    game.draw(state, { clear() {}, setPixel: (x, y, color) => (pixels[x] = color) });
    return numbersIn(pixels.slice(0, game.width));
  }).slice(editTick);
}
