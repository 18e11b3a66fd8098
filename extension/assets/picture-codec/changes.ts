// A list of changes makes a picture's pixels in order. It is like LZ77, with the picture before as its dictionary, but a
// copy need not be exact. Think of the pixels of the two pictures as one long row, the older first. Each new pixel comes
// from the one that lies a certain distance before it, and that distance holds until it is changed.
//
// In a picture of 640×360, which has 230,400 pixels:
//
// | Distance | The source of a pixel                               |
// | -------- | --------------------------------------------------- |
// | 1        | Its left neighbour                                  |
// | 640      | The pixel above it                                  |
// | 230,400  | The same place in the older picture                 |
// | 230,398  | Two to the right there, as when the camera has moved |
//
// So a backdrop that scrolls is one distance and a long run for each row. Light that moves over it adds a small
// difference to the pixels that it falls on.
//
// A pixel is the number 0xBBGGRR, and a difference is added to it as a number. Light changes neighbours alike, so most
// differences are given relative to the trend, which is a running mean of those before.

/** A byte below this makes one pixel, whose difference is within 2 of the trend in each channel. */
export const SMALL_CODES = 125;
/** Next is a number of pixels that are exactly their sources, in bytes of seven bits, the lowest first. */
export const RUN = 125;
/** The next three bytes are a new distance, the lowest first. */
export const DISTANCE = 126;
/** The next three bytes are a pixel's red, green and blue. */
export const COLOR = 127;
/** A byte from this on, with the next, has five bits for each channel of a raised difference. Blue comes first. */
export const MEDIUM = 128;

/** A difference from -16 to 15 in each channel is raised by this, so that no channel borrows from the next. */
export const RAISE = 0x101010;

/** A trend is kept as four times the mean of the raised differences. It starts as this, and again after each run. */
export const NO_TREND = 4 * RAISE;
export const meanOf = (trend: number): number => (trend >> 2) & 0x3f3f3f;

/** What a small code adds to the trend's mean. Its digits in base 5 are blue, green and red, each 2 too high. */
export const smallOffset = (code: number): number =>
  ((code / 25) << 16) + (((code / 5) % 5) << 8) + (code % 5) - 0x020202;
