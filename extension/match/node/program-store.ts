import { createHash } from "node:crypto";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { Want } from "../../protocol/guest-messages";
import { MAX_WANTED_BYTES, PART_BYTES } from "../../protocol/limits";
import type { Offer, Part } from "../../protocol/relay-messages";
import type { GameProgram } from "../../protocol/sandbox-messages";
import { withKnown, type Assets } from "../../protocol/script";
import type { Programs } from "../relay/guest-line";

/** The code that guests may fetch. The relay keeps it, so that a crowd that joins costs the game nothing. */
export class ProgramStore implements Programs {
  offer: Offer = { type: "offer" };
  private files: Uint8Array[] = [];
  private assets: Assets = {};
  private deflatedRuntime: Uint8Array | undefined;

  /** `runtime` is the script of a sandbox's Worker. */
  constructor(private readonly runtime: Uint8Array) {}

  put(program: GameProgram | undefined): void {
    this.assets = withKnown({ assets: program?.assets }, { assets: this.assets }).assets!;
    [this.offer, this.files] = [{ type: "offer" }, []];
    if (!program) return;
    const { runtime, assets } = this;
    const hashes = [
      sha256(runtime),
      sha256(inflateRawSync(program.script)),
      ...Object.keys(assets),
    ];
    this.files = [
      (this.deflatedRuntime ??= deflateRawSync(runtime)),
      program.script,
      ...Object.values(assets),
    ];
    this.offer.program = {
      id: program.id,
      files: hashes.map((hash, at) => [hash, this.files[at].length]),
    };
  }

  /** None, if the program is no longer the one on offer. Undefined if they do not exist, or are too many. */
  parts({ program, parts }: Want): Part[] | undefined {
    if (program !== this.offer.program?.id) return [];
    const found = parts.map(([file, part]): Part => {
      const bytes =
        this.files[file]?.subarray(part * PART_BYTES, (part + 1) * PART_BYTES) ?? new Uint8Array();
      return { type: "part", program, file, part, bytes };
    });
    const total = found.reduce((sum, { bytes }) => sum + (bytes.length || Infinity), 0);
    return total <= MAX_WANTED_BYTES ? found : undefined;
  }
}

export function sha256(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}
