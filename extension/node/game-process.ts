import { MAX_PROCESS_BYTES, MB } from "../protocol/limits";
import type { FromRuntime, Role, ToRuntime } from "../protocol/runtime-messages";
import { fatalFailure, OUT_OF_MEMORY } from "../runtime/faults";
import type { Saves } from "../runtime/saves/saves";
import { Supervisor, type RuntimeProcess } from "../runtime/supervisor";
import { Child } from "./child";
import { inlineMap } from "./script-names";
import { toFault } from "./source-places";

/** A supervisor whose runtime is in a child process. */
export function superviseProcess(distFolder: string, saves: Saves, role: Role = {}): Supervisor {
  const spawn = (onMessage: (message: FromRuntime) => void): RuntimeProcess =>
    startGameProcess(distFolder, onMessage, role.match !== undefined);
  return new Supervisor({ spawn, saves, sourceMaps: { locate: toFault, inline: inlineMap } }, role);
}

export function startGameProcess(
  distFolder: string,
  onMessage: (message: FromRuntime) => void,
  hostsMatch: boolean = false,
): RuntimeProcess {
  // The heap's limit lies above the watchdog's, which can say where the memory went. A small
  // young generation keeps the process lean, and one that small is collected best by one thread.
  // A large match makes so much garbage that more room saves it CPU.
  const execArgv = [
    `--max-old-space-size=${(2 * MAX_PROCESS_BYTES) / MB}`,
    `--max-semi-space-size=${hostsMatch ? 16 : 4}`,
    "--expose-gc",
    "--single-threaded-gc",
  ];
  const options = { execArgv };
  const child = new Child<ToRuntime, FromRuntime>(distFolder, "game-process", options, onMessage);
  const watchdog = child.lifeline;
  let report = "";
  watchdog?.setEncoding("utf8").on("data", (text) => (report += text));
  return {
    send: (message) => child.send(message),
    kill: () => child.kill(),
    setDebuggerAttached: (attached) => void watchdog?.write(Uint8Array.of(Number(attached))),
    ended: child.ended.then(({ cause, stderr }) => {
      if (report.endsWith("}")) return JSON.parse(report);
      return fatalFailure(
        /out of memory|invalid (size|array|table)/i.test(stderr) ? OUT_OF_MEMORY : cause,
      );
    }),
  };
}
