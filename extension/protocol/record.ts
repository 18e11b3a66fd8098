import type { Answer } from "../engine";
import type { InputChange } from "./input-schemas";

/** Saved values as JSON text, by key. */
export type SavedEntries = [key: string, json: string][];

/** Which of two records is the better. */
export type Better = "higher" | "lower";

/**
 * A change to a saved value, which null deletes. With `better` it is a record, and leaves a better
 * one in place, such as one that another window has saved meanwhile.
 */
export type SavedChange = [key: string, json: string | null, better?: Better];
export type SavedChanges = SavedChange[];

export interface PlayerInfo {
  id: number;
  name: string;
  isBot: boolean;
  connected: boolean;
}

/** All that comes from outside in one tick. */
export interface TickRecord {
  inputs?: [player: number, change: InputChange][];
  /** Players who are new, or whose connection has come or gone. */
  joins?: PlayerInfo[];
  leaves?: number[];
  answer?: Answer;
  close?: true;
  /** The saved data, when something other than the game's own ticks has changed it. */
  saved?: SavedEntries;
}

/** A copy of a value that shares nothing with it. */
export interface PackedValue {
  json: string;
  buffers: Uint8Array[];
}

/** A game's world before a tick, and the ticks that followed. */
export interface Recording {
  start: PackedValue;
  records: TickRecord[];
}
