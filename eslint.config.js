const { isBuiltin } = require("node:module");
const path = require("node:path");
const js = require("@eslint/js");
const { defineConfig, globalIgnores } = require("eslint/config");
const globals = require("globals");
const typescript = require("typescript-eslint");

const ENGINE = "extension/engine";
const PROTOCOL = "extension/protocol";
const EDITING = "extension/editing";
const SIMULATION = "extension/simulation";
const ASSETS = "extension/assets";
const PICTURE_CODEC = `${ASSETS}/picture-codec`;
const RUNTIME = "extension/runtime";
const PATHS = "extension/paths";
const BUNDLER = "extension/bundler";
const NODE = "extension/node";
const TOOLS = "extension/tools";
const MATCH = "extension/match";
/** The parts of a match that need Node. */
const MATCH_IN_NODE = [`${MATCH}/node`];
const UP_TO_RUNTIME = [ENGINE, PROTOCOL, SIMULATION, PICTURE_CODEC, RUNTIME];
const UP_TO_MATCH = [...UP_TO_RUNTIME, EDITING, ASSETS, PATHS, BUNDLER, NODE, MATCH];

/**
 * What each folder may import besides its own files: other `folders` and files, Node's modules (all, or those
 * that are listed) and `vscode`. Libraries are open to all but games. The first match counts.
 */
const LAYERS = {
  [ENGINE]: {},
  [PROTOCOL]: { folders: [ENGINE] },
  [SIMULATION]: { folders: [ENGINE, PROTOCOL] },
  [PICTURE_CODEC]: { folders: [PROTOCOL] },
  [EDITING]: { folders: [ENGINE, PROTOCOL] },
  [ASSETS]: { folders: [ENGINE, PROTOCOL, EDITING], node: ["node:zlib"] },
  [RUNTIME]: { folders: UP_TO_RUNTIME },
  [PATHS]: { node: true },
  [BUNDLER]: { folders: [ENGINE, PROTOCOL, EDITING, ASSETS, PATHS], node: true },
  [NODE]: { folders: [...UP_TO_RUNTIME, EDITING, ASSETS, PATHS, BUNDLER], node: true },
  ...Object.fromEntries(MATCH_IN_NODE.map((part) => [part, { folders: UP_TO_MATCH, node: true }])),
  [MATCH]: { folders: UP_TO_RUNTIME, except: MATCH_IN_NODE },
  [TOOLS]: { folders: [...UP_TO_RUNTIME, NODE], node: true },
  "extension/processes": { folders: [...UP_TO_MATCH, TOOLS], node: true },
  "extension/vscode": { folders: UP_TO_MATCH, node: true, vscode: true },
  "extension/cli": { folders: UP_TO_MATCH, node: true },
  // Only Workers run a game, and only a guest's page and an online export have a match. The presenter does neither.
  "webview/online": { folders: ["webview", ...UP_TO_RUNTIME, MATCH], except: MATCH_IN_NODE },
  "webview/workers": { folders: [...UP_TO_RUNTIME, MATCH], except: MATCH_IN_NODE },
  "webview/export": { folders: ["webview", ...UP_TO_RUNTIME], except: ["webview/online"] },
  "webview/editors": { folders: ["webview", ENGINE, PROTOCOL, EDITING, `${SIMULATION}/context`] },
  "webview/match": { folders: ["webview", PROTOCOL, PICTURE_CODEC, RUNTIME] },
  "webview/browser": { folders: ["webview", ENGINE, PROTOCOL, MATCH], except: MATCH_IN_NODE },
  webview: { folders: [ENGINE, PROTOCOL, PICTURE_CODEC] },
};

/** Globals outside the language that Node and every browser have alike. */
const PORTABLE_GLOBALS = [
  "TextDecoder",
  "TextEncoder",
  "atob",
  "btoa",
  "crypto",
  "structuredClone",
];

const fromRoot = (file) => path.relative(__dirname, file).replaceAll(path.sep, "/");
const isIn = (file, folder) => file === folder || file.startsWith(`${folder}/`);

function mayImport(file, specifier) {
  const target = specifier.startsWith(".")
    ? path.posix.join(path.posix.dirname(file), specifier)
    : undefined;
  if (isIn(file, "games")) {
    return target ? isIn(target, file.split("/", 2).join("/")) : specifier === "framepull";
  }
  const home = Object.keys(LAYERS).find((folder) => isIn(file, folder));
  const { folders = [], except = [], node = false, vscode = false } = LAYERS[home] ?? {};
  const source = specifier === "framepull" ? ENGINE : target;
  if (source) {
    const isInAny = (some) => some.some((folder) => isIn(source, folder));
    return source === "package.json" || (isInAny([home, ...folders]) && !isInAny(except));
  }
  if (specifier === "vscode") return vscode;
  return !isBuiltin(specifier) || (Array.isArray(node) ? node.includes(specifier) : node);
}

const layersRule = {
  meta: { messages: { barred: '{{file}} may not import "{{specifier}}": see LAYERS.' } },
  create(context) {
    const file = fromRoot(context.filename);
    const check = (node) => {
      const specifier = node.source?.value;
      if (typeof specifier !== "string") return;
      if (mayImport(file, specifier)) return;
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
    files: ["extension/**/*.ts", "webview/**/*.{ts,tsx}", "games/**/*.ts"],
    plugins: { framepull: { rules: { layers: layersRule } } },
    rules: {
      "framepull/layers": "error",
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: [ENGINE, PROTOCOL, EDITING, SIMULATION, RUNTIME, MATCH].map(
      (folder) => `${folder}/**/*.ts`,
    ),
    ignores: MATCH_IN_NODE.map((folder) => `${folder}/**`),
    rules: barGlobals(
      { ...globals.node, ...globals.browser },
      PORTABLE_GLOBALS,
      "This folder runs in Node and in browsers, so pass in what it needs.",
    ),
  },
  {
    files: ["webview/**/*.{ts,tsx}"],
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
