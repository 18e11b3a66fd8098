// The four wrestlers. Each is a head on the same body, and draw.ts adds the eyes.
import { mix, palette, Sprite } from "framepull";

export const COLORS = [palette.pink, palette.sky, palette.green, palette.yellow];

const PIG = `
  ..ooo............ooo..
  .oddco.oooooooo.ocddo.
  .odddcoccccccccocdddo.
  .oddccccccccccccccddo.
  ..occcccccccccccccco..
  ..occcccccccccccccco..
  .occcccccccccccccccco.
  .occcccccccccccccccco.
  .ocppcccddddddcccppco.
  .occcccddoddoddccccco.
  .ooccccddddddddccccoo.
  occoccccddddddccccocco`;

const BEAR = `
  ...ooo..........ooo...
  ..oddco.oooooo.ocddo..
  ..odcccoccccccocccdo..
  ..occcccccccccccccco..
  ...occcccccccccccco...
  ..occcccccccccccccco..
  .occcccccccccccccccco.
  .occcccccccccccccccco.
  .occccccllllllcccccco.
  .ocppccclloollcccppco.
  .ooccccllllllllccccoo.
  occocccclollolccccocco`;

const FROG = `
  ......................
  ......................
  .....oooo....oooo.....
  ....occcco..occcco....
  ...ocwwwwcoocwwwwco...
  ...ocwwwwccccwwwwco...
  ..occwwwwccccwwwwcco..
  .occcwwwwccccwwwwccco.
  .occcccccccccccccccco.
  .ocppoccccccccccoppco.
  .oocccoooooooooocccoo.
  occoccccccccccccccocco`;

const CHICK = `
  .........orro.........
  ........orrrro........
  ......ooorrrrooo......
  ....ooccccrrccccoo....
  ...occcccccccccccco...
  ..occcccccccccccccco..
  ..occcccccccccccccco..
  .occcccccccccccccccco.
  .occcccccrrrrccccccco.
  .ocppcccrrrrrrcccppco.
  .ooccccccrrrrccccccoo.
  occoccccccccccccccocco`;

const BODY = `
  ocodcccllllllllcccdoco
  ocodccllllllllllccdoco
  .oodccllllllllllccdoo.
  ..obbbbbbbbbbbbbbbbo..
  ..obbbbbbwbbwbbbbbbo..
  ..odccccbwbbwbccccdo..
  ...odccobwbbwboccdo...
  ..oddddooooooooddddo..
  ...oooo........oooo...`;

export const CROWN = Sprite.fromText(
  `
  .o...oo...o.
  oyo.oyyo.oyo
  oyyoyyyyoyyo
  oyyyyrryyyyo
  oyyyyyyyyyyo
  .oooooooooo.`,
  { o: palette.maroon, y: palette.yellow, r: palette.red },
);

export const SPRITES = [PIG, BEAR, FROG, CHICK].map((head, corner) =>
  Sprite.fromText(head + BODY, {
    o: palette.night,
    c: COLORS[corner],
    d: mix(COLORS[corner], palette.maroon, 0.35),
    l: mix(COLORS[corner], palette.white, 0.65),
    p: mix(COLORS[corner], palette.red, 0.5),
    r: palette.red,
    b: palette.navy,
    w: palette.white,
  }),
);
