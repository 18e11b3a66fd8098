import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { extensionPage } from "../../../build/extension-page.js";
import { version } from "../../../package.json";
import { notOnWindows } from "../../setup/after-test.cjs";
import { ROOT, writeProject } from "../bundler/project";
import { picturesIn } from "./links.mjs";

const REPOSITORY = "https://example.invalid/owner/name";

/** What each package's esbuild must be, as `kindOfProgram` names it, and the npm package that it is in. */
const PLATFORMS = {
  "win32-x64": ["PE 8664", "win32-x64/esbuild.exe"],
  "win32-arm64": ["PE aa64", "win32-arm64/esbuild.exe"],
  "darwin-x64": ["Mach-O 1000007", "darwin-x64/bin/esbuild"],
  "darwin-arm64": ["Mach-O 100000c", "darwin-arm64/bin/esbuild"],
  "linux-x64": ["ELF 3e", "linux-x64/bin/esbuild"],
  "linux-arm64": ["ELF b7", "linux-arm64/bin/esbuild"],
  "linux-armhf": ["ELF 28", "linux-arm/bin/esbuild"],
  "alpine-x64": ["ELF 3e", "linux-x64/bin/esbuild"],
  "alpine-arm64": ["ELF b7", "linux-arm64/bin/esbuild"],
};

/** A program's file format, and the code that the format has for its processor. */
function kindOfProgram(bytes) {
  const magic = bytes.toString("hex", 0, 4);
  if (magic === "7f454c46") return `ELF ${bytes.readUInt16LE(18).toString(16)}`;
  if (magic === "cffaedfe") return `Mach-O ${bytes.readUInt32LE(4).toString(16)}`;
  assert.match(magic, /^4d5a/);
  return `PE ${bytes.readUInt16LE(bytes.readUInt32LE(0x3c) + 4).toString(16)}`;
}

/** The Unix mode of each entry, from a zip's central directory. */
function modesIn(zip) {
  const end = zip.lastIndexOf("PK\x05\x06");
  const modes = {};
  for (let at = zip.readUInt32LE(end + 16); at < end;) {
    const [name, extra, comment] = [28, 30, 32].map((offset) => zip.readUInt16LE(at + offset));
    modes[zip.toString("utf8", at + 46, at + 46 + name)] = zip.readUInt16LE(at + 40) & 0o777;
    at += 46 + name + extra + comment;
  }
  return modes;
}

const script = (...args) => spawnSync(process.execPath, args, { cwd: ROOT, encoding: "utf8" });

