import type { References } from "../assets/editable/scenery";
import type { EditorKind, Opened, Scenery } from "../editing/contents";
import { Child } from "./child";

export interface FormatJobs {
  open(kind: EditorKind, bytes: Uint8Array): Opened;
  save(kind: EditorKind, content: unknown, original: Uint8Array): Uint8Array;
  /** For a map that is saved in another folder. Both are given with slashes. */
  relocate(bytes: Uint8Array, from: string, to: string): Uint8Array;
  /** `files` are all that it has looked for, and `paths` those of the pictures. */
  scenery(
    references: References,
    path: string,
  ): { files: string[]; paths: string[]; scenery?: Scenery; problem?: string };
  /** The files that the game with this entry is built from. */
  sources(entry: string): Promise<string[]>;
}

export type FormatCall = { name: keyof FormatJobs; args: unknown[] };
export type FormatAnswer = { value: unknown } | { error: string };

type Answer<Name extends keyof FormatJobs> = Awaited<ReturnType<FormatJobs[Name]>>;

const IDLE_MS = 30_000;

interface Running {
  child: Child<FormatCall, FormatAnswer>;
  waiting: ((answer: FormatAnswer) => void)[];
}

/** Opens and saves files in a process that is there only while it is in use. */
export class FormatProcess {
  private running: Running | undefined;
  private idleMs = 0;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly distFolder: string) {}

  call<Name extends keyof FormatJobs>(
    name: Name,
    ...args: Parameters<FormatJobs[Name]>
  ): Promise<Answer<Name>> {
    clearTimeout(this.idleTimer);
    const { child, waiting } = (this.running ??= this.start());
    return new Promise((resolve, reject) => {
      waiting.push((answer) =>
        "error" in answer ? reject(new Error(answer.error)) : resolve(answer.value as Answer<Name>),
      );
      child.send({ name, args });
    });
  }

  /** While it is wanted, the process stays for a while after its work, so that the next save need not start one. */
  setWanted(isWanted: boolean): void {
    this.idleMs = isWanted ? IDLE_MS : 0;
    if (!isWanted && this.running?.waiting.length === 0) this.dispose();
  }

  dispose(): void {
    clearTimeout(this.idleTimer);
    this.running?.child.kill();
    this.running = undefined;
  }

  private start(): Running {
    const waiting: Running["waiting"] = [];
    const child = new Child<FormatCall, FormatAnswer>(this.distFolder, "formats", {}, (answer) => {
      waiting.shift()!(answer);
      if (waiting.length === 0) this.idleTimer = setTimeout(() => this.dispose(), this.idleMs);
    });
    void child.ended.then(({ cause }) => {
      if (this.running?.child === child) this.running = undefined;
      for (const settle of waiting.splice(0)) settle({ error: cause });
    });
    return { child, waiting };
  }
}
