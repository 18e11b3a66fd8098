import type { Point, Rect } from "../engine";
import type { Subject, Trail, TrailPath } from "../protocol/tools/values";
import { GameError } from "../simulation/game-error";
import { nameOf } from "../simulation/state/steps";
import type { Tool } from "./tool-slot";
import type { Toolbox } from "./toolbox";
import { Track } from "./track";
import { placeThing } from "./trail-placing";
import { boxOf, rootsOf } from "./values";

const SECONDS_EACH_WAY = 3;
/** Edits that follow each other within this time count as one, as those of a dragged slider do. */
const SAME_EDIT_MS = 1000;
/** The next edit waits this long for a trail. Otherwise none might ever be finished while a slider is dragged. */
const SLICE_MS = 250;
const MAX_OLDER_PATHS = 2;

/** The path of a thing around the paused moment, beside the paths that it had before the last edits. */
export class TrailTool implements Tool {
  private readonly track: Track<Rect | null>;
  private name: string;
  /** These are in the game's own units, so that they stay in place when the camera moves. */
  private path: TrailPath | undefined;
  private older: TrailPath[] = [];
  private editedMs = -Infinity;
  /** The tick that the trail is shown for, or is being worked out for. */
  private tick: number | "playing" | undefined;

  constructor(
    private readonly toolbox: Toolbox,
    private readonly subject: Subject,
  ) {
    this.name = subject.name;
    this.track = new Track(toolbox.past, subject, (found) => boxOf(found?.value) ?? null);
  }

  renew(): TrailTool | undefined {
    return this.track.hasThing ? undefined : new TrailTool(this.toolbox, this.subject);
  }

  onRewrite(tick: number): void {
    const nowMs = this.toolbox.platform.nowMs();
    if (this.path && nowMs - this.editedMs > SAME_EDIT_MS)
      this.older = [...this.older, this.path].slice(-MAX_OLDER_PATHS);
    [this.editedMs, this.path, this.tick] = [nowMs, undefined, undefined];
    this.track.forgetAfter(tick);
  }

  onFrame(): void {
    const { toolbox, name } = this;
    const tick = toolbox.solo.isStill ? toolbox.session.tick : "playing";
    this.track.look();
    if (tick === this.tick) return;
    this.tick = tick;
    const onEnd = (error?: Error): void =>
      error && toolbox.show("trail", { name, note: error.message });
    if (tick !== "playing")
      return toolbox.inBackground("trail", this.workOut(tick), onEnd, SLICE_MS);
    toolbox.cancel("trail");
    [this.path, this.older] = [undefined, []];
    toolbox.show("trail", { name, note: "Pause the game to see it." });
  }

  close(): void {
    this.toolbox.cancel("trail");
    this.toolbox.show("trail", undefined);
  }

  private *workOut(tick: number): Generator<void, void> {
    const { toolbox, track } = this;
    const { past, session } = toolbox;
    const { first, end } = session.timeline;
    const ticks = SECONDS_EACH_WAY * session.simulation.game.fps;
    const firstTick = Math.max(first, tick - ticks);
    const last = session.isReplay ? Math.min(past.end, tick + ticks) : tick + ticks;
    for (let at = tick; at <= last; at++) yield* track.at(at, last);
    for (let at = tick; at >= firstTick; at--) yield* track.at(at);
    const boxes = Array.from({ length: last - firstTick + 1 }, (_, at) =>
      track.known(firstTick + at),
    );
    this.path = { firstTick, points: boxes.map((box) => box ?? null) };

    const simulation = past.open(tick);
    const path = track.pathAt(tick);
    if (path) this.name = nameOf(rootsOf(simulation), path);
    const view: Trail = { name: this.name };
    try {
      const { width, height, scale, offset, isDrawn } = placeThing(simulation, path);
      const box = track.known(tick) ?? boxes.find(Boolean);
      const size = { width: (box?.width ?? 0) * scale.x, height: (box?.height ?? 0) * scale.y };
      // The trail of a thing that has a size goes through its middle.
      const middle = scale.x === 1 ? { x: size.width / 2, y: size.height / 2 } : { x: 0, y: 0 };
      const toPicture = ({ firstTick, points }: TrailPath): TrailPath => ({
        firstTick,
        points: points.map(
          (point): Point | null =>
            point &&
            (Number.isFinite(point.x + point.y)
              ? {
                  x: offset.x + middle.x + scale.x * point.x,
                  y: offset.y + middle.y + scale.y * point.y,
                }
              : null),
        ),
      });
      view.picture = {
        ...{ width, height, tick, end },
        path: toPicture(this.path),
        older: this.older.map(toPicture),
        box: middle.x > 0 ? { x: -middle.x, y: -middle.y, ...size } : undefined,
      };
      if (!box) view.note = "It is not there at this time.";
      else if (track.reach.to <= last)
        view.note = `It ends at tick ${track.reach.to - 1}, which cannot be run.`;
      else if (!isDrawn)
        view.note = "It is not drawn at its x and y here, so only the camera places the trail.";
    } catch (error) {
      if (!(error instanceof GameError)) throw error;
      view.note = "The game's draw throws here.";
    }
    toolbox.show("trail", view);
  }
}
