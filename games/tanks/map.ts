import { random } from "framepull";
import { BRICK, CHUNK, FOREST, GROUND, placeInChunk, STEEL, WATER, WHOLE } from "./terrain";
import type { Chunk, Terrain } from "./terrain";

/** The side of a district, in tiles. */
const DISTRICT = 8;
const TILES_PER_TANK = 75;

const LEGEND: Record<string, number> = {
  ".": GROUND,
  "#": BRICK | WHOLE,
  S: STEEL | WHOLE,
  "~": WATER | WHOLE,
  "*": FOREST,
};

// The map is a patchwork of these, flipped and turned. Steel and water shut nothing in, and keep
// off the middle two tiles of each side, so that all districts connect however they are laid.
const PLANS = `
  ..*..S..  **...#..  .#......  ..**..#.  S#...#..  ...#....
  .##..##.  ***..#..  .#.##.S.  .****...  ...#.#.S  .~~..~~.
  .#....#.  **~~....  .#.##.#.  ***S**.#  .###....  .~~##~~.
  ...SS...  ..~~~.S.  ...SS.#.  **..**..  .#...S#.  #.......
  #..SS..#  .#.~~.#.  .#.##..#  .*..S**.  .#S...#.  ....S..*
  .#....#.  .#....**  .#.##.#.  ..****#.  ....###.  .~~..~~*
  .##..##.  .S#..***  .S.##.#.  S..**.#.  S.#.#...  .~~#.~~*
  ..S..**.  #.....**  ......S.  ...#....  ..#...**  *...#...

  .....S..  **..#...  ~~....#.  ..#.....  ....#...  .#...**.
  .######.  *S..#.S.  ~~.##.#.  S.#.***.  .SS.#.#.  .#.~~~**
  .#**..#.  ....#...  ...##...  ..S.***.  .S....#.  ...~*...
  .#*S..S.  ###.S...  .S....S#  .....S..  ...##...  .S.~*.#.
  .S..S*#.  ...S.###  #S....**  ##..#...  #..##..*  .#....#.
  .#..**#.  ...#....  ...##.**  ..#.#.##  .#....S*  .#.#S...
  .######.  .S.#..S*  .#.SS.~~  .**.S...  .#.#.SS.  ...##.S#
  ..S.....  ...#..**  .#....~~  .**...S.  ...#....  **......`;

const DISTRICTS = PLANS.trim()
  .split(/\n\s*\n/)
  .flatMap((band) => {
    const lines = band.split("\n").map((line) => line.trim().split(/ +/));
    return lines[0].map((_, index) => lines.flatMap((line) => [...line[index]]));
  })
  .map((marks) => Uint8Array.from(marks, (mark) => LEGEND[mark]));

/** The side in tiles of a map on which this many tanks meet often, but are not packed. */
export function sizeFor(tanks: number): number {
  return DISTRICT * Math.max(2, Math.ceil(Math.sqrt(tanks * TILES_PER_TANK) / DISTRICT));
}

export function newMap(size: number): Terrain {
  return grow({ size: 0, left: 0, top: 0, across: 0, chunks: [] }, size);
}

/** Adds districts to the right and below. What was there stays as it is. */
export function grow(old: Terrain, size: number): Terrain {
  if (size <= old.size) return old;
  const across = Math.ceil(size / CHUNK);
  const chunks: Chunk[] = [];
  for (let row = 0; row < across; row++) {
    for (let column = 0; column < across; column++) {
      const kept = row < old.across && column < old.across && old.chunks[row * old.across + column];
      const tiles = kept ? kept.tiles.slice() : new Uint8Array(CHUNK * CHUNK);
      chunks.push({ id: row * 64 + column, tiles });
    }
  }
  let deck: Uint8Array[] = [];
  for (let row = 0; row < size; row += DISTRICT) {
    for (let column = row < old.size ? old.size : 0; column < size; column += DISTRICT) {
      if (deck.length === 0) deck = random.shuffle(DISTRICTS);
      const { tiles } = chunks[Math.floor(row / CHUNK) * across + Math.floor(column / CHUNK)];
      lay(deck.pop()!, tiles, placeInChunk(column, row));
    }
  }
  return { size, left: 0, top: 0, across, chunks };
}

function lay(district: Uint8Array, tiles: Uint8Array, corner: number): void {
  const flipX = random.chance(0.5) ? DISTRICT - 1 : 0;
  const flipY = random.chance(0.5) ? DISTRICT - 1 : 0;
  const [stepX, stepY] = random.chance(0.5) ? [1, CHUNK] : [CHUNK, 1];
  for (let y = 0; y < DISTRICT; y++) {
    for (let x = 0; x < DISTRICT; x++) {
      tiles[corner + (x ^ flipX) * stepX + (y ^ flipY) * stepY] = district[y * DISTRICT + x];
    }
  }
}
