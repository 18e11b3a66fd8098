import { fork, type ChildProcess } from "node:child_process";
import { join } from "node:path";
import { removeLink } from "../relay/game-link";
import type { RelayOptions, RelayOrder, RelayReport } from "../relay/relay";

export type Opened = Extract<RelayReport, { type: "open" }>;

/** Owns a relay process. */
export class RelayProcess {
  /** Rejects, with the cause, if the relay cannot listen. */
  readonly opened: Promise<Opened>;
  readonly ended: Promise<void>;
  private readonly child: ChildProcess;

  constructor(distFolder: string, options: RelayOptions, onReport: (report: RelayReport) => void) {
    const child = (this.child = fork(join(distFolder, "relay.js"), [JSON.stringify(options)], {
      execArgv: ["--max-semi-space-size=4"],
      env: { ...process.env, NODE_OPTIONS: "" },
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    }));
    this.ended = new Promise((resolve) =>
      child.on("exit", () => resolve()).on("error", () => resolve()),
    );
    this.opened = new Promise((resolve, reject) => {
      child.on("message", (report: RelayReport) => {
        if (report.type === "open") {
          child.on("exit", () => removeLink(report.linkPath));
          resolve(report);
        }
        if (report.type === "trouble") reject(new Error(report.text));
        onReport(report);
      });
      void this.ended.then(() => reject(new Error("The relay could not start.")));
    });
  }

  order(order: RelayOrder): void {
    this.child.send(order, () => {});
  }

  /** The relay tells its guests that the match has ended, and exits. */
  close(): Promise<void> {
    if (this.child.connected) this.child.disconnect();
    return this.ended;
  }
}
