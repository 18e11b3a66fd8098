import { fork, type ChildProcess } from "node:child_process";
import { join } from "node:path";

const STDERR_KEPT = 8192;

interface ChildOptions {
  args?: string[];
  /** Node's own options. */
  execArgv?: string[];
  /** Gives the child a second pipe, as its file descriptor 4. */
  extraPipe?: boolean;
}

/** One of Framepull's child processes, which takes messages of type `In` and sends ones of type `Out`. */
export class Child<In, Out> {
  readonly process: ChildProcess;
  /** Resolves once it has ended and all its messages are in, with how it ended and the end of its stderr. */
  readonly ended: Promise<{ cause: string; stderr: string }>;

  /** `name` is that of its script in the dist folder. */
  constructor(
    distFolder: string,
    name: string,
    { args = [], execArgv = [], extraPipe }: ChildOptions,
    onMessage: (message: Out) => void,
  ) {
    const child = (this.process = fork(join(distFolder, `${name}.js`), args, {
      execArgv,
      // VS Code's debugger would attach through NODE_OPTIONS to every child of a debugged parent.
      env: { ...process.env, NODE_OPTIONS: "" },
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc", extraPipe ? "overlapped" : "ignore"],
    }));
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
