// Compiles each `@example` of the API, as it stands in the types that users get. An example is a fenced `ts` block.
// It has every export in scope, and the variables of GIVEN, which its own declarations may shadow.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import ts from "typescript";
import { DRIVER, programWith, typeErrors } from "./api-types";

const GIVEN = {
  screen: "Screen",
  input: "Input",
  sound: "Sound",
  saved: "SavedData",
  players: "readonly Player[]",
  map: "TileMap",
  level: "TiledMap",
  sheet: "Sprite",
  camera: "Camera",
  hero: "Rect",
};

/** The examples in a file's doc comments, each with the name of what it documents. */
function examplesIn(file) {
  const found = [];
  const visit = (node) => {
    for (const tag of node.jsDoc?.flatMap(({ tags = [] }) => tags) ?? []) {
      if (tag.tagName.text !== "example") continue;
      const name = (node.declarationList?.declarations[0] ?? node).name?.text ?? "a constructor";
      found.push({ name, text: ts.getTextOfJSDocComment(tag.comment) ?? "" });
    }
    ts.forEachChild(node, visit);
  };
  visit(file);
  return found;
}

describe("The API's examples", () => {
  let checker, examples, exported;
  before(() => {
    const program = programWith();
    checker = program.getTypeChecker();
    const driver = program.getSourceFile(DRIVER);
    const engine = checker.getAmbientModules().find(({ name }) => name === '"framepull"');
    exported = {
      engine: checker.getExportsOfModule(engine),
      driver: checker.getExportsOfModule(checker.getSymbolAtLocation(driver)),
    };
    examples = program
      .getSourceFiles()
      .filter(({ fileName }) => /dist\/(framepull|types\/\w+\/driver)\.d\.ts$/.test(fileName))
      .flatMap(examplesIn);
  });

  /** The compiler's complaints about some examples. */
  function errorsOf(some) {
    const aliases = Object.entries(exported).flatMap(([from, symbols]) =>
      symbols.map(({ name }) => `export import ${name} = ${from}.${name};`),
    );
    const given = Object.entries(GIVEN).map(([name, type]) => `const ${name}: ${type};`);
    const files = Object.fromEntries(
      some.map(({ name, text }, index) => [
        `${index}-${name}.ts`,
        text.replace(/^\s*```ts\s([^]*)```\s*$/, "$1"),
      ]),
    );
    return typeErrors(files, {
      "json.d.ts": 'declare module "*.json";',
      "scope.ts": `import * as engine from "framepull"; import * as driver from "framepull/driver";
        declare global { ${[...aliases, ...given].join("\n")} }`,
    });
  }

  it("compile, and one with a mistake would not", () => {
    const wrong = { name: "wrong", text: "```ts\nclamp(hero, 0, 1);\n```" };
    assert.deepEqual(errorsOf([wrong, ...examples]), [
      "0-wrong.ts: Argument of type 'Rect' is not assignable to parameter of type 'number'.",
    ]);
  });

  it("would not compile with a misspelt action, though a helper takes any", () => {
    const game = (actions, name) => ({
      name,
      text: `const steer = (input: Input, keys: Key[] = input.recentKeys()) => input.down("jump") && keys;
        const bot = (state: object, player: Player): Key<"left">[] => [];
        const join = (state: object, player: Player, context: UpdateContext) => {};
        const game: Game<object> = defineGame({ ${actions} init: (): object => ({}), bot, join, draw() {},
          update: (_, { input, players }) => steer(input) && players[0].input.pressed("${name}") });`,
    });
    const own = 'actions: { jump: ["Space"], drop: "fire" },';
    const key = { name: "key", text: 'input.down("Spaec")' };
    const errors = errorsOf([game(own, "jump"), game(own, "jmup"), game("", "lefft"), key]);
    assert.deepEqual(
      errors.map((error) => error.split(":")[0]),
      ["1-jmup.ts", "2-lefft.ts", "3-key.ts"],
    );
  });

  it("show in the hover of every exported name", () => {
    const hasExample = (symbol) =>
      (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol)
        .getJsDocTags(checker)
        .some(({ name }) => name === "example");
    const all = [...exported.engine, ...exported.driver];
    assert.ok(all.length > 100);
    assert.deepEqual(
      all.filter((symbol) => !hasExample(symbol)).map(({ name }) => name),
      [],
    );
  });

  it("all get from the engine's source into the types", () => {
    const written = fs
      .readdirSync("extension/engine", { recursive: true })
      .map((name) => path.join("extension/engine", name))
      .filter((file) => file.endsWith(".ts"))
      .map((file) => [file, fs.readFileSync(file, "utf8")])
      .filter(([, text]) => text.includes("@example"))
      .flatMap(([file, text]) =>
        examplesIn(ts.createSourceFile(file, text, ts.ScriptTarget.Latest)),
      );
    const squeezed = ({ text }) => text.replace(/\s+/g, "");
    const shipped = new Set(examples.map(squeezed));
    assert.ok(written.length > 0);
    const lost = written.filter((example) => !shipped.has(squeezed(example)));
    assert.deepEqual(lost, [], "These are not in dist/framepull.d.ts. Is the build up to date?");
  });
});
