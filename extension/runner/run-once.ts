import type { Bundle, Failure, RunRequest, RunResult } from "../protocol/game-messages";
import { GameProcess } from "./game-process";
import { formatFault, toFault } from "./source-places";

/** Runs a game to its end in a process of its own, under the same guards as in the editor. */
export async function runOnce(
  distFolder: string,
  bundle: Bundle,
  request: Omit<RunRequest, "type" | "script">,
  log: (text: string) => void,
): Promise<RunResult> {
  let outcome: RunResult | Failure | undefined;
  const process = new GameProcess(distFolder, (message) => {
    if (message.type === "log") log(message.text);
    if (message.type !== "result" && message.type !== "failure") return;
    outcome ??= message;
    process.kill();
  });
  process.send({ type: "run", script: { id: 1, code: bundle.code }, ...request });
  const death = await process.ended;
  if (outcome?.type === "result") return outcome;
  throw new Error(formatFault(toFault(outcome ?? death, new Map([[1, bundle]]))));
}
