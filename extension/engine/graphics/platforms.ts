// Platforms have moved before the body does. They carry a rider along, and push what they have run into.
import { overlap, type Rect } from "../geometry";
import { isPast, meet, RESTING, sideOf } from "./cast";
import type { Hit, Platform } from "./collide";
import { boxOutline } from "./outline";
import { grown, Solids, swept } from "./solids";
import { walk } from "./walk";

function placeBefore({ x, y, width, height, vx = 0, vy = 0 }: Platform): Rect {
  return { x: x - vx, y: y - vy, width, height };
}

function isUnder(platform: Platform, body: Rect): boolean {
  const { x, y, width, vx = 0, vy = 0 } = platform;
  return (
    Math.abs(y - vy - body.y - body.height) <= RESTING &&
    Math.min(x - vx + width, body.x + body.width) - Math.max(x - vx, body.x) > RESTING
  );
}

export function isCrushing(platform: Platform, body: Rect): boolean {
  return !platform.oneWay && platform !== body && overlap(platform, grown(body, -RESTING));
}

/** What stops a body that one platform moves. Platforms that move with that one do not, and nor do those that are yet to push the body. */
function solidsFor({ map, options }: Solids, mover: Platform, body: Rect): Solids {
  const platforms = options.platforms!.filter(
    (other) => (other.vx !== mover.vx || other.vy !== mover.vy) && !isCrushing(other, body),
  );
  return new Solids(map, { ...options, platforms });
}

/** Gives a platform that could not push the body out of its way, because something held the body back. */
export function followPlatforms(solids: Solids, body: Rect, hits?: Hit[]): Platform | undefined {
  const platforms = solids.options.platforms!;
  const start = { x: body.x, y: body.y, width: body.width, height: body.height };
  let carrier: Platform | undefined;
  for (const platform of platforms) {
    // Of two platforms under its feet, the one that ends up higher takes it.
    if (isUnder(platform, body) && !(carrier && carrier.y <= platform.y)) carrier = platform;
  }
  if (carrier?.vx || carrier?.vy) {
    const others = solidsFor(solids, carrier, body);
    const down = carrier.y - body.height - body.y;
    if (down < 0) walk(others, body, "y", down);
    walk(others, body, "x", carrier.vx ?? 0);
    if (down > 0) walk(others, body, "y", down);
  }
  let crusher: Platform | undefined;
  for (const platform of platforms) {
    // Seen from the platform, it is the body that has moved.
    const dx = body.x - start.x - (platform.vx ?? 0);
    const dy = body.y - start.y - (platform.vy ?? 0);
    const before = placeBefore(platform);
    if (platform === body || !overlap(before, swept(start, dx, dy))) continue;
    const solid = { x: 0, y: 0, outline: boxOutline(before), obstacle: platform };
    const contact = solid.outline.edges
      .slice(0, platform.oneWay ? 1 : 4)
      .map((edge) => meet(start, dx, dy, edge, solid))
      .find(
        (met, side) => met?.normal === solid.outline.edges[side].normal && !isPast(met, dx, dy),
      );
    if (!contact) continue;
    const [axis, side] = contact.normal.x ? (["x", "width"] as const) : (["y", "height"] as const);
    const flush = platform[axis] + (contact.normal[axis] > 0 ? platform[side] : -body[side]);
    const isHeld = walk(solidsFor(solids, platform, body), body, axis, flush - body[axis]);
    const inLine = { ...grown(platform, 0), [axis]: body[axis], [side]: body[side] };
    if (
      isHeld &&
      Math.abs(flush - body[axis]) > RESTING &&
      !platform.oneWay &&
      overlap(inLine, body)
    )
      crusher = platform;
    hits?.push(solids.describe(solid, contact.normal, sideOf(body, contact.normal)));
  }
  return crusher;
}
