import { fork, type ChildProcess } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { join } from "node:path";
import type { BuildResult } from "../protocol/build-messages";

type Purpose = "run" | "export";

/** Owns a builder process. It reports the first build, and then each one that differs. */
export class LiveBuild extends EventEmitter<{ build: [BuildResult] }> {
  private readonly child: ChildProcess;
  private disposed = false;

  constructor(distFolder: string, entry: string, purpose: Purpose = "run") {
    super();
    this.child = fork(join(distFolder, "builder.js"), [entry, purpose], {
      // Left to itself, the young generation grows by 30 MB over a few hundred builds.
      execArgv: ["--max-semi-space-size=1"],
      env: { ...process.env, NODE_OPTIONS: "" },
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
    });
    let stderr = "";
    const fail = (cause: string): void => {
      const heading = "Building has stopped";
      const message = `${cause}\nClose the game and run it again.`;
      const errors = [{ heading, message, places: [] }];
      if (!this.disposed) this.emit("build", { files: [entry], errors, warnings: [] });
    };
    this.child.stderr?.on("data", (bytes) => (stderr += bytes));
    this.child.on("message", (result: BuildResult) => this.disposed || this.emit("build", result));
    this.child.on("error", (error) => fail(error.message));
    this.child.on("close", () => fail(/^\w*Error.*/m.exec(stderr)?.[0] ?? "Its process ended."));
  }

  dispose(): void {
    this.disposed = true;
    this.child.kill();
  }
}

/** Builds a game once, in a process of its own. No code of the game runs. */
export async function buildApart(
  distFolder: string,
  entry: string,
  purpose?: Purpose,
): Promise<BuildResult> {
  const build = new LiveBuild(distFolder, entry, purpose);
  const [result] = (await once(build, "build")) as [BuildResult];
  build.dispose();
  return result;
}
