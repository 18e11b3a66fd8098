// Which tests each way of running them takes. A new file needs no entry here.
import fs from "node:fs";
import path from "node:path";
import { ROOT } from "./shell.mjs";
import { FOR_ALL_TESTS, FOR_THE_EDITOR } from "./system-packages.mjs";

function testsIn(folder) {
  return fs
    .readdirSync(path.join(ROOT, folder), { recursive: true })
    .filter((name) => /\.test\.[cm]?[jt]s$/.test(name))
    .map((name) => `${folder}/${name.replaceAll(path.sep, "/")}`)
    .sort();
}

const read = (file) => fs.readFileSync(path.join(ROOT, file), "utf8");

/** A test starts a process by itself, by handing the built folder to the product, or by a helper. */
function startsProcesses(file) {
  const source = read(file);
  const helpers = [...source.matchAll(/from "\.\.\/support\/([\w-]+)"/g)].map(([, name]) =>
    read(`test/unit/support/${name}.ts`),
  );
  return (
    /\b(child_process|DIST)\b/.test(source) ||
    helpers.some((helper) => /\b(child_process|distFolder)\b/.test(helper))
  );
}

const unit = testsIn("test/unit");
/** Making and installing the packages takes most of a minute, and so does installing Tiled and SoX. */
const unpackaged = unit.filter(
  (file) => !file.startsWith("test/unit/package/") && !/\/(real-tiled|sox\.mjs)"/.test(read(file)),
);
/** Each run of the command starts three processes, and together they take over a minute. */
const quick = unpackaged.filter((file) => !read(file).includes("support/command-line"));
/** Matches take both cores, so they come last, when the other lane has the least to do. */
const isMatch = (file) => file.startsWith("test/editor/matches/");
const browser = testsIn("test/editor").sort((a, b) => isMatch(a) - isMatch(b));
/** These need no window of the tests' editor. */
const pages = browser.filter((file) => !/\/editor\.mjs"|\bopenHost\b/.test(read(file)));
const checks = ["lint", "typecheck"];

export const TIERS = {
  fast: {
    checks: [],
    unit: unpackaged.filter((file) => !startsProcesses(file)),
    pages: [],
    editor: [],
    install: [],
  },
  usual: {
    checks,
    unit: quick,
    pages: [],
    editor: testsIn("test/editor/journeys"),
    install: FOR_THE_EDITOR,
  },
  all: {
    checks,
    unit,
    pages,
    editor: browser.filter((file) => !pages.includes(file)),
    install: FOR_ALL_TESTS,
  },
};

/** Mocha's arguments, with `files` in front unless they name test files of their own. */
export const withFiles = (files, args) =>
  args.some((arg) => /\.test\.\w+$/.test(arg)) ? args : [...files, ...args];
