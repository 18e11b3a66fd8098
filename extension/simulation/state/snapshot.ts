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
   * The object behind each node, if any of them is a closure or the like. Those cannot be copied, and may
   * refer to the others in ways that cannot be seen, so all are restored in place.
   */
  objects?: object[];
  /** Symbols with no name, and what stands in for other objects. */
  kept?: unknown[];
  /** For each node, its number in `origins`, or 0. */
  origins?: Int32Array;
  /** For a temporary snapshot, the path of a node. */
  pathOf?(id: number): string;
  uncopyable?: Uncopyable[];
  /** The path of the first NaN. */
  nan?: string;
  heldBytes?: number;
}

/** The memory that a snapshot takes. One character beyond Latin-1 doubles the size of its text. */
export function heldBytes(snapshot: Snapshot): number {
  const { json, objects = [], origins = [] } = snapshot;
  return (snapshot.heldBytes ??=
    packedBytes(snapshot) +
    (/[\u0100-\uffff]/.test(json) ? json.length : 0) +
    8 * objects.length +
    4 * origins.length);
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
  const isSame = (bytes: Uint8Array, at: number): boolean =>
    bytes.length === b.buffers[at].length && bytes.every((byte, i) => byte === b.buffers[at][i]);
  return a.json === b.json && a.buffers.every(isSame);
}
