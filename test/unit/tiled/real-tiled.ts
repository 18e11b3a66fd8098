// Real Tiled, as the judge of what a map looks like.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { PNG } from "pngjs";
import { mix, readTiled, Screen } from "../../../extension/engine";
import { flatten } from "../../../extension/engine/tiled/layers";
import { skipOutsideLinux } from "../../setup/after-test.cjs";
import { ensureTiled } from "../../setup/system-packages.mjs";
import { gameSource, load, ROOT, writeProject } from "../bundler/project";

const home = writeProject({});
const env = {
  ...process.env,
  QT_QPA_PLATFORM: "offscreen",
  HOME: home,
  XDG_RUNTIME_DIR: home,
  LC_ALL: "C.UTF-8",
};
/** The tests know only how Linux distributions lay out Tiled's programs and examples. */
function programsFolder() {
  skipOutsideLinux();
  return path.dirname(ensureTiled());
}
const run = (program, args, more = {}) =>
  execFileSync(path.join(programsFolder(), program), args, {
    env: { ...env, ...more },
    stdio: "pipe",
  });

export const examplesFolder = () => path.join(programsFolder(), "../share/doc/tiled/examples");

/** Has Tiled save a map again, in the format that the name says. */
export const convert = (from, to, ...options) =>
  run("tiled", [...options, "--export-map", from, to]);

/** Has Tiled save a map in the JSON format of its version 1.1, whose plugin is off by default. */
export function convertToOldJson(from, to) {
  const settings = "[Plugins]\nEnabled=libjson1.so\n";
  const folder = writeProject({ "mapeditor.org/tiled.conf": settings });
  run("tiled", ["--export-map", "json1", from, to], { XDG_CONFIG_HOME: folder });
}

/** What a game gets by importing the map at this path. */
export async function importMap(file) {
  const top = `import map from ${JSON.stringify(file)};`;
  const folder = writeProject({ "game.ts": gameSource({ top, state: "map" }) });
  return (await load(path.join(folder, "game.ts"))).code.init(undefined) as any;
}

/**
 * The share of pixels in which `screen.tiledMap` differs from tmxrasterizer by more than the rounding of
 * translucent layers. That program knows no parallax, and leaves the background clear.
 */
export async function differenceFromTiled(file, { timeMs = 0, judged = file } = {}) {
  const out = path.join(home, "picture.png");
  run("tmxrasterizer", ["--no-smoothing", "--advance-animations", String(timeMs), judged, out]);
  const { width, height, data } = PNG.sync.read(fs.readFileSync(out));
  const map = await importMap(file);
  const level = readTiled(map);
  const background = map.backgroundcolor ? parseInt(map.backgroundcolor.slice(-6), 16) : 0x406080;

  // Its picture grows to the left and upwards by as much as any layer is moved there, and to hold all images.
  const layers = flatten(map);
  // It also cuts an infinite isometric map off, by measuring its left edge as it does its top.
  const { firstColumn, firstRow } = level.layers.ground ?? {};
  const corner =
    map.infinite && map.orientation === "isometric"
      ? { x: ((firstColumn + firstRow) * map.tilewidth) / 2, y: level.y }
      : level;
  const [left, top] = (["x", "y"] as const).map((axis) =>
    Math.floor(
      Math.min(
        corner[axis],
        ...layers.map(
          (layer) => layer[axis] + Math.min(corner[axis], layer.data.sprite ? 0 : Infinity),
        ),
      ),
    ),
  );
  const screen = new Screen(Math.min(width, 4096), Math.min(height, 4096));
  screen.reset(timeMs);
  screen.clear(background);
  screen.tiledMap(level, -left, -top, { parallax: false });

  const shown = new PNG({ width: 2 * screen.width, height: screen.height });
  let [wrong, drawn] = [0, 0];
  screen.pixels.forEach((ours, at) => {
    const [x, y] = [at % screen.width, Math.floor(at / screen.width)];
    const rgba = data.readUInt32BE(4 * (y * width + x));
    const theirs = mix(background, rgba >>> 8, (rgba & 255) / 255);
    if (rgba & 255) drawn++;
    if (
      [0, 8, 16].some((shift) => Math.abs(((ours >> shift) & 255) - ((theirs >> shift) & 255)) > 6)
    )
      wrong++;
    shown.data.writeUInt32BE(ours * 256 + 255, 4 * (y * shown.width + x));
    shown.data.writeUInt32BE(theirs * 256 + 255, 4 * (y * shown.width + x + screen.width));
  });
  assert.ok(drawn > 0, "Tiled has drawn nothing");
  if (wrong > 0)
    writeProject(
      { [`${path.basename(file)}.png`]: PNG.sync.write(shown, { filterType: 0 }) },
      path.join(ROOT, "test-results/tiled"),
    );
  return wrong / screen.pixels.length;
}
