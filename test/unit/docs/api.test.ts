import assert from "node:assert/strict";
import fs from "node:fs";
import ts from "typescript";

const ENTRIES = ["extension/engine/index.ts", "extension/cli/driver.ts"];

/** Every public name: the exports, and the members that the project's own code gives them. */
function publicNames() {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
  const program = ts.createProgram(ENTRIES, { ...options, lib: ["lib.es2023.d.ts"], types: [] });
  const checker = program.getTypeChecker();
  const isPublic = (symbol) =>
    symbol.declarations?.every(
      (node) =>
        !node.getSourceFile().isDeclarationFile &&
        !(ts.getCombinedModifierFlags(node) & ts.ModifierFlags.NonPublicAccessibilityModifier),
    ) && !symbol.getJsDocTags().some(({ name }) => name === "internal");

  return ENTRIES.flatMap((entry) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry))),
  ).flatMap((exported) => {
    const isAlias = exported.flags & ts.SymbolFlags.Alias;
    const symbol = isAlias ? checker.getAliasedSymbol(exported) : exported;
    const types = [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)];
    const members = types.flatMap((type) => type.getProperties()).filter(isPublic);
    return [symbol, ...members].map((each) => ({
      name: each.name,
      owner: exported.name,
      documented: each.getDocumentationComment(checker).length > 0,
    }));
  });
}

describe("the API", () => {
  let names;
  before(() => (names = publicNames()));
  const list = (some) => some.map(({ owner, name }) => `${owner}.${name}`);

  it("has JSDoc on every name", () => {
    assert.ok(names.length > 200);
    // A colour's name says all that there is to say.
    const bare = names.filter(
      ({ documented, owner, name }) => !documented && (owner !== "palette" || name === owner),
    );
    assert.deepEqual(list(bare), []);
  });

  it("has every name in the reference", () => {
    const pages = fs.readdirSync("docs/api").map((page) => `docs/api/${page}`);
    const text = [...pages, "docs/assets.md"]
      .map((page) => fs.readFileSync(page, "utf8"))
      .join("\n");
    const inCode = text
      .replace(/```[^]*?```/g, "")
      .match(/`[^`\n]+`/g)
      .join(" ");
    const words = new Set(inCode.match(/\w+/g));
    assert.deepEqual(list(names.filter(({ name }) => !words.has(name))), []);
  });
});
