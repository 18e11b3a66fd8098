// The entry of the game process, which holds one runtime or does one job.
import { close, open, url } from "node:inspector";
import { hostMatch } from "../../match/node/host-match";
import { MAX_STACK_FRAMES } from "../../protocol/limits";
import { ANSWER_QUERY, type Queries, type Query } from "../../protocol/queries";
import { answer, settled, type Reply } from "../../protocol/requests";
import type { Role, ToRuntime } from "../../protocol/runtime-messages";
import type { Failure } from "../../protocol/script";
import type { ToolQueries } from "../../protocol/tools";
import { toFailure } from "../../runtime/faults";
import { Runtime } from "../../runtime/runtime";
import { Solo } from "../../runtime/solo";
import { observeCalls } from "../../simulation/game-call";
import { forbidTimers } from "../../simulation/globals/game-globals";
import { toolQueries } from "../../tools";
import { replayTools } from "../../tools/replay-tools";
import { stateQueries } from "../../tools/state-rows";
import { Toolbox } from "../../tools/toolbox";
import { GameConsole } from "./game-console";
import { replayHeadless, runHeadless } from "./jobs";
import { answerWatchdog, collectOldVersions } from "./memory";
import { withLetterNotices } from "./missing-letters";
import { platform as plainPlatform } from "./platform";
import { startWatchdog } from "./start-watchdog";

const { send, describe } = plainPlatform;
const watchdog = startWatchdog();
const gameConsole = new GameConsole((text) => send({ type: "log", text }));
let runtime: Runtime | undefined;
let tools: ToolQueries | undefined;

observeCalls({
  onCall(part, isRerun) {
    watchdog.noteCall(part);
    gameConsole.muted = isRerun;
  },
  onReturn: watchdog.noteReturn,
});
Error.stackTraceLimit = MAX_STACK_FRAMES;
globalThis.console = gameConsole.console;
forbidTimers();
answerWatchdog();

process.on("disconnect", () => process.exit());
process.on("uncaughtException", (error) => {
  if (runtime) runtime.fail(error);
  else send(toFailure(error, describe));
});
process.on("message", (message: ToRuntime) => {
  if (message.type === "start") start(message.role);
  else if (message.type === "query") sendReply(answerQuery(message));
  else runtime?.receive(message);
  if (message.type === "load") plainPlatform.soon(() => collectOldVersions(message.isDraft));
});

function start(role: Role): void {
  // The text that players typed is not told apart in a replay.
  const platform = role.replay ? plainPlatform : withLetterNotices(plainPlatform);
  if (role.match) runtime = new Runtime(platform, hostMatch(platform, role.match));
  else {
    const solo = new Solo(platform);
    const toolbox = new Toolbox(platform, solo);
    tools = { ...toolQueries(toolbox), ...(role.replay && replayTools(toolbox, role.replay)) };
    runtime = new Runtime(platform, solo, role.replay);
  }
}

/** Only a tool's answer may have to wait. Any other keeps its place among the frames. */
function sendReply(reply: Reply): void {
  if ("value" in reply && reply.value instanceof Promise) void settled(reply).then(send);
  else send(reply);
}

function answerQuery(query: Query): Reply {
  const answers: Partial<Queries> = {
    ...runtime?.queries,
    ...(runtime && stateQueries(runtime)),
    ...tools,
    openInspector,
    closeInspector: close,
    run: (job) => doJob(() => runHeadless(job)),
    replay: (job) => doJob(() => replayHeadless(job)),
  };
  return answer(answers, query);
}

function openInspector(): number {
  Reflect.set(globalThis, ANSWER_QUERY, (query: Query) =>
    Buffer.from(JSON.stringify(answerQuery(query))).toString("base64"),
  );
  if (!url()) open(0, "127.0.0.1");
  return Number(new URL(url()!).port);
}

function doJob<Result>(job: () => Result): Result | Failure {
  try {
    return job();
  } catch (error) {
    return toFailure(error, describe);
  } finally {
    gameConsole.flush();
  }
}
