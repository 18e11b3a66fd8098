import { fork, type ChildProcess } from "node:child_process";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import type { Failure, GameMessage, SupervisorMessage } from "../protocol/runtime-messages";
import { MAX_PROCESS_BYTES, MB } from "../protocol/limits";
import { headingFor } from "../simulation/game-call";
import { LIFELINE_FD } from "./watchdog-link";
import { OUT_OF_MEMORY } from "../runtime/fatal-messages";

const STDERR_KEPT = 8192;

/** One child process that runs a game. */
export class GameProcess {
  /** Resolves, with the cause, once the process has ended and all its messages are in. */
  readonly ended: Promise<Failure>;
  private readonly child: ChildProcess;
  private readonly lifeline: Duplex;

  constructor(
    distFolder: string,
    onMessage: (message: GameMessage) => void,
    servesMatch: boolean = false,
  ) {
    // The heap's limit lies above the watchdog's, which can say where the memory went. A small
    // young generation keeps the process lean, and one that small is collected best by one thread.
    // A large match makes so much garbage that more room saves it CPU.
    const heapMb = (2 * MAX_PROCESS_BYTES) / MB;
    this.child = fork(join(distFolder, "game-process.js"), {
      execArgv: [
        `--max-old-space-size=${heapMb}`,
        `--max-semi-space-size=${servesMatch ? 16 : 4}`,
        "--single-threaded-gc",
      ],
      // VS Code's debugger would attach through NODE_OPTIONS to every child of a debugged parent.
      env: { ...process.env, NODE_OPTIONS: "" },
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc", "overlapped"],
    });
    this.lifeline = this.child.stdio[LIFELINE_FD] as Duplex;
    let lastWords = "";
    let stderr = "";
    this.lifeline.setEncoding("utf8").on("data", (text) => (lastWords += text));
    this.lifeline.on("error", () => this.kill());
    this.child.stderr?.on("data", (bytes) => (stderr = (stderr + bytes).slice(-STDERR_KEPT)));
    this.child.on("message", onMessage);

    const failure = (message: string): Failure => {
      return { type: "failure", heading: headingFor(undefined), message, places: [] };
    };
    this.ended = new Promise((resolve) => {
      this.child.on("error", ({ message }) => resolve(failure(`Its process failed: ${message}`)));
      this.child.on("close", (code, signal) => {
        if (lastWords.endsWith("}")) resolve(JSON.parse(lastWords));
        else if (/out of memory|invalid (size|array|table)/i.test(stderr)) {
          resolve(failure(OUT_OF_MEMORY));
        } else resolve(failure(`Its process ended (${signal ?? `exit code ${code}`}).`));
      });
    });
  }

  send(message: SupervisorMessage): void {
    // A send fails only when the process has died, which `ended` reports.
    this.child.send(message, () => {});
  }

  /** While a debugger is attached, a call may take as long as it likes. */
  setDebuggerAttached(attached: boolean): void {
    this.lifeline.write(Uint8Array.of(Number(attached)));
  }

  kill(): void {
    this.child.kill("SIGKILL");
  }
}
