import type { PackedValue } from "../../protocol/record";
import type { ModuleScope } from "../scope/module-scope";
import type { Named } from "../scope/names";

/** A part of the state that no snapshot can bring back. */
export interface Uncopyable {
  path: string;
  reason: "generator" | "promise" | "orphan";
  /** For an orphan, its name in the code that had it. */
  name?: string;
}

/** A packed value, with what only this process can hold on to. */
export interface Snapshot extends PackedValue {
  /** The scope that gave the names, and what each stood for there. */
  scope?: ModuleScope;
  named?: Named[];
  /**
   * The object behind each node. A closure cannot be copied, and may refer to the others in ways that cannot be
   * seen, so all are restored in place. That also keeps the layouts for which the game's code has been optimised.
   */
  objects?: object[];
  /** The memory of those objects that play has since let go of, and that this snapshot keeps alive. */
  deadBytes?: number;
  /** Symbols with no name, and what stands in for other objects. */
  kept?: unknown[];
  /** For a temporary snapshot, the path of a node. */
  pathOf?(id: number): string;
  uncopyable?: Uncopyable[];
  /** The path of the first NaN. */
  nan?: string;
  packedMemory?: number;
}

const SAMPLED_OBJECTS = 200;
const FEW_BYTES = 8192;
/** Few snapshots of a larger state fit the history, and the list of its objects could cost one of them. */
const MAX_KEPT_OBJECTS = 50_000;

/** Weighs the objects of a snapshot that are no longer alive. It lets go of them if they are many, and it can do without them. */
export function noteDead(snapshot: Snapshot, alive: ReadonlyMap<object, unknown>): void {
  const { objects = [], json, buffers, obstacle } = snapshot;
  const stride = Math.ceil(objects.length / SAMPLED_OBJECTS) | 1;
  const nodeBytes = packedBytes({ json, buffers: buffers.slice(-2) });
  let bytes = 0;
  objects.forEach((object, at) => {
    if (object instanceof ArrayBuffer && !alive.has(object)) bytes += object.byteLength;
    // An object takes about four times the room of its packed form.
    if (at % stride === 0 && !alive.has(object)) bytes += (4 * nodeBytes * stride) / objects.length;
  });
  const keeps =
    obstacle || (bytes < FEW_BYTES + packedBytes(snapshot) && objects.length <= MAX_KEPT_OBJECTS);
  Object.assign(snapshot, keeps ? { deadBytes: bytes } : { deadBytes: 0, objects: undefined });
}

/** The memory that a snapshot takes. One character beyond Latin-1 doubles the size of its text. */
export function heldBytes(snapshot: Snapshot): number {
  const { json, objects = [], deadBytes = 0 } = snapshot;
  snapshot.packedMemory ??=
    packedBytes(snapshot) + (/[\u0100-\uffff]/.test(json) ? json.length : 0);
  return snapshot.packedMemory + 8 * objects.length + deadBytes;
}

export function packedBytes({ json, buffers }: PackedValue): number {
  return buffers.reduce((sum, buffer) => sum + buffer.length, json.length);
}

/** What another process can be sent. */
export function portable({ json, buffers, obstacle }: Snapshot): PackedValue {
  return obstacle ? { json: "", buffers: [], obstacle } : { json, buffers };
}

/** Whether two snapshots hold the same values. Where they hold closures, their code may differ. */
export function sameData(a: Snapshot, b: Snapshot): boolean {
  const isSame = (bytes: Uint8Array, at: number): boolean => {
    const other = b.buffers[at];
    let same = 0;
    while (same < bytes.length && bytes[same] === other[same]) same++;
    return same === bytes.length && same === other.length;
  };
  return a.json === b.json && a.buffers.every(isSame);
}
