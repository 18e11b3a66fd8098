import type { PackedValue } from "../../protocol/record";
import type { ModuleScope } from "../scope/module-scope";
import type { Named } from "../scope/names";
import type { Site } from "../scope/script";

/** A part of the state that a snapshot cannot bring back, or that no longer belongs to the code. */
export interface Trouble {
  /** A sentence for the author, which begins with its path. */
  text: string;
  /** The part of that which says what is wrong. */
  why: string;
  /** Whether it is what older code has left behind. */
  isLeftOver?: boolean;
}

/** A packed value, with what only this process can hold on to. */
export interface Snapshot extends PackedValue {
  /** The scope that gave the names, and what each stood for there. */
  scope?: ModuleScope;
  named?: Named[];
  /** By shape, the site of a closure or a generator. */
  sites?: (Site | undefined)[];
  /**
   * The object behind each node. Restoring into the same objects keeps the layouts for which the game's code has been
   * optimised, and lets a reload tell which of `init`'s objects each one is.
   */
  objects?: object[];
  /** Set if it was made under older code, so that the closures among those objects cannot be used. */
  isRebased?: boolean;
  /** The memory of those objects that play has since let go of, and that this snapshot keeps alive. */
  deadBytes?: number;
  /** What stands in for other objects. */
  kept?: unknown[];
  troubles?: Trouble[];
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
    if (buffers.length > 2 && object instanceof ArrayBuffer && !alive.has(object))
      bytes += object.byteLength;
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

/** Whether two snapshots hold the same values. The code at their closures' sites may differ. */
export function sameData(a: Snapshot, b: Snapshot): boolean {
  const isSame = (bytes: Uint8Array, at: number): boolean => {
    const other = b.buffers[at];
    let same = 0;
    while (same < bytes.length && bytes[same] === other[same]) same++;
    return same === bytes.length && same === other.length;
  };
  return a.json === b.json && a.buffers.every(isSame);
}
