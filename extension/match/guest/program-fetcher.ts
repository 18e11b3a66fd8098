import type { Want } from "../../protocol/guest-messages";
import { MAX_WANTED_BYTES, MAX_WANTED_PARTS, PART_BYTES } from "../../protocol/limits";
import type { Offer, Part } from "../../protocol/relay-messages";
import type { Program } from "../../protocol/sandbox-messages";

type Offered = Required<Offer>["program"];

/** Fetches the files of a program that a guest lacks. It asks for more only once the last have come, so a slow link is not choked. */
export class ProgramFetcher {
  /** Those of the last program, by hash, so that a reload costs only what has changed. */
  private files = new Map<string, Uint8Array>();
  private offered: Offered | undefined;
  private missing: Want["parts"] = [];
  private awaited: Want["parts"] = [];
  private filling = new Map<number, Uint8Array>();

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

  /** With no program, it only stops. */
  fetch(offered: Offered | undefined): void {
    [this.offered, this.missing, this.awaited, this.filling] = [offered, [], [], new Map()];
    if (!offered) return;
    offered.files.forEach(([hash, length], file) => {
      if (this.own.has(hash) || this.files.has(hash)) return;
      this.filling.set(file, new Uint8Array(length));
      for (let part = 0; part * PART_BYTES < length; part++) this.missing.push([file, part]);
    });
    this.goOn(offered);
  }

  /** A part that is not awaited is ignored, since one for an earlier offer may still be on its way. */
  take({ program, file, part, bytes }: Part): void {
    const { offered, awaited } = this;
    const at = awaited.findIndex((each) => each[0] === file && each[1] === part);
    if (program !== offered?.id || at < 0 || bytes.length !== this.sizeOf(awaited[at])) return;
    this.filling.get(file)!.set(bytes, part * PART_BYTES);
    awaited.splice(at, 1);
    if (awaited.length === 0) this.goOn(offered);
  }

  private sizeOf([file, part]: [number, number]): number {
    return Math.min(PART_BYTES, this.filling.get(file)!.length - part * PART_BYTES);
  }

  private goOn({ id, files }: Offered): void {
    const { missing, awaited } = this;
    let bytes = 0;
    while (
      missing.length > 0 &&
      awaited.length < MAX_WANTED_PARTS &&
      (bytes += this.sizeOf(missing[0])) <= MAX_WANTED_BYTES
    )
      awaited.push(missing.shift()!);
    if (awaited.length > 0) return this.send({ type: "want", program: id, parts: [...awaited] });

    const whole = files.map(([hash], file): [string, Uint8Array] => [
      hash,
      this.own.get(hash) ?? this.filling.get(file) ?? this.files.get(hash)!,
    ]);
    this.files = new Map(whole);
    const [[, runtime], [, script], ...assets] = whole;
    this.onFetched({ id, runtime, script, assets: Object.fromEntries(assets) });
  }
}