describe("npm run package:all", function () {
  this.timeout(600_000);
  let folder;
  const nameOf = (target) => `framepull-${target}-${version}.vsix`;

  function open(target) {
    const zip = fs.readFileSync(path.join(folder, nameOf(target)));
    const files = unzipSync(zip);
    return { files, modes: modesIn(zip), read: (name) => Buffer.from(files[name]) };
  }

  before(notOnWindows);
  before(() => {
    folder = path.join(writeProject({}), "packages");
    const args = ["run", "package:all", "--", "--out", folder, "--repository", REPOSITORY];
    // With this umask, a file that kept its mode could be read by its owner alone.
    execFileSync("sh", ["-c", 'umask 077; exec npm "$@"', "sh", ...args], { cwd: ROOT });
  });

  it("writes one package for each platform", () => {
    assert.deepEqual(fs.readdirSync(folder).sort(), Object.keys(PLATFORMS).map(nameOf).sort());
  });

  for (const [target, [kind, binary]] of Object.entries(PLATFORMS)) {
    it(`gives ${target} its own esbuild, as the only executable file`, () => {
      const { files, modes, read } = open(target);
      const program = `extension/dist/node_modules/@esbuild/${binary}`;
      assert.match(`${read("extension.vsixmanifest")}`, RegExp(`TargetPlatform="${target}"`));
      assert.equal(kindOfProgram(read(program)), kind);
      const programs = Object.keys(files).filter((name) => /\/esbuild(\.exe)?$/.test(name));
      assert.deepEqual(programs, [program]);

      // esbuild's library refuses a binary of another version.
      const { version: wanted } = JSON.parse(
        `${read("extension/dist/node_modules/esbuild/package.json")}`,
      );
      assert.ok(read(program).includes(wanted));
      assert.deepEqual(
        read("extension/dist/extension.js"),
        fs.readFileSync(path.join(ROOT, "dist/extension.js")),
      );

      assert.deepEqual(Object.keys(modes), Object.keys(files));
      for (const [name, mode] of Object.entries<number>(modes)) {
        // vsce leaves the files that it writes itself open to the group.
        assert.equal(mode & ~0o020, name === program ? 0o755 : 0o644, name);
      }
    });
  }

  it("gives this machine an esbuild that builds, once it is unpacked with its modes", () => {
    const { files, modes } = open(`${process.platform}-${process.arch}`);
    const unpacked = writeProject(files);
    for (const name in modes) fs.chmodSync(path.join(unpacked, name), modes[name]);
    const source = 'require("esbuild").transformSync("let a: 1", { loader: "ts" }).code';
    const cwd = path.join(unpacked, "extension/dist");
    assert.match(`${execFileSync(process.execPath, ["-p", source], { cwd })}`, /^let a;/);
  });

  it("links to the repository that it is given, and takes the page's pictures from its tag", () => {
    const { read } = open("linux-x64");
    assert.equal(
      JSON.parse(`${read("extension/package.json")}`).repository.url,
      `${REPOSITORY}.git`,
    );
    const pictures = picturesIn(`${read("extension/readme.md")}`);
    assert.ok(pictures.length >= 2);
    for (const picture of pictures) {
      const [start, file] = picture.split(`/raw/v${version}/`);
      assert.ok(start === REPOSITORY && fs.existsSync(path.join(ROOT, file)), picture);
    }
  });
});

describe("npm run package", () => {
  for (const [option, value, message] of [
    ["--target", "amiga", /--target must be all, or one of win32-x64, /],
    ["--repository", "git@example.invalid:owner/name", /--repository must have the form https:/],
  ] as const) {
    it(`refuses ${option} ${value}`, () => {
      const { status, stderr } = script("test/setup/package.mjs", option, value);
      assert.equal(status, 1);
      assert.match(stderr, message);
    });
  }
});

describe("The extension's page", () => {
  const project = () =>
    writeProject({
      "README.md": "# A\n\n![By `a --gif`](docs/a.gif)\n\n[B](docs/b.md#c) `![code](d.png)`\n",
      "docs/b.md": "## C\n\n![e](e.png) ![f](https://example.invalid/f.png)\n",
    });

  it("does not begin with the commands for a clone", () => {
    const [opening] = extensionPage(ROOT).split("\n## ");
    assert.match(opening, /press F1/);
    assert.doesNotMatch(opening, /npm start|clone/);
  });

  it("finds each picture from its own page's folder, and leaves code alone", () => {
    const page = extensionPage(project(), REPOSITORY);
    assert.deepEqual(picturesIn(page), [
      `${REPOSITORY}/docs/a.gif`,
      `${REPOSITORY}/docs/e.png`,
      "https://example.invalid/f.png",
    ]);
    assert.ok(page.includes("[B](#docs-b-md--c) `![code](d.png)`"));
  });

  it("leaves out the pictures that have no address", () => {
    assert.deepEqual(picturesIn(extensionPage(project())), ["https://example.invalid/f.png"]);
    assert.deepEqual(picturesIn(extensionPage(ROOT)), []);
  });
});

describe("A release's notes", () => {
  it("are the changelog's section for this version", () => {
    const { status, stdout } = script("build/release-notes.js", `v${version}`);
    const changelog = fs.readFileSync(path.join(ROOT, "CHANGELOG.md"), "utf8");
    assert.equal(status, 0);
    assert.match(stdout, /^- /m);
    assert.doesNotMatch(stdout, /^## /m);
    assert.ok(changelog.split(`\n## ${version}`)[1].replace(/.*\s*/, "").startsWith(stdout));
  });

  it("are refused for a tag of another version", () => {
    const { status, stderr } = script("build/release-notes.js", "v0.0.1");
    assert.equal(status, 1);
    assert.ok(stderr.includes(`the tag must be v${version}, not v0.0.1`), stderr);
  });
});
