import { clamp, type Point } from "../engine";
import type { Picture } from "../protocol/frame";
import type { Place } from "../protocol/status";
import type { PaintCall, PickedPixel } from "../protocol/tools/picture";
import { GAP } from "../runtime/split-screen";
import { viewersOf } from "../runtime/viewers";
import { GameError } from "../simulation/game-error";
import type { Simulation } from "../simulation/simulation";
import { ownNamesIn } from "./own-names";
import { PaintWatcher, type Target } from "./paint-watcher";
import { placesSince } from "./script-places";
import { withShownCopies } from "./shown-copies";
import type { Toolbox } from "./toolbox";

const MAX_CALLS = 200;
/** Looking into a sprite takes another run of `draw`. */
const MAX_SPRITES = 8;

/** Lists the calls that painted a pixel of the picture that is shown, by drawing it again. */
export class PixelPicker {
  private picture: Picture | undefined;
  private isPaused = false;

  constructor(private readonly toolbox: Toolbox) {
    toolbox.on("session", () => (this.picture = undefined));
    toolbox.on("frame", ({ picture, time }) => {
      this.picture = picture ?? this.picture;
      this.isPaused = time!.paused;
    });
  }

  pick(point?: Point): PickedPixel {
    const { session, solo } = this.toolbox;
    if (!this.isPaused) solo.pauseAt(session.tick);
    if (!this.picture) throw new Error("The game has not drawn a picture yet.");
    const { width, height } = this.picture;
    const x = clamp(Math.floor(point?.x ?? width / 2), 0, width - 1);
    const y = clamp(Math.floor(point?.y ?? height / 2), 0, height - 1);
    try {
      return { x, y, ...this.explain({ x, y }, solo.seat.encoder.colorAt(y * width + x)) };
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      const note = "draw throws at this tick, so the picture is that of another. Go one tick back.";
      return { x, y, calls: [], note };
    }
  }

  private explain(point: Point, shownColor: number): Pick<PickedPixel, "calls" | "note"> {
    const { session } = this.toolbox;
    const part = partAt(session.simulation, point);
    if (!part) return { calls: [], note: "This pixel is outside the players' pictures." };
    const { calls, isWhole } = withShownCopies(this.toolbox, (copy) => listCalls(copy, part));
    const notes = [
      calls.length === 0 && "No call painted this pixel. A screen starts black.",
      !isWhole && `Only the first ${MAX_SPRITES} sprites that were drawn into are looked into.`,
      calls.length > MAX_CALLS && `${calls.length - MAX_CALLS} more calls lie under these.`,
      (calls[0]?.color ?? 0) !== shownColor &&
        "Drawing this tick again gives the pixel another colour, so the picture may have come from other calls. " +
          "Does draw change a variable?",
    ];
    const ownName = ownNamesIn(session.simulation.game.scope.script);
    const toNewest = placesSince(session, session.tick);
    return {
      calls: calls.slice(0, MAX_CALLS).map((call) => {
        const places = toNewest(
          call.places.map((at) => ({ ...at, name: at.name && ownName(at.name) })),
        );
        // The place of a caller must not pass for that of the call.
        const isGone = call.places.length > 0 && toNewest([call.places[0]]).length === 0;
        return { ...call, places, text: isGone ? `${call.text}, since deleted` : call.text };
      }),
      note: notes.filter(Boolean).join(" ") || undefined,
    };
  }
}

interface Part {
  viewer: number | undefined;
  index: number;
}

/** Whose picture a point of a split screen is in, and which of its pixels. */
function partAt(simulation: Simulation, point: Point): Part | undefined {
  const { width, height } = simulation.world.size ?? simulation.game;
  const [across, down] = [width + GAP, height + GAP];
  const viewers = viewersOf(simulation);
  const part = 2 * Math.floor(point.y / down) + Math.floor(point.x / across);
  const [x, y] = [point.x % across, point.y % down];
  if (part >= viewers.length || x >= width || y >= height) return undefined;
  return { viewer: viewers[part], index: y * width + x };
}

function listCalls(
  copy: () => Simulation,
  { viewer, index }: Part,
): { calls: PaintCall<Place>[]; isWhole: boolean } {
  const calls: PaintCall<Place>[] = [];
  let sprites = 0;
  const list = (target: Target, depth: number, isCovered: boolean): void => {
    const watcher = new PaintWatcher(target);
    watcher.draw(copy(), viewer);
    for (const { source, ...paint } of watcher.paints.reverse()) {
      calls.push({ ...paint, depth, isCovered });
      if (source && ++sprites <= MAX_SPRITES) list(source, depth + 1, isCovered);
      isCovered ||= !paint.mix;
    }
  };
  list({ sheet: 0, index, calls: Infinity }, 0, false);
  return { calls, isWhole: sprites <= MAX_SPRITES };
}
