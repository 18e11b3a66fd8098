// Builds a game with Framepull and with plain esbuild, and measures the scripts in a probe.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { serialize } from "node:v8";
import { build } from "esbuild";
import { bundleOnce, writeProject } from "../../unit/bundler/project";
import { bundleProbe, median } from "../measure.mjs";

/** As a game's process has them. */
const NODE_FLAGS = ["--max-semi-space-size=4", "--expose-gc", "--single-threaded-gc"];
/** On a thread of its own, V8 inlines other functions in each run, and the time of a tick differs by up to two and a half times. */
const REPEATABLE = "--no-concurrent-recompilation";

const probe = bundleProbe("scale/probe.ts");
const scriptsFile = path.join(writeProject({}), "scripts");

export const entryOf = (files) => path.join(writeProject(files), "game.ts");

export function scriptOf({ bundle, errors }) {
  if (!bundle) throw new Error(errors[0].message);
  return { id: 1, code: bundle.code, assets: bundle.assets, outlines: bundle.outlines };
}

export const ownScript = async (entry, forExport = false) =>
  scriptOf(await bundleOnce(entry, forExport));

/** The probe parses a data file. As a literal in the script, its text and its code would add to the memory. */
export async function plainScript(entry) {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    format: "cjs",
    target: "es2022",
    banner: { js: '"use strict";' },
    external: ["framepull"],
    write: false,
    plugins: [
      { name: "data", setup: (own) => own.onLoad({ filter: /\.(json|tmj)$/ }, dataModule) },
    ],
  });
  return { id: 1, code: outputFiles[0].text, assets: {} };
}

function dataModule({ path: file }) {
  return { contents: `export default readData(${JSON.stringify(file)});` };
}

/** Runs one of the measurements in probe.ts, in a new process. */
export function measure(name: string, scripts: object[]): number {
  fs.writeFileSync(scriptsFile, serialize(scripts));
  const args = [...NODE_FLAGS, REPEATABLE, "-", name, scriptsFile];
  return Number(execFileSync(process.execPath, args, { input: probe, encoding: "utf8" }));
}

/** The median of each measurement. They take turns, so that a busy machine slows all alike. */
export async function mediansOf(turns: number, measurements): Promise<number[]> {
  const values = measurements.map(() => []);
  for (let turn = 0; turn < turns; turn++)
    for (const at of values.keys()) values[at].push(await measurements[at]());
  return values.map(median);
}
