import { fork, type ChildProcess } from "node:child_process";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { LIFELINE_FD } from "./watchdog-link";

const STDERR_KEPT = 8192;

interface ChildOptions {
  args?: string[];
  /** Node's own options. */
  execArgv?: string[];
  /** Added to the environment. */
  env?: NodeJS.ProcessEnv;
}

/** One of Framepull's child processes, which takes messages of type `In` and sends ones of type `Out`. */
export class Child<In, Out> {
  readonly process: ChildProcess;
  /** The child kills itself when this pipe closes. It is missing if the process could not be started. */
  readonly lifeline: Duplex | undefined;
  /** Resolves once it has ended and all its messages are in, with how it ended and the end of its stderr. */
  readonly ended: Promise<{ cause: string; stderr: string }>;

  /** `name` is that of its script in the dist folder. */
  constructor(
    distFolder: string,
    name: string,
    { args = [], execArgv = [], env }: ChildOptions,
    onMessage: (message: Out) => void,
  ) {
    const child = (this.process = fork(join(distFolder, `${name}.js`), args, {
      execArgv,
      // VS Code's debugger would attach through NODE_OPTIONS to every child of a debugged parent.
      env: { ...process.env, ...env, NODE_OPTIONS: "" },
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc", "overlapped"],
    }));
    this.lifeline = child.stdio?.[LIFELINE_FD] as Duplex | undefined;
    this.lifeline?.on("error", () => this.kill());
    let stderr = "";
    child.stderr?.on("data", (bytes) => (stderr = (stderr + bytes).slice(-STDERR_KEPT)));
    child.on("message", onMessage);
    this.ended = new Promise((resolve) => {
      child.on("error", ({ message }) =>
        resolve({ cause: `Its process failed: ${message}`, stderr }),
      );
      child.on("close", (code, signal) =>
        resolve({ cause: `Its process ended (${signal ?? `exit code ${code}`}).`, stderr }),
      );
    });
  }

  send(message: In): void {
    // A send fails only when the process has died, which `ended` reports.
    this.process.send(message as object, () => {});
  }

  kill(): void {
    this.process.kill("SIGKILL");
  }
}
