const { isBuiltin } = require("node:module");
const path = require("node:path");
const js = require("@eslint/js");
const { defineConfig, globalIgnores } = require("eslint/config");
const globals = require("globals");
const typescript = require("typescript-eslint");

const ENGINE = "extension/engine";
const PROTOCOL = "extension/protocol";
const SIMULATION = "extension/simulation";
const RELAY = "extension/relay";
const BUNDLER = "extension/bundler";
const RUNNER = "extension/runner";
const BELOW_RUNNER = [ENGINE, PROTOCOL, SIMULATION, RELAY, BUNDLER];

/**
 * What each folder may import besides its own files: other `folders`, folders for their `types`
 * alone, Node's modules and `vscode`. Libraries are open to all but games. The first match counts.
 */
const LAYERS = {
  [ENGINE]: {},
  [PROTOCOL]: { folders: [ENGINE] },
  [SIMULATION]: { folders: [ENGINE, PROTOCOL] },
  [RELAY]: { folders: [PROTOCOL], node: true },
  [BUNDLER]: { folders: [ENGINE, PROTOCOL], node: true },
  [RUNNER]: { folders: BELOW_RUNNER, node: true },
  "extension/editor": { folders: [...BELOW_RUNNER, RUNNER], node: true, vscode: true },
  "extension/cli": { folders: [...BELOW_RUNNER, RUNNER], node: true },
  // An exported HTML file has no game process, so its entry runs the simulation itself.
  "webview/export": { folders: ["webview", ENGINE, PROTOCOL, SIMULATION] },
  webview: { folders: [PROTOCOL], types: [ENGINE] },
};

/** Globals outside the language that Node and every browser have alike. */
const PORTABLE_GLOBALS = ["TextDecoder", "TextEncoder", "atob", "structuredClone"];

const fromRoot = (file) => path.relative(__dirname, file).replaceAll(path.sep, "/");
const isIn = (file, folder) => file === folder || file.startsWith(`${folder}/`);

function mayImport(file, specifier, typesOnly) {
  const target = specifier.startsWith(".")
    ? path.posix.join(path.posix.dirname(file), specifier)
    : undefined;
  if (isIn(file, "games")) {
    return target ? isIn(target, file.split("/", 2).join("/")) : specifier === "framepull";
  }
  const home = Object.keys(LAYERS).find((folder) => isIn(file, folder));
  const { folders = [], types = [], node = false, vscode = false } = LAYERS[home] ?? {};
  const source = specifier === "framepull" ? ENGINE : target;
  if (source) {
    const allowed = [home, ...folders, ...(typesOnly ? types : [])];
    return source === "package.json" || allowed.some((folder) => isIn(source, folder));
  }
  if (specifier === "vscode") return vscode;
  return node || !isBuiltin(specifier);
}

const layersRule = {
  meta: { messages: { barred: '{{file}} may not import "{{specifier}}": see LAYERS.' } },
  create(context) {
    const file = fromRoot(context.filename);
    const check = (node) => {
      const specifier = node.source?.value;
      if (typeof specifier !== "string") return;
      const typesOnly =
        node.type === "TSImportType" ||
        (node.importKind ?? node.exportKind) === "type" ||
        (node.specifiers?.length > 0 && node.specifiers.every((s) => s.importKind === "type"));
      if (mayImport(file, specifier, typesOnly)) return;
      context.report({ node: node.source, messageId: "barred", data: { file, specifier } });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: check,
    };
  },
};

function barGlobals(barred, allowed, message) {
  const names = Object.keys(barred).filter((name) => !allowed.includes(name));
  return { "no-restricted-globals": ["error", ...names.map((name) => ({ name, message }))] };
}

module.exports = defineConfig(
  globalIgnores(["dist", ".editor", ".vscode-test", "test-results"]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-unused-vars": [
        "error",
        { argsIgnorePattern: "^_", ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ["extension/**/*.ts", "webview/**/*.ts", "games/**/*.ts"],
    plugins: { framepull: { rules: { layers: layersRule } } },
    rules: {
      "framepull/layers": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: [ENGINE, PROTOCOL, SIMULATION].map((folder) => `${folder}/**/*.ts`),
    rules: barGlobals(
      { ...globals.node, ...globals.browser },
      PORTABLE_GLOBALS,
      "This folder runs in Node and in browsers, so pass in what it needs.",
    ),
  },
  {
    files: ["webview/**/*.ts"],
    rules: barGlobals(globals.node, Object.keys(globals.browser), "A page has no Node."),
  },
  {
    files: ["**/*.{js,cjs,mjs}"],
    languageOptions: { globals: globals.node },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  {
    // Editor tests hand functions to the page, so they use the browser's globals too.
    files: ["test/**"],
    languageOptions: { globals: { ...globals.mocha, ...globals.browser } },
    rules: { "@typescript-eslint/no-explicit-any": "off" },
  },
);
