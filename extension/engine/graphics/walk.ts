// Moves a body along one axis among tiles that have shapes: it follows slopes, and steps up and down low ledges.
import type { Rect } from "../geometry";
import { advance, BRUSH, cast, hitOf, RESTING, type Contact } from "./cast";
import type { Axis, Hit } from "./collide";
import type { Solid, Solids } from "./solids";

/** Shapes that are drawn by hand miss each other, and lean, by up to this many pixels. */
const SLOPPY = 1;
/** A body that meets this many edges in a row without getting further is wedged between them. */
const MAX_STALLS = 6;
/** Nothing is solid this many pixels away. */
const BEYOND = 2 ** 40;

/**
 * Says whether the body was stopped, and adds the last thing that it ran into to `hits`. With `hasWeight`, a body that starts on
 * the ground keeps to the ground.
 */
export function walk(
  solids: Solids,
  body: Rect,
  axis: Axis,
  delta: number,
  hits?: Hit[],
  hasWeight = false,
): boolean {
  const [isX, sign] = [axis === "x", Math.sign(delta)];
  let ground = hasWeight ? settle(solids, body) : undefined;
  let along = ground;
  let left = Math.abs(delta);
  let hit: Hit | undefined;
  // It looks further ahead while the way is clear, so a long move costs time only for the cells that it crosses.
  const shortLeg = 4 * solids.map.tileWidth;
  const lip = Math.min(SLOPPY, solids.options.step ?? SLOPPY);
  let [longest, stalls] = [shortLeg, 0];
  while (left > 0 && stalls < MAX_STALLS) {
    if (longest > BEYOND) {
      body[axis] += left * sign;
      break;
    }
    const { slope, length } = legAlong(body, along, axis, sign);
    const leg = Math.min(left, length, longest);
    const [ahead, aside] = [leg * sign, leg * sign * slope];
    const contact = advance(
      solids,
      body,
      isX ? ahead : aside,
      isX ? aside : ahead,
      ground && { lip },
    );
    const gone = leg * (contact ? Math.max(contact.time, 0) : 1);
    left -= gone;
    stalls = gone > RESTING || !contact ? 0 : stalls + 1;
    longest = contact ? shortLeg : Math.max(longest, 2 * leg);
    if (!contact) {
      const { x } = body;
      along = ground &&= settle(solids, body, ground, sign);
      left -= Math.abs(body.x - x);
      continue;
    }
    const isLevel = solids.isLevel(contact.normal);
    const stepped = ground && !isLevel && stepUp(solids, body, contact, ground, sign);
    if (stepped) {
      left -= stepped.gone;
      along = ground = stepped.ground;
      continue;
    }
    if (hits && contact.normal[axis] * sign < 0) hit = hitOf(solids, body, contact);
    // Going across, it slides along floors and ceilings. Going up or down, it slides along walls.
    if (isLevel !== isX) stalls = MAX_STALLS;
    if (ground && solids.isFloor(contact.normal)) ground = contact;
    along = contact;
  }
  if (hit) hits!.push(hit);
  return stalls >= MAX_STALLS;
}

/** How a body slides along what it touches: the pixels aside for each pixel ahead, and how far ahead that holds. */
function legAlong(
  body: Rect,
  contact: Contact | undefined,
  axis: Axis,
  sign: number,
): { slope: number; length: number } {
  if (!contact) return { slope: 0, length: Infinity };
  const { a, b, normal } = contact;
  const size = axis === "x" ? body.width : body.height;
  const farEnd = (b[axis] - a[axis]) * sign > 0 ? b : a;
  if (normal.x !== 0 && normal.y !== 0) {
    const length = (farEnd[axis] - body[axis] - (normal[axis] > 0 ? 0 : size)) * sign;
    if (length > BRUSH / 2)
      return { slope: -normal[axis] / normal[axis === "x" ? "y" : "x"], length };
  }
  if (axis === "y" || normal.y > 0) return { slope: 0, length: Infinity };
  // It stands on the edge's highest point until its heel has passed that.
  const crest = a.y === b.y ? farEnd : a.y < b.y ? a : b;
  return { slope: 0, length: Math.max((crest.x - body.x - (sign > 0 ? 0 : size)) * sign, 1e-7) };
}

/** The highest ledge that a body walks up or down, between two solids. */
function stepBetween({ options, map }: Solids, from: Solid, to: Solid): number {
  return options.step ?? (from.isShaped || to.isShaped ? map.tileHeight / 2 : 0);
}

/**
 * Puts a body on the floor under its feet, and gives that floor. One that has walked off `last` in the direction of `sign` may step down to it. One that was
 * placed with its feet in a slope is lifted out.
 */
function settle(solids: Solids, body: Rect, last?: Contact, sign = 0): Contact | undefined {
  const reach = (last ? (solids.options.step ?? solids.map.tileHeight / 2) : 0) + RESTING;
  const sunk = ({ isShaped, isOneWay }: Solid): number => {
    if (isOneWay) return last && (isShaped || last.solid.isShaped) ? SLOPPY : 0;
    return isShaped ? body.height / 2 : 0;
  };
  const floor = cast(solids, body, 0, reach, { sunk });
  if (!floor) return undefined;
  if (!solids.isFloor(floor.normal)) {
    // The side of the ledge may lean out a little under its heel.
    const { a, b, normal } = floor;
    const lean = (a.y > b.y ? a : b).x - body.x - (sign > 0 ? 0 : body.width);
    if (normal.x * sign <= 0 || Math.abs(lean) > SLOPPY) return undefined;
    return advance(solids, body, lean, 0) ? undefined : settle(solids, body, last);
  }
  const drop = floor.time * reach;
  if (last && drop > stepBetween(solids, last.solid, floor.solid) + RESTING) return undefined;
  if (drop < -BRUSH) return advance(solids, body, 0, drop) ? undefined : floor;
  body.y += drop;
  return floor;
}

/** Takes a body onto the ledge that has stopped it, if that is low enough and there is room. Otherwise the body stays. */
function stepUp(
  solids: Solids,
  body: Rect,
  wall: Contact,
  ground: Contact,
  sign: number,
): { gone: number; ground: Contact } | undefined {
  const { x, y } = body;
  for (let ledge: Contact | undefined = wall; ledge;) {
    const { a, b } = ledge;
    // The ledge is the top of a wall, or the near end of a slope that begins above the floor.
    const isSlope = a.x < b.x && solids.isLevel({ x: b.y - a.y, y: b.x - a.x });
    const top = (isSlope ? sign > 0 : a.y < b.y) ? a : b;
    const rise = body.y + body.height - top.y;
    const gap = Math.max((top.x - body.x - (sign > 0 ? body.width : 0)) * sign, 0);
    const isTooHigh = y - body.y + rise > stepBetween(solids, ground.solid, ledge.solid) + RESTING;
    // A body that comes down a slope can meet a ledge with its feet just level with the top.
    if (rise < -RESTING || isTooHigh || gap > SLOPPY) break;
    if (rise > 0 && advance(solids, body, 0, -rise)) break;
    ledge = advance(solids, body, (gap + 2 * RESTING) * sign, 0);
    if (ledge && !solids.isFloor(ledge.normal)) continue;
    const floor = ledge ?? settle(solids, body);
    if (floor) return { gone: Math.abs(body.x - x), ground: floor };
  }
  Object.assign(body, { x, y });
  return undefined;
}
