import type { FromRuntime, Role } from "../../extension/protocol/runtime-messages";
import type { Bundle } from "../../extension/protocol/script";
import { fatalFailure, TOO_SLOW } from "../../extension/runtime/faults";
import type { Saves } from "../../extension/runtime/saves/saves";
import { StallDetector } from "../../extension/runtime/stall-detector";
import { Supervisor, type RuntimeProcess } from "../../extension/runtime/supervisor";
import type { Thread } from "./launch";

const POLL_MS = 500;
/** A call that is within the limit on its author's machine may take far longer on a phone, so it gets time to end. */
const GIVE_UP_MS = 20_000;

/** A Worker that has been given its script, as a game's runtime needs it. */
export interface GameWorker {
  post(message: object): void;
  listen(take: (message: FromRuntime) => void): void;
  terminate(): void;
  /** Resolves, with the cause, if it cannot run. */
  readonly failed: Promise<string>;
}

/** Gives a thread its script. `intercept` sees each message first, and returns true for one that is not for the supervisor. */
export function workerOn<Extra extends { type: string }>(
  { worker, started }: Thread,
  script: string,
  intercept: (message: FromRuntime | Extra) => boolean,
): GameWorker {
  worker.postMessage(script);
  let isEnded = false;
  return {
    post: (message) => worker.postMessage(message),
    listen: (take) =>
      void started.then(() => {
        worker.onmessage = ({ data }) => isEnded || intercept(data) || take(data);
      }),
    terminate() {
      isEnded = true;
      worker.terminate();
    },
    failed: started.then((runs) =>
      runs ? new Promise<string>(() => {}) : "This page may not start a Worker here.",
    ),
  };
}

/** Runs a game in a Worker of an exported page, and ends the Worker if it hangs. A restart then opens another. */
export class PageGame {
  readonly supervisor: Supervisor;
  private current: RuntimeProcess | undefined;
  private readonly timer: number;

  constructor(
    bundle: Bundle,
    role: Role,
    saves: Saves,
    private readonly open: () => GameWorker,
  ) {
    const supervisor = new Supervisor({ spawn: (take) => this.spawn(take), saves }, role);
    this.supervisor = supervisor;
    supervisor.load(bundle);
    const heading = "The game does not respond";
    const stalls = new StallDetector(supervisor, () =>
      supervisor.setStuck({ heading, message: TOO_SLOW, places: [], fatal: true }),
    );
    this.timer = window.setInterval(() => {
      stalls.poll(POLL_MS);
      if (stalls.silentMs === GIVE_UP_MS) this.current!.kill();
    }, POLL_MS);
  }

  dispose(): void {
    window.clearInterval(this.timer);
    void this.supervisor.removeAllListeners().dispose();
  }

  private spawn(take: (message: FromRuntime) => void): RuntimeProcess {
    const worker = this.open();
    let kill: () => void;
    const killed = new Promise<string>((resolve) => (kill = () => resolve(TOO_SLOW)));
    const ended = Promise.race([killed, worker.failed]).then((cause) => {
      worker.terminate();
      return fatalFailure(cause);
    });
    worker.listen(take);
    return (this.current = { send: worker.post, kill: () => kill(), ended });
  }
}
