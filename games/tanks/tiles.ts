import { Sprite } from "framepull";
import { scatter } from "./look";
import { TILE } from "./terrain";

export const SHADOW = 0x2b2622;
const EARTH = 0x463d33;

function tile(colorAt: (x: number, y: number) => number): Sprite {
  const sprite = new Sprite(TILE, TILE);
  for (let y = 0; y < TILE; y++)
    for (let x = 0; x < TILE; x++) sprite.setPixel(x, y, colorAt(x, y));
  return sprite;
}

/** Earth with a few stones. A handful of sparse patterns shows movement, and still packs small. */
function earth(seed: number, stones: number, color: number): Sprite {
  const sprite = tile(() => EARTH);
  for (let stone = 0; stone < stones; stone++) {
    const x = Math.floor(scatter(seed, stone) * (TILE - 2));
    const y = Math.floor(scatter(stone, seed + 50) * (TILE - 1));
    for (let dx = 0; dx <= stone % 2; dx++) {
      sprite.setPixel(x + dx, y, color);
      sprite.setPixel(x + dx + 1, y + 1, 0x393129);
    }
  }
  return sprite;
}

export const GROUND_TILES = [1, 2, 3, 4].map((seed) =>
  earth(seed, 4, seed > 3 ? 0x5c6140 : 0x5b5043),
);
export const RUBBLE_TILE = earth(9, 9, 0x7c4632);

export const BRICK_TILE = tile((x, y) => {
  const along = (x + (y & 4)) % 8;
  if (y % 4 === 3 || along === 7) return 0x54291f;
  if (y % 4 === 0) return 0xde8452;
  return along === 6 || (y & 12) === ((x + (y & 4)) & 8) + 4 ? 0xa04628 : 0xbd5a32;
});
export const BRICK_QUARTERS = BRICK_TILE.frames(TILE / 2);

export const STEEL_TILE = tile((x, y) => {
  if (x === 15 || y === 15) return 0x3c4456;
  if (x === 0 || y === 0) return 0xdde5f0;
  if (x === 14 || y === 14) return 0x6a7690;
  if ((x === 2 || x === 12) && (y === 2 || y === 12)) return 0x3c4456;
  if (Math.min(x, y) < 4 || Math.max(x, y) > 10) return 0x9aa6bc;
  if (x === 4 || y === 4) return 0x6a7690;
  return x + y === 13 || x + y === 15 ? 0xdde5f0 : 0xb4bfd2;
});

export const BANK = 0x16386e;
export const WATER_FRAMES = [0, 1, 2, 3].map((frame) =>
  tile((x, y) => {
    const along = (x + (y & 8) + (y & 8 ? frame : -frame) * 4 + 16) % 16;
    if (y % 8 === 3 && along > 0 && along < 4) return 0x86c4f4;
    return y % 8 === 4 && (along === 0 || along === 4 || along === 5) ? 0x4a90dc : 0x2660b4;
  }),
);

/** The rough country beyond the map's edge. */
export const OUTSIDE_TILE = tile((x, y) => ((x + y) % 8 < 2 ? 0x1a1c26 : 0x14161e));

/** It is two pixels larger than its tile on each side, so that a wood has a leafy edge. */
export const CANOPY = Sprite.fromText(
  `.....ooo....ooo.....
   ...ooLLmoo.oLLmoo...
   ..oLLLmmmdoLLmmmdo..
   .oLLmmmmmdLLmmmmmdo.
   .oLmmmLmddLmmmLmddo.
   oLmmmmmmddmmmmmmdddo
   ommLmmmddodmmmmdddoo
   ommmmmddoLLLodddddo.
   .odmdddoLLmmmmoddoo.
   .oodddoLLmmLmmdooLo.
   .oLLoooLmmmmmmdoLLmo
   oLLmmmommLmmmddLLmmo
   oLmmLmdommmmddoLmmdo
   ommmmmdooddddoLmmmdo
   .ommmddLLooooLmmLddo
   .odddddLmmmdommmmdo.
   ..odddommLmddmmdddo.
   ..ooodommmdddodddo..
   ....ooooddddoooooo..
   ........oooo........`,
  { L: 0x3f8f5a, m: 0x276e48, d: 0x1a5038, o: 0x103226 },
);
