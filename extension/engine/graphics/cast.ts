// Finds the first edge that a box meets on a straight move in any direction.
import type { Point, Rect } from "../geometry";
import { vec } from "../vec";
import { exitFrom, visitOverlapped, type Hit } from "./collide";
import type { Edge } from "./outline";
import { grown, swept, type Solid, type Solids } from "./solids";

/** A box that would overlap an edge by fewer pixels than this only brushes it. So it passes the seams between tiles. */
export const BRUSH = 5e-10;
/** A box that overlaps an edge by up to this many pixels is resting on it. One that is further in is let through, so that it can leave. */
export const RESTING = 1e-5;

/** Where a box meets an edge from `a` to `b`, in the map's pixels. */
export interface Contact extends Edge {
  /** The part of the move that comes before it. It is negative for a box that has sunk in. */
  time: number;
  /** It is the edge's own normal where a corner of the box meets the edge, and that of the box's side where an end of the edge meets that. */
  normal: Point;
  solid: Solid;
}

/** When a box meets one edge of a solid, however long ago that was, if it is in the edge at some time during the move. */
export function meet(
  box: Rect,
  dx: number,
  dy: number,
  edge: Edge,
  solid: Solid,
): Contact | undefined {
  const { a, b, normal } = edge;
  const speed = -(normal.x * dx + normal.y * dy);
  if (!(speed > 1e-12 * (Math.abs(dx) + Math.abs(dy)))) return undefined;
  const left = box.x - solid.x;
  const top = box.y - solid.y;
  const right = left + box.width;
  const bottom = top + box.height;
  // They overlap while they do so along all of three axes: the edge's normal, x and y.
  const gap =
    normal.x * ((normal.x > 0 ? left : right) - a.x) +
    normal.y * ((normal.y > 0 ? top : bottom) - a.y);
  const depth = Math.abs(normal.x) * box.width + Math.abs(normal.y) * box.height;
  let enter = (gap + BRUSH) / speed;
  let leave = (gap + depth - BRUSH) / speed;
  let time = gap / speed;
  let isOnX = false;
  for (let axis = 0; axis < 2; axis++) {
    const low = axis ? Math.min(a.y, b.y) - bottom : Math.min(a.x, b.x) - right;
    const high = axis ? Math.max(a.y, b.y) - top : Math.max(a.x, b.x) - left;
    const delta = axis ? dy : dx;
    if (delta === 0) {
      if (low + BRUSH >= 0 || high - BRUSH <= 0) return undefined;
      continue;
    }
    const from = (delta > 0 ? low + BRUSH : high - BRUSH) / delta;
    leave = Math.min(leave, (delta > 0 ? high - BRUSH : low + BRUSH) / delta);
    if (from <= enter) continue;
    enter = from;
    time = (delta > 0 ? low : high) / delta;
    isOnX = axis === 0;
  }
  if (enter >= leave || enter >= 1 || leave <= 0) return undefined;
  const isCorner = gap - speed * time > -1e-7;
  const side = isOnX ? { x: -Math.sign(dx), y: 0 } : { x: 0, y: -Math.sign(dy) };
  return {
    a: vec.add(a, solid),
    b: vec.add(b, solid),
    normal: isCorner ? normal : side,
    time,
    solid,
  };
}

/** Whether the box was further past the contact, at the start of its move, than rounding explains. */
export function isPast({ time, normal }: Contact, dx: number, dy: number): boolean {
  return time * (normal.x * dx + normal.y * dy) > RESTING;
}

/** What counts as a contact, besides what is plainly in the way. */
export interface Leeway {
  /** A floor that the box has sunk into, by up to this many pixels. */
  sunk?: (solid: Solid) => number;
  /** The foot of a one-way slope that is up to this many pixels above the bottom of the box. */
  lip?: number;
}

/** The first contact of a move. Of several at once, it is the one nearest to the middle of the box. */
export function cast(
  solids: Solids,
  box: Rect,
  dx: number,
  dy: number,
  { sunk, lip = 0 }: Leeway = {},
): Contact | undefined {
  const area = grown(swept(box, dx, dy), RESTING);
  const length = Math.abs(dx) + Math.abs(dy);
  const offCenter = (contact: Contact): number => {
    const { x, y } = hitOf(solids, box, contact);
    return Math.abs(x - box.x - box.width / 2) + Math.abs(y - box.y - box.height / 2);
  };
  let first: Contact | undefined;
  const test = (solid: Solid | undefined): void => {
    for (const edge of solid?.outline.edges ?? []) {
      const contact = meet(box, dx, dy, edge, solid!);
      if (!contact) continue;
      const isFloor = solids.isFloor(contact.normal) && edge.normal.y < 0;
      if (solid!.isOneWay && !isFloor) {
        const rise = box.y + box.height + dy * contact.time - Math.max(contact.a.y, contact.b.y);
        if (!(rise < lip && dx !== 0 && solids.isFloor(edge.normal))) continue;
      }
      if (isPast(contact, dx, dy) && !(isFloor && -contact.time * dy <= (sunk?.(solid!) ?? -1)))
        continue;
      const lead = first ? (first.time - contact.time) * length : Infinity;
      if (lead > BRUSH / 4 || (lead > -BRUSH / 4 && offCenter(contact) < offCenter(first!)))
        first = contact;
    }
  };
  visitOverlapped(solids.map, grown(area, solids.overhang), (column, row) =>
    test(solids.tileAt(column, row)),
  );
  for (const solid of solids.othersIn(area, box)) {
    const { obstacle, isOneWay } = solid;
    if (obstacle === box) continue;
    // A body that could not be pushed out, with a wall at its back, goes no further in.
    const exit = obstacle && !isOneWay && exitFrom(obstacle, box);
    test(exit ? { ...solid, [exit.axis]: -exit.delta } : solid);
  }
  return first;
}

/** Moves a box up to its first contact, or else all the way. */
export function advance(
  solids: Solids,
  box: Rect,
  dx: number,
  dy: number,
  leeway?: Leeway,
): Contact | undefined {
  const contact = cast(solids, box, dx, dy, leeway);
  const time = contact ? Math.max(contact.time, 0) : 1;
  box.x += dx * time;
  box.y += dy * time;
  if (!contact) return undefined;
  // The sums may be a rounding error short of flush.
  const { a, b, normal } = contact;
  if (normal.y === 0) box.x = normal.x < 0 ? Math.min(a.x, b.x) - box.width : Math.max(a.x, b.x);
  if (normal.x === 0) box.y = normal.y < 0 ? Math.min(a.y, b.y) - box.height : Math.max(a.y, b.y);
  return contact;
}

/** The corner of a box, or the middle of its side, that touches a surface with this normal. */
export function sideOf({ x, y, width, height }: Rect, normal: Point): Point {
  return {
    x: x + (width * (1 - Math.sign(normal.x))) / 2,
    y: y + (height * (1 - Math.sign(normal.y))) / 2,
  };
}

/** Describes a contact of a box that has moved up to it. */
export function hitOf(solids: Solids, box: Rect, { a, b, normal, solid }: Contact): Hit {
  const end = vec.dot(a, normal) > vec.dot(b, normal) ? a : b;
  const isAtEnd = a.x !== b.x && a.y !== b.y && normal.x * normal.y === 0;
  return solids.describe(solid, normal, isAtEnd ? end : sideOf(box, normal), a, b);
}
