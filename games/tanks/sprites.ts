import { mix, Sprite } from "framepull";
import { DARK, GOLD, ICE, LIGHT, ORANGE, OTHER_HULL, OWN_HULL, RED } from "./look";
import { TANK } from "./tank";

// The track links 1 and 2 swap colours from frame to frame.
const TANK_ART = `
  ......oLLo......
  ......oLho......
  oooo..oLho..oooo
  o11LoooLhoooL11o
  o22LLLdLhdLLh22o
  o11LhhdLhdhhh11o
  o22LhooLhoohh22o
  o11LoLLLLhhoh11o
  o22LoLhhhhhoh22o
  o11LoLhddhhoh11o
  o22LoLhdLhdoh22o
  o11Lohhhhddoh11o
  o22Lhoooooohh22o
  o11Lhhhhhhhhh11o
  o22hddddddddd22o
  oooooooooooooooo`;

function turned(sprite: Sprite): Sprite {
  const result = new Sprite(TANK, TANK);
  for (let y = 0; y < TANK; y++) {
    for (let x = 0; x < TANK; x++) {
      const color = sprite.getPixel(x, y);
      if (color !== undefined) result.setPixel(TANK - 1 - y, x, color);
    }
  }
  return result;
}

/** A tank's pictures, by track frame and then by facing. */
function paint(light: number, hull: number, shade: number, outline: number): Sprite[][] {
  const links = [hull, mix(shade, outline, 0.5)];
  return [0, 1].map((frame) => {
    const legend = {
      L: light,
      h: hull,
      d: shade,
      o: outline,
      1: links[frame],
      2: links[1 - frame],
    };
    const facings = [Sprite.fromText(TANK_ART, legend)];
    while (facings.length < 4) facings.push(turned(facings.at(-1)!));
    return facings;
  });
}

export const OWN_TANK_SPRITES = paint(0xfff6b8, OWN_HULL, 0xc98a14, 0x3a2606);
export const OTHER_TANK_SPRITES = paint(0xc4f9a8, OTHER_HULL, 0x238a38, 0x082a14);
export const WRECK_SPRITES = paint(0x55505a, 0x3a363e, 0x26232a, 0x121014);

const ICON_COLORS = {
  k: DARK,
  w: LIGHT,
  r: RED,
  m: 0xa82c34,
  o: ORANGE,
  y: GOLD,
  c: ICE,
  b: 0x3488e0,
};

export const ICONS = {
  grenade: Sprite.fromText(
    `....www.y.
     ....w..y.o
     ...rrrr.y.
     ..rwrrrm..
     .rwrrrrrm.
     .rrrrrrrm.
     .rrrrrrmm.
     .rrrrrmmm.
     ..rmmmmm..
     ...mmmm...`,
    ICON_COLORS,
  ),
  shield: Sprite.fromText(
    `....ww....
     .wwwcbwww.
     .wcccbbbw.
     .wcccbbbw.
     .wcccbbbw.
     .wbbbcccw.
     .wbbbcccw.
     ..wbbccw..
     ...wbcw...
     ....ww....`,
    ICON_COLORS,
  ),
  speed: Sprite.fromText(
    `.....wyyo.
     ....wyyo..
     ...wyyo...
     ..wyyo....
     .wyyyyyyo.
     .oooyyyo..
     ....yyo...
     ...yyo....
     ..yyo.....
     ..yo......`,
    ICON_COLORS,
  ),
};

export const TINTS = { grenade: RED, shield: ICE, speed: ORANGE };

export const CROWN = Sprite.fromText(
  `y..y..y
   yy.y.yy
   yyyyyyy
   ooooooo`,
  ICON_COLORS,
);
