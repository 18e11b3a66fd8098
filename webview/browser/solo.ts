// The entry of the page that `framepull play` serves.
import { fromWire } from "../../extension/match/wire";
import { PROTOCOL_VERSION, type Hello } from "../../extension/protocol/guest-messages";
import type { ToPresenter } from "../../extension/protocol/presenter-messages";
import type { RelayMessage } from "../../extension/protocol/relay-messages";
import { presentInBrowser } from "./page";
import { browserPlatform } from "./platform";

const ENDINGS: Record<string, string> = {
  code: "This link has the wrong code. Open the one that framepull play printed last.",
  replaced: "The game is now open in another tab.",
};

let ending = "framepull play has stopped.";

const send = (message: object): void => socket.send(JSON.stringify(message));
// The game runs on while its author types in another window.
const presenter = presentInBrowser(false, send);
const code = location.hash.replace(/\W/g, "");
const socket = browserPlatform.connect(location.href, code, {
  open() {
    send({
      type: "hello",
      protocol: PROTOCOL_VERSION,
      code,
      name: "",
      watch: false,
    } satisfies Hello);
    send({ type: "ready" });
  },
  message(bytes) {
    const message = fromWire(bytes) as ToPresenter | Extract<RelayMessage, { type: "refused" }>;
    if (message.type === "refused") ending = ENDINGS[message.reason] ?? ending;
    else presenter.receive(message);
  },
  close: (failure) =>
    presenter.receive({
      type: "match",
      phase: "over",
      text: ENDINGS[failure ?? ""] ?? ending,
      watching: false,
    }),
});
window.addEventListener("hashchange", () => location.reload());
