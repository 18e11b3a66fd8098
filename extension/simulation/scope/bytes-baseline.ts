import { Sprite } from "../../engine";
import { forgetNotesIn } from "../../engine/graphics/sheet-notes";
import { bytesOf } from "../state/contents";
import { CONTENTS, type Change } from "./change";

/** The bytes of a typed array that differ from its baseline. */
export interface Patch {
  /** The length of the whole, which a patch fits. */
  byteLength: number;
  /** Where each run of changed bytes starts and ends. */
  runs: Uint32Array;
  bytes: Uint8Array;
}

/** Where the first contents of an imported picture or sound can be had again, so that no copy need be kept. */
export interface AssetSource {
  hash: string;
  /** `stamp` tells what `into` holds now, so that what is the same can be left. */
  decode(into: Uint8Array, stamp?: unknown): void;
}

/**
 * The baseline of a typed array. Comparing a large picture twice a second would cost frames, so pixels
 * and samples get a stamp instead, which `setPixel` takes off.
 */
export class BytesBaseline {
  private readonly live: Uint8Array;
  private copy: Uint8Array | undefined;
  private readonly stamp: unknown;

  constructor(
    private readonly data: ArrayBuffer | ArrayBufferView,
    isPixels: boolean,
    private readonly asset?: AssetSource,
  ) {
    this.live = bytesOf(data);
    this.copy = asset ? undefined : this.live.slice();
    this.stamp = asset?.hash ?? (isPixels ? {} : undefined);
    if (this.stamp) Sprite.stamp(data, this.stamp);
  }

  get bytes(): number {
    return this.asset ? 0 : 2 * this.live.length;
  }

  get length(): number {
    return this.live.length;
  }

  diff(): Change | undefined {
    // Another stamp means that another version of the code has put its own picture here.
    if (this.stamp && Sprite.stampOf(this.data)) return undefined;
    const unit = (this.data as Uint8Array).BYTES_PER_ELEMENT ?? 1;
    const patch = findPatch(this.original(), this.live, unit);
    return patch && { [CONTENTS]: patch };
  }

  reset(): void {
    if (this.stamp && Sprite.stampOf(this.data) === this.stamp) return;
    if (this.copy) this.live.set(this.copy);
    else this.asset!.decode(this.live, Sprite.stampOf(this.data));
    if (this.stamp) Sprite.stamp(this.data, this.stamp);
    forgetNotesIn(this.data);
  }

  apply(change: Change): void {
    const { byteLength, runs, bytes } = change[CONTENTS] as Patch;
    if (byteLength !== this.live.length) return;
    for (let run = 0, from = 0; run < runs.length; run += 2) {
      this.live.set(bytes.subarray(from, (from += runs[run + 1] - runs[run])), runs[run]);
    }
    Sprite.stamp(this.data, undefined);
    forgetNotesIn(this.data);
  }

  watch(): () => boolean {
    if (!this.stamp) {
      const before = this.live.slice();
      return () => !findPatch(before, this.live, 1);
    }
    const stamp = Sprite.stampOf(this.data);
    Sprite.stamp(this.data, stamp ?? {});
    return () => {
      const isSame = Sprite.stampOf(this.data) !== undefined;
      if (isSame) Sprite.stamp(this.data, stamp);
      return isSame;
    };
  }

  private original(): Uint8Array {
    if (!this.copy) this.asset!.decode((this.copy = new Uint8Array(this.live.length)));
    return this.copy;
  }
}

/** A run holds whole elements of `unit` bytes, so that an element never comes half from play and half from an edit. */
function findPatch(before: Uint8Array, now: Uint8Array, unit: number): Patch | undefined {
  const [wordsBefore, wordsNow] = [before, now].map(
    ({ buffer, length }) => new Int32Array(buffer, 0, length >> 2),
  );
  const runs: number[] = [];
  let length = 0;
  for (let at = 0; at < now.length; at++) {
    if (at % 4 === 0) {
      let word = at >> 2;
      while (word < wordsNow.length && wordsNow[word] === wordsBefore[word]) word++;
      at = 4 * word;
    }
    if (now[at] === before[at]) continue;
    const start = at - (at % unit);
    if (runs.at(-1) === start) runs[runs.length - 1] += unit;
    else runs.push(start, start + unit);
    length += unit;
    at = start + unit - 1;
  }
  if (length === 0) return undefined;
  const bytes = new Uint8Array(length);
  for (let run = 0, to = 0; run < runs.length; run += 2) {
    for (let at = runs[run]; at < runs[run + 1]; at++) bytes[to++] = now[at];
  }
  return { byteLength: now.length, runs: Uint32Array.from(runs), bytes };
}
