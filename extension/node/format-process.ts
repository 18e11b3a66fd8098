import type { References } from "../assets/editable/scenery";
import type { EditorKind, Opened, Scenery } from "../editing/contents";
import { Requests, type Reply, type Request } from "../protocol/requests";
import { Child } from "./child";

export interface FormatJobs {
  open(kind: EditorKind, bytes: Uint8Array): Opened;
  save(kind: EditorKind, content: unknown, original: Uint8Array): Uint8Array;
  /** For a map that is saved in another folder. */
  relocate(bytes: Uint8Array, from: string, to: string): Uint8Array;
  /** `files` are all that it has looked for, and `paths` those of the pictures. */
  scenery(
    references: References,
    path: string,
  ): { files: string[]; paths: string[]; scenery?: Scenery; problem?: string };
  /** The files that the game with this entry is built from. */
  sources(entry: string): Promise<string[]>;
}

const IDLE_MS = 30_000;

interface Running {
  child: Child<Request<FormatJobs>, Reply>;
  requests: Requests<FormatJobs>;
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
  ): Promise<Awaited<ReturnType<FormatJobs[Name]>>> {
    clearTimeout(this.idleTimer);
    const { child, requests } = (this.running ??= this.start());
    return requests.ask(child, name, args);
  }

  /** While it is wanted, the process stays for a while after its work, so that the next save need not start one. */
  setWanted(isWanted: boolean): void {
    this.idleMs = isWanted ? IDLE_MS : 0;
    if (!isWanted && this.running?.requests.isIdle) this.dispose();
  }

  dispose(): void {
    clearTimeout(this.idleTimer);
    this.running?.child.kill();
    this.running = undefined;
  }

  private start(): Running {
    const requests = new Requests<FormatJobs>();
    const child: Running["child"] = new Child(this.distFolder, "formats", {}, (reply: Reply) => {
      requests.settle(reply);
      if (requests.isIdle) this.idleTimer = setTimeout(() => this.dispose(), this.idleMs);
    });
    void child.ended.then(({ cause }) => {
      if (this.running?.child === child) this.running = undefined;
      requests.abandon(cause);
    });
    return { child, requests };
  }
}
