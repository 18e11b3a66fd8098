// Rewrites the snapshot at the start of an older replay, so that it names things as today's do.
import { fixedOrigin, type Origin } from "../../../protocol/record";
import { parseJson } from "../../../protocol/schemas";
import type { Cell, Name, Packed, Shape } from "../../../simulation/state/packed-format";

/** Format 1 has no origin. With this seed, a script's top level draws the numbers that it drew then. */
export const FORMAT_1_ORIGIN: Origin = { ...fixedOrigin(0x6d6f6475), isFormat1: true };

/** A damaged snapshot is left as it is, and is refused when it is restored. */
export function withNewNames(json: string): string {
  // A library's #private fields had keys of their own, and a class that the game listed had a root of its own.
  const renamed = json
    .replace(/(\["symbol","#[^" ]+ of )library /g, "$1class ")
    .replace(/(\[-1,"[^"@]+@)classes"/g, '$1"');
  const packed = parseJson(renamed) as Packed | undefined;
  if (!Array.isArray(packed) || packed.length !== 2 || !packed.every(Array.isArray)) return renamed;

  // Format 1 has no names. It calls a class by its own name, and the engine's two `framepull.Sprite` and `framepull.TileMap`.
  const names: Name[] = [];
  const nameOf = (className: string, ...steps: string[]): Cell => {
    const [first, second] = className.split(".");
    const path = [`${first}@`, ...(second ? [`.${second}`] : []), ...steps];
    return ["named", path.reduce((parent, step) => names.push([parent, step]) - 1, -1)];
  };
  const [shapes, nodes] = packed;
  const shapeOf = ({ className, ...shape }: Shape & { className?: string }): Shape =>
    typeof className === "string" ? { ...shape, proto: nameOf(className, ".prototype") } : shape;
  const cellOf = (cell: unknown): unknown =>
    Array.isArray(cell) && cell[0] === "class" ? nameOf(String(cell[1])) : cell;
  return JSON.stringify([
    shapes.map((shape) => shapeOf(Object(shape))),
    nodes.map((node) => (Array.isArray(node) ? node.map(cellOf) : node)),
    names,
  ]);
}
