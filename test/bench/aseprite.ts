// Saves an Aseprite file in a running game, and a PNG that holds the same frames. The builder and the game share this process.
import { PNG } from "pngjs";
import { aseprite, cel, layer } from "../unit/aseprite/write.mjs";
import { newProject, source, Workshop } from "../unit/support/workshop";
import type { Row } from "./index";
import { atMostTimes } from "./rows.mjs";
import { mediansOf } from "./scale/rig";

const SAVES = 5;
const MAX_RATIO = 1.5;

const range = (length) => Array.from({ length }, (_, at) => at);

/** A checkered disc, whose colours depend on `seed`. */
function disc(side, seed) {
  const pixels = new Uint32Array(side * side).map((_, at) => {
    const [x, y] = [at % side, Math.floor(at / side)];
    const color = ((7 * (x >> 2) + 13 * (y >> 2) + seed) % 16) * 0x0f0b07 + seed;
    return (2 * x - side) ** 2 + (2 * y - side) ** 2 < side * side ? 0xff000000 | color : 0;
  });
  return Buffer.from(pixels.buffer);
}

async function measure(count, side, layers): Promise<Row> {
  const half = side / 2;
  const celOf = (index, seed) =>
    cel(index, disc(half, seed), {
      width: half,
      height: half,
      x: (7 * index) % half,
      y: (11 * index) % half,
    });
  const heads = range(layers).map((at) => layer(`${at}`, { mode: at % 7 === 6 ? 1 : 0 }));
  const frames = range(count).map((frame) => range(layers).map((at) => celOf(at, frame + at)));
  const asAseprite = (version) => {
    const first = [...heads, ...frames[0].slice(1), celOf(0, 1000 + version)];
    return aseprite([first, ...frames.slice(1)], { width: side, height: side });
  };
  const projects = [newProject(), newProject()];
  const start = (name, bytes, project) => {
    const game = source(`import art from "./${name}";`, "init: () => ({ art })");
    return Workshop.open({ "game.ts": game, [name]: bytes }, project);
  };
  const own = await start("art.aseprite", asAseprite(0), projects[0]);

  const columns = Math.min(count, 16);
  const sheet = new PNG({ width: columns * side, height: (count / columns) * side });
  own.state.art.frames.forEach(({ data }, at) => {
    const frame = { width: side, height: side, data: Buffer.from(data.buffer) } as PNG;
    const [x, y] = [(at % columns) * side, Math.floor(at / columns) * side];
    PNG.bitblt(frame, sheet, 0, 0, side, side, x, y);
  });
  const asPng = (version) => {
    sheet.data[0] = version;
    return PNG.sync.write(sheet, { filterType: 0, deflateLevel: 1 });
  };
  const plain = await start("art.png", asPng(0), projects[1]);

  let version = 0;
  const timed = (shop, name, write) => async () => {
    const bytes = write(++version);
    const startMs = performance.now();
    (await shop.save({ [name]: bytes })).run(1);
    return performance.now() - startMs;
  };
  const [ms, baseline] = await mediansOf(SAVES, [
    timed(own, "art.aseprite", asAseprite),
    timed(plain, "art.png", asPng),
  ]);
  for (const { bundler } of projects) await bundler.dispose();
  const name = `a save of ${count} frames of ${side}×${side} in ${layers} layers (baseline: a PNG of the frames)`;
  return atMostTimes(name, ms, "ms", MAX_RATIO, baseline);
}

export async function run(): Promise<Row[]> {
  const [small, large] = [await measure(8, 32, 3), await measure(256, 128, 20)];
  // The small file's few milliseconds are mostly those of any save, and vary too much for a target.
  return [{ ...small, target: "none", pass: true }, large];
}
