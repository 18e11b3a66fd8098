import { EventEmitter } from "eventemitter3";
import { isStored } from "../../extension/assets/picture-codec/stored";
import { readBatch } from "../../extension/match/batch";
import type { Relay } from "../../extension/match/relay/relay";
import { HostFrameSchema } from "../../extension/protocol/frame";
import type { Batch, Events, LinkEvent } from "../../extension/protocol/link-messages";
import type { FromRuntime, MatchPlan } from "../../extension/protocol/runtime-messages";
import { parse } from "../../extension/protocol/schemas";
import type { SaveEvents, Saves } from "../../extension/runtime/saves/saves";
import { BrowserSaves } from "../export/browser-saves";
import type { ExportedPage } from "../export/exported-page";
import { fromBase64, startThread } from "../export/launch";
import { PageGame, workerOn, type GameWorker } from "../export/supervise";
import { SandboxFrame } from "../match/sandbox-frame";

/** To the solo game's saved data, a match's is like that of another window. */
let matchSaves: BrowserSaves | undefined;

/** The saved data of a match that has been taken over is the last host's. It comes with the state, and is stored nowhere. */
class NoSaves extends EventEmitter<SaveEvents> implements Saves {
  constructor(readonly name: string) {
    super();
  }

  open = async (): Promise<[]> => [];
  write(): void {}
  async close(): Promise<void> {}
}

/** The game of a match that this page hosts, in its Worker, and the link between that and the relay. */
export class HostedGame {
  readonly game: PageGame;
  private worker: GameWorker | undefined;
  private readonly events: LinkEvent[] = [];

  /** `onStart` is called for each Worker, which knows nothing of the match yet. */
  constructor(
    private readonly page: ExportedPage,
    private readonly plan: MatchPlan,
    private readonly relay: Relay,
    onStart: () => void,
  ) {
    const saves = plan.inherited
      ? new NoSaves(page.saveName)
      : (matchSaves ??= new BrowserSaves(page.launch.data.placeKeys)).removeAllListeners();
    this.game = new PageGame(page.bundle, { match: plan }, saves, () => {
      queueMicrotask(onStart);
      return (this.worker = plan.inherited
        ? this.inSandbox()
        : workerOn<Batch>(startThread(), page.launch.workerCode, (message) => this.take(message)));
    });
    let isStuck = false;
    this.game.supervisor.on("present", (message) => {
      if (message.type !== "status" || isStuck === (message.fault?.fatal === true)) return;
      relay.setStopped((isStuck = !isStuck));
    });
  }

  /** The events of one turn go together. */
  send(event: LinkEvent): void {
    if (this.events.push(event) > 1) return;
    queueMicrotask(() =>
      this.worker!.post({ type: "events", events: this.events.splice(0) } satisfies Events),
    );
  }

  /** Returns whether the message is kept from the supervisor. */
  private take(message: FromRuntime | Batch): boolean {
    if (message.type === "batch")
      readBatch(message.bytes, (connection, bytes) => this.relay.takeFromGame(connection, bytes));
    // A record keeps the better score by itself. Any other value could be written over with the solo game's old copy.
    if (
      message.type === "save" &&
      !this.plan.inherited &&
      message.changes.some(([, , better]) => !better)
    )
      this.page.hasStaleSaves = true;
    return message.type === "batch";
  }

  /** An inherited state was made by another player's page, so it runs where a guest runs a host's state, and its pictures are checked alike. */
  private inSandbox(): GameWorker {
    let fail: (cause: string) => void;
    const failed = new Promise<string>((resolve) => (fail = resolve));
    const broken = (): void => fail("The match that was taken over does not run here.");
    const frame = new SandboxFrame(fromBase64(this.page.launch.data.worker), broken);
    return {
      post: (message) => frame.port.postMessage(message),
      listen: (take) => {
        frame.port.onmessage = ({ data }) => {
          if (data.type !== "frame") return void (this.take(data) || take(data));
          const checked = parse(HostFrameSchema, data);
          if (checked && (!checked.picture || isStored(checked.picture))) take(checked);
          else broken();
        };
      },
      terminate: () => frame.dispose(),
      failed,
    };
  }
}
