import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Bundler } from "../../../extension/bundler/bundle";
import { loadScript } from "../../../extension/node/load-script";
import { fixedOrigin } from "../../../extension/protocol/record";
import { Driver } from "../../../extension/simulation/driver";

export const ROOT = path.resolve(__dirname, "../../..");

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "framepull ゲーム ")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** Writes files into a new folder, which has a space and Japanese in its path. */
export function writeProject(files, folder = fs.mkdtempSync(path.join(scratch, "game-"))) {
  for (const [name, content] of Object.entries<any>(files)) {
    const file = path.join(folder, name);
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, isRaw ? content : JSON.stringify(content));
  }
  return folder;
}

/** A game's source, with `top` on line 1, `state` on line 4 and `update` on line 5. */
export function gameSource({ top = "", state = "{}", update = "", draw = "" }) {
  return `${top}
import { defineGame } from "framepull";
export default defineGame({
  init: () => (${state}),
  update(state, { input, tick, window }) { ${update} },
  draw(state, screen) { ${draw} },
});
`;
}

/** Builds a game in this process. */
export async function bundleOnce(entry, forExport = false) {
  const bundler = new Bundler(entry, undefined, forExport);
  return bundler.build().finally(() => bundler.dispose());
}

export const build = (files) => bundleOnce(path.join(writeProject(files), "game.ts"));

export async function load(entry) {
  const { bundle, errors } = await bundleOnce(entry);
  assert.deepEqual(errors, []);
  return loadScript({ id: 1, ...bundle }, fixedOrigin(0));
}

const importer = (name) =>
  gameSource({ top: `import value from ${JSON.stringify(name)};`, state: "{ value }" });

/** What a game gets by importing `name`. */
export async function imported(name, files) {
  const game = await load(
    path.join(writeProject({ ...files, "game.ts": importer(name) }), "game.ts"),
  );
  return new Driver<any>(() => game, {}).state.value;
}

/** The one build error that importing `name` gives. */
export async function refusal(name, files = {}) {
  const { bundle, errors } = await build({ ...files, "game.ts": importer(name) });
  assert.deepEqual([Boolean(bundle), errors.length], [false, 1], JSON.stringify(errors));
  return errors[0];
}
