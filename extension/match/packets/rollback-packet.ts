import { schema, type ValueOf } from "../../engine";
import { mergeChanges } from "../../protocol/input-changes";
import type { InputChange } from "../../protocol/input-schemas";
import type { SavedEntries, TickRecord } from "../../protocol/record";
import type { Simulation } from "../../simulation/simulation";
import { CLOCKS } from "./packet";

const { int, list, record, text } = schema;

/** A tick's record as a guest gets it. Its saved data has only what the game has read. */
export interface GuestRecord extends TickRecord {
  /** Saved data that the game reads for the first time. */
  revealed?: SavedEntries;
}

/** The pointer and the sticks may change in every tick, so they are numbers, which travel as their changes. The rest is JSON. */
const packedRecord = record({
  inputs: list(record({ id: int, mouse: list(int), sticks: list(int), rest: text })),
  rest: text,
  /** Of the world after the tick, as `driftHash` gives it. */
  hash: int,
});

export type PackedRecord = ValueOf<typeof packedRecord>;

/** What a rollback guest is sent: the records that follow those of the last packet. */
export const ROLLBACK_PACKET = record({
  ...CLOCKS,
  /** The guest's own tick of the last change of its input that these records include. */
  played: int,
  records: list(packedRecord),
});

export type RollbackPacket = ValueOf<typeof ROLLBACK_PACKET>;

const PACKETS_PER_SECOND = 30;
const HASHES_PER_SECOND = 2;

/** How many ticks apart a guest's packets are. */
export function recordStride(fps: number): number {
  return Math.ceil(fps / PACKETS_PER_SECOND);
}

/**
 * The hash that host and guest compare at this tick, and 0 at the ticks where they compare none. Its lower half is the state's, and
 * its upper half that of the game's module-level data. Each side draws other pictures, so `sort` must first tell what only
 * `draw` has changed. Where that cannot be told, the upper half is 0.
 */
export function driftHash(simulation: Simulation, sort: () => void): number {
  const { game, world } = simulation;
  if (world.tick % Math.ceil(game.fps / HASHES_PER_SECOND) !== 0) return 0;
  sort();
  const inScope = game.scope.caches.hasFlags ? 0 : 1 + (simulation.scopeHash("game") % 0x7fff);
  return (inScope << 16) | (simulation.stateHash & 0xffff);
}

export function hashesAgree(a: number, b: number): boolean {
  return a >> 16 === 0 || b >> 16 === 0 ? (a & 0xffff) === (b & 0xffff) : a === b;
}

/** Records that mean the same give the same result. */
export function packRecord({ inputs = [], ...rest }: GuestRecord, hash: number = 0): PackedRecord {
  return { inputs: inputs.map(packInput), rest: toJson(rest), hash };
}

export function unpackRecord({ inputs, rest }: PackedRecord): GuestRecord {
  const unpacked = inputs.map(({ id, mouse, sticks, rest }): [number, InputChange] => {
    const change: InputChange = JSON.parse(rest || "{}");
    if (mouse.length > 0) change.mouse = [mouse[0], mouse[1]];
    if (sticks.length > 0)
      change.sticks = sticks.map((axis) => axis / 100) as InputChange["sticks"];
    return [id, change];
  });
  return { ...JSON.parse(rest || "{}"), inputs: unpacked };
}

function packInput([id, change]: [number, InputChange]): PackedRecord["inputs"][number] {
  // Merging puts the fields in their one order.
  const { mouse = [], sticks, ...others } = mergeChanges({}, change);
  const hundredths = (sticks ?? []).map((axis) => Math.round(100 * axis));
  const isExact = sticks?.every((axis, at) => axis === hundredths[at] / 100);
  const rest = toJson({ ...others, sticks: isExact ? undefined : sticks });
  return { id, mouse, sticks: isExact ? hundredths : [], rest };
}

function toJson(fields: object): string {
  const json = JSON.stringify(fields);
  return json === "{}" ? "" : json;
}
