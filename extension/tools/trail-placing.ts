// Where in the picture a thing's x and y are. Games move their pictures by the camera, by hand, or scale a grid, so this
// draws the moment twice, the second time with the thing one step further, and looks for the call that has moved with it.
import { Sprite, vec, type Point, type Size } from "../engine";
import type { StatePath } from "../protocol/state-rows";
import { viewersOf } from "../runtime/viewers";
import type { Simulation } from "../simulation/simulation";
import { setterOf } from "../simulation/state/set-values";
import { find } from "../simulation/state/steps";
import { boxOf, numberStep, rootsOf } from "./values";
import { watchDraw } from "./watch-draw";

/** A shape that is drawn at most this far from a thing's point, or at most its own size, is drawn around that point. */
const NEAR = 8;
const AXES = ["x", "y"] as const;

/** The picture shows a point of the game at `offset + scale × point`. */
export interface Placing extends Size {
  scale: Point;
  offset: Point;
  /** False if no call moves with the thing. The placing is then that of the camera under which most was drawn. */
  isDrawn: boolean;
}

/** The world is scaled by the zoom, and then scrolled by x and y. */
type View = Point & { zoom: number };

interface Call {
  method: string;
  args: unknown[];
  camera: View;
}

/** It changes the simulation. `path` is undefined if the thing is not there. */
export function placeThing(simulation: Simulation, path: StatePath | undefined): Placing {
  const roots = rootsOf(simulation);
  const viewers = viewersOf(simulation);
  const draw = (): Call[] => {
    const calls: Call[] = [];
    simulation.forgetViews();
    if (viewers.length === 0) return calls;
    watchDraw(simulation, viewers[0], ({ screen, method, args, run }) => {
      if (method.startsWith("setC") || method === "getPixel") return run();
      // A polygon moves with its first point.
      const [first] = Array.isArray(args[0]) ? (args[0] as Point[]) : [];
      const camera = { x: screen["scrollX"], y: screen["scrollY"], zoom: screen["zoom"] };
      calls.push({ method, args: first ? [first.x, first.y] : args, camera });
    });
    return calls;
  };
  const calls = draw();
  const { width, height } = simulation.world.size ?? simulation.game;
  const thing = path && find(roots, path)?.value;
  const point = boxOf(thing);
  if (point) {
    for (const axis of AXES)
      setterOf(roots, [...path!, numberStep(thing, axis)!])?.(point[axis] + 1);
    // If the step changes the order of the calls, one seems to have moved to where another was.
    const placeOf = ({ method, args }: Call): string =>
      [method, ...args.filter(Number.isFinite)].join();
    const stayed = new Set(calls.map(placeOf));
    const moves = draw().flatMap(
      (moved, at) => (!stayed.has(placeOf(moved)) && moveOf(calls[at], moved)) || [],
    );
    // The thing itself moves by the same in x and y, and further than its dot on a small map.
    const rank = ({ scale }: Move): number => (scale.x === Math.abs(scale.y) ? scale.x : 0);
    const [move] = moves.sort((a, b) => rank(b) - rank(a));
    if (move) {
      const { scale, at, size, camera } = move;
      const origin = { x: at.x - scale.x * point.x, y: at.y - scale.y * point.y };
      const isAround = AXES.every((axis) => Math.abs(origin[axis]) <= size) && scale.x === 1;
      // A thing on a grid fills its cell.
      const inset = scale.x > 1 && move.startsAtCorner ? scale.x / 2 : 0;
      const [x, y] = AXES.map(
        (axis) => ((isAround ? 0 : origin[axis]) + inset) * camera.zoom - camera[axis],
      );
      return {
        width,
        height,
        scale: vec.scale(scale, camera.zoom),
        offset: { x, y },
        isDrawn: true,
      };
    }
  }
  const { x, y, zoom } = usualCamera(calls);
  return { width, height, scale: { x: zoom, y: zoom }, offset: { x: -x, y: -y }, isDrawn: false };
}

interface Move {
  scale: Point;
  at: Point;
  camera: View;
  size: number;
  startsAtCorner: boolean;
}

/** In every call, x is the first number and y the next. */
function moveOf(call: Call | undefined, moved: Call): Move | undefined {
  if (call?.method !== moved.method) return undefined;
  const first = /^(text|label)$/.test(call.method) ? 1 : call.args.findIndex(Number.isFinite);
  const [x, y, width, height] = call.args.slice(first) as number[];
  const [scaleX, scaleY] = [0, 1].map(
    (at) => Math.round(1000 * ((moved.args[first + at] as number) - [x, y][at])) / 1000,
  );
  if (!(scaleX > 0) || !scaleY) return undefined;
  const [sprite] = call.args;
  const sides = sprite instanceof Sprite ? [sprite.width, sprite.height] : [width, height];
  const isRect = /rect$/i.test(call.method);
  return {
    scale: { x: scaleX, y: scaleY },
    at: { x, y },
    camera: call.camera,
    size: Math.max(NEAR, ...(isRect || sprite instanceof Sprite ? sides : [])),
    startsAtCorner: isRect || sprite instanceof Sprite,
  };
}

function usualCamera(calls: Call[]): View {
  const counts = new Map<string, number>();
  let [usual, most] = [{ x: 0, y: 0, zoom: 1 }, 0];
  for (const { camera } of calls) {
    // What is drawn with no camera, in a game that has one, is the backdrop or the score.
    if (camera.x === 0 && camera.y === 0 && camera.zoom === 1) continue;
    const key = `${camera.x},${camera.y},${camera.zoom}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    if (counts.get(key)! > most) [usual, most] = [camera, counts.get(key)!];
  }
  return usual;
}
