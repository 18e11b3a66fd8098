// The entry of the game process.
import { close, open, url } from "node:inspector";
import type { GameMessage, SupervisorMessage } from "../../protocol/runtime-messages";
import { ANSWER_QUERY, type Query } from "../../protocol/queries";
import { observeCalls } from "../../simulation/game-call";
import { toFailure } from "../../node/failure";
import { GameConsole } from "./game-console";
import { GameHost } from "../../runtime/runtime";
import { guardGlobals } from "./globals";
import { GuestHost } from "./guest-host";
import { replayHeadless, runHeadless } from "./jobs";
import { Heartbeat } from "./heartbeat";

const exit = process.exit.bind(process);
const sendToParent = process.send!.bind(process);
// A send fails only when the parent is gone, and then this process is about to end.
const send = (message: GameMessage): void => void sendToParent(message, () => {});

const heartbeat = new Heartbeat();
const gameConsole = new GameConsole((text) => send({ type: "log", text }));
const host = new GameHost(send);
let guest: GuestHost | undefined;

observeCalls({
  enter(part, repeated) {
    heartbeat.beat(part);
    gameConsole.muted = repeated;
  },
});
guardGlobals(gameConsole);

process.on("disconnect", () => exit());
process.on("uncaughtException", (error) => host.fail(error));
process.on("message", (message: SupervisorMessage) => {
  switch (message.type) {
    case "run":
      return finish(() => runHeadless(message));
    case "replay":
      return finish(() => replayHeadless(message));
    case "guest":
      return void (guest = new GuestHost(send, message.script));
    case "order":
      return guest?.receive(message.order);
    case "inspect":
      if (!message.open) return close();
      Reflect.set(globalThis, ANSWER_QUERY, (query: Query) =>
        Buffer.from(JSON.stringify(host.answer(query))).toString("base64"),
      );
      if (!url()) open(0, "127.0.0.1");
      return send({ type: "inspecting", port: Number(new URL(url()!).port) });
    default:
      return host.receive(message);
  }
});

function finish(work: () => GameMessage): void {
  let outcome: GameMessage;
  try {
    outcome = work();
  } catch (error) {
    outcome = toFailure(error);
  }
  gameConsole.flush();
  send(outcome);
}
