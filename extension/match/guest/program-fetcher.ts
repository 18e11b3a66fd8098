import type { Want } from "../../protocol/guest-messages";
import { MAX_WANTED_BYTES, MAX_WANTED_PARTS, PART_BYTES } from "../../protocol/limits";
import type { Offer, Part } from "../../protocol/relay-messages";
import type { Program } from "../../protocol/sandbox-messages";

type Offered = Required<Offer>["program"];

/** A file, with the parts that have not come. */
interface Download {
  bytes: Uint8Array;
  missing: Set<number>;
}

/** Fetches the files of a program that a guest lacks. It asks for more only once the last have come, so a slow link is not choked. */
export class ProgramFetcher {
  /** Those of the last program, by hash, so that neither a reload nor a new connection fetches anything twice. */
  private downloads = new Map<string, Download>();
  private offered: Offered | undefined;
  private queued: Want["parts"] = [];
  private awaited: Want["parts"] = [];
  private partsToFetch = 0;

  /** `own` are files that this guest has by itself. */
  constructor(
    private readonly own: ReadonlyMap<string, Uint8Array>,
    private readonly send: (want: Want) => void,
    private readonly onFetched: (program: Program) => void,
  ) {}

  /** Whether nothing of a program would come from the host. */
  isOwn({ files }: Offered): boolean {
    return files.every(([hash]) => this.own.has(hash));
  }

  /** The share of the parts that has come, while any is awaited. */
  get progress(): number | undefined {
    const { queued, awaited, partsToFetch } = this;
    return awaited.length > 0 ? 1 - (queued.length + awaited.length) / partsToFetch : undefined;
  }

  /** With no program, it only stops. */
  fetch(offered: Offered | undefined): void {
    [this.offered, this.queued, this.awaited] = [offered, [], []];
    if (!offered) return;
    const earlier = this.downloads;
    this.downloads = new Map();
    offered.files.forEach(([hash, length], file) => {
      if (this.own.has(hash) || this.downloads.has(hash)) return;
      const parts = Array.from({ length: Math.ceil(length / PART_BYTES) }, (_, part) => part);
      const download = earlier.get(hash) ?? {
        bytes: new Uint8Array(length),
        missing: new Set(parts),
      };
      this.downloads.set(hash, download);
      for (const part of download.missing) this.queued.push([file, part]);
    });
    this.partsToFetch = this.queued.length;
    this.goOn(offered);
  }

  /** A part that is not awaited is ignored, since one for an earlier offer may still be on its way. */
  take({ program, file, part, bytes }: Part): void {
    const { offered, awaited } = this;
    const at = awaited.findIndex((each) => each[0] === file && each[1] === part);
    if (program !== offered?.id || at < 0 || bytes.length !== this.sizeOf(awaited[at])) return;
    const download = this.downloadOf(file);
    download.bytes.set(bytes, part * PART_BYTES);
    download.missing.delete(part);
    awaited.splice(at, 1);
    if (awaited.length === 0) this.goOn(offered);
  }

  private downloadOf(file: number): Download {
    return this.downloads.get(this.offered!.files[file][0])!;
  }

  private sizeOf([file, part]: [number, number]): number {
    return Math.min(PART_BYTES, this.downloadOf(file).bytes.length - part * PART_BYTES);
  }

  private goOn({ id, files }: Offered): void {
    const { queued, awaited } = this;
    let bytes = 0;
    while (
      queued.length > 0 &&
      awaited.length < MAX_WANTED_PARTS &&
      (bytes += this.sizeOf(queued[0])) <= MAX_WANTED_BYTES
    )
      awaited.push(queued.shift()!);
    if (awaited.length > 0) return this.send({ type: "want", program: id, parts: [...awaited] });

    const [[, runtime], [, script], ...assets] = files.map(([hash], file): [string, Uint8Array] => [
      hash,
      this.own.get(hash) ?? this.downloadOf(file).bytes,
    ]);
    this.onFetched({ id, runtime, script, assets: Object.fromEntries(assets) });
  }
}
