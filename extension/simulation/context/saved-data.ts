import type { DrawContext, SavedData } from "../../engine";
import { MAX_SAVED_BYTES, MB } from "../../protocol/limits";
import { UNREAD_PREFIX, type SavedChange } from "../../protocol/record";
import { applyChanges, isBetter, scoreIn } from "../saved-changes";
import { decodeValue } from "../saved/decode";
import { encodeValue } from "../saved/encode";
import { kindOf } from "../saved/nodes";
import { describeGaps, mismatch } from "../saved/trouble";
import type { TickScope } from "../world";

/** The size of each world's saved data, kept up to date so that no change has to add it all up. */
const sizes = new WeakMap<Map<string, string>, number>();

export function createSavedData(scope: TickScope): SavedData {
  const save = (...change: SavedChange): void => {
    const [key, json] = change;
    const { saved } = scope.world;
    if (key.startsWith(UNREAD_PREFIX) && json !== null)
      throw new Error(
        `Cannot save "${key}": keys that begin with ${UNREAD_PREFIX} are Framepull's.`,
      );
    if ((saved.get(key) ?? null) === json) return;
    const before = sizes.get(saved) ?? [...saved].reduce((sum, entry) => sum + sizeOf(...entry), 0);
    const after = before - sizeOf(key, saved.get(key)) + sizeOf(key, json);
    if (after > MAX_SAVED_BYTES && after > before) {
      throw new RangeError(
        `Saving "${key}" would pass the limit of ${MAX_SAVED_BYTES / MB} MB of saved data.`,
      );
    }
    sizes.set(saved, after);
    applyChanges(saved, [change]);
    scope.effects.saves.push(change);
  };

  return {
    get: (key, fallback) => getValue(scope, key, fallback),
    set: (key, value) => save(String(key), encodeValue(String(key), value, scope.game.assets)),
    delete: (key) => save(String(key), null),
    keepBest(name, score, { lowerIsBetter = false } = {}) {
      const key = String(name);
      const json = encodeValue(key, score, scope.game.assets);
      if (typeof score !== "number") {
        throw new TypeError(`The score for "${key}" must be a number, not ${json}.`);
      }
      const better = lowerIsBetter ? "lower" : "higher";
      const old = read(scope, key);
      if (old !== undefined && old !== "null" && scoreIn(old) === undefined) {
        const { value } = decodeValue(key, old, scope.game.assets);
        scope.game.onSavedRead(key, old, mismatch(key, value, score, "keepBest replaces it."));
      }
      const isBest = isBetter(score, old, better);
      if (isBest) save(key, json, better);
      return isBest;
    },
  };
}

/** What `draw` gets. A game with no type checks is told why it cannot write. With no scope, nothing is saved. */
export function readOnlySavedData(scope?: TickScope): DrawContext["saved"] {
  const data: SavedData = {
    get: (key, fallback) => (scope ? getValue(scope, key, fallback) : fallback),
    set: refuseWrite,
    keepBest: refuseWrite,
    delete: refuseWrite,
  };
  return data;
}

function refuseWrite(): never {
  throw new Error("draw can only read saved data. Change it in update.");
}

/** Only what has been read here is ever sent to a guest of a match. */
function read({ game, world }: TickScope, name: string): string | undefined {
  const key = String(name);
  const json = world.saved.get(key);
  if (!game.savedReads.has(key)) game.savedReads.set(key, json);
  return json;
}

/** It checks the type, since a file may have been edited by hand, and a string in place of a score would turn into NaN. */
function getValue<Value>(scope: TickScope, name: string, fallback: Value): Value {
  const key = String(name);
  const json = read(scope, key);
  if (json === undefined) return fallback;
  const { assets, onSavedRead } = scope.game;
  const { value, gaps } = decodeValue(key, json, assets, fallback);
  const fits = [kindOf(value), "null", "undefined"].includes(kindOf(fallback));
  // A saved null is as good as no value, and a value that is damaged at its root is undefined.
  const isMismatch = !fits && value !== null && value !== undefined;
  const outcome = "The game gets the fallback. To read a value of any type, pass null as that.";
  onSavedRead(key, json, isMismatch ? mismatch(key, value, fallback, outcome) : describeGaps(gaps));
  return fits && value !== undefined ? (value as Value) : fallback;
}

/** The copies of unread values are Framepull's, so they take none of the game's room. */
function sizeOf(key: string, json: string | null | undefined): number {
  return json && !key.startsWith(UNREAD_PREFIX) ? utf8Length(key) + utf8Length(json) : 0;
}

const encoder = new TextEncoder();
const chunk = new Uint8Array(0x10000);

/** It encodes into one small buffer again and again, since making one for all of a long text takes six times as long. */
function utf8Length(text: string): number {
  let bytes = 0;
  for (let at = 0; at < text.length;) {
    const { read, written } = encoder.encodeInto(text.slice(at), chunk);
    at += read;
    bytes += written;
  }
  return bytes;
}
