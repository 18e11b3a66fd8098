// The entry of an exported page. It supervises its game, which runs in a Worker.
import { inflateSync, strToU8 } from "fflate";
import type { FromRuntime } from "../../extension/protocol/runtime-messages";
import { fatalFailure, TOO_SLOW } from "../../extension/runtime/faults";
import type { PlaceKeys } from "../../extension/runtime/saves/save-format";
import { StallDetector } from "../../extension/runtime/stall-detector";
import { Supervisor, type RuntimeProcess } from "../../extension/runtime/supervisor";
import { presentInBrowser } from "../browser/page";
import { pageData } from "../dom";
import { BrowserSaves } from "./browser-saves";
import { BugReport } from "./bug-report";
import { InputLog } from "./input-log";
import { SaveMenu } from "./save-menu";

const POLL_MS = 500;
/** A call that is within the limit on its author's machine may take far longer on a phone, so it gets time to end. */
const GIVE_UP_MS = 20_000;

const { code, assets, placeKeys, worker, rewind, about } = pageData<{
  code: string;
  assets: [hash: string, base64: string][];
  placeKeys: PlaceKeys;
  /** Deflated, in base 64. */
  worker: string;
  rewind: boolean;
  about: { version: string; game: { title: string } };
}>();
const fromBase64 = (text: string): Uint8Array => strToU8(atob(text), true);
const workerCode = inflateSync(fromBase64(worker)) as Uint8Array<ArrayBuffer>;
const workerUrl = URL.createObjectURL(new Blob([workerCode], { type: "text/javascript" }));
const inputLog = new InputLog();
let current: RuntimeProcess;

function spawn(onMessage: (message: FromRuntime) => void): RuntimeProcess {
  const thread = new Worker(workerUrl);
  thread.onmessage = ({ data }) => (data.type === "heard" ? inputLog.take(data) : onMessage(data));
  let end: (cause: string) => void;
  const ended = new Promise<string>((resolve) => (end = resolve)).then((cause) => {
    thread.terminate();
    thread.onmessage = null;
    return fatalFailure(cause);
  });
  // An error that a game threw has a message, and leaves the Worker running. One in starting it has none.
  thread.onerror = ({ message }) => message ?? end("This page may not start a Worker here.");
  return (current = {
    send: (message) => thread.postMessage(message),
    kill: () => end(TOO_SLOW),
    ended,
  });
}

const saves = new BrowserSaves(placeKeys);
const supervisor = new Supervisor({ spawn, saves }, { noRewind: !rewind });
const presenter = presentInBrowser(
  true,
  (message) => {
    inputLog.noteControls(message);
    supervisor.receive(message);
  },
  rewind ? "browser" : "player",
);
new BugReport(presenter, supervisor, inputLog, about);
new SaveMenu(presenter, saves, {
  title: document.title,
  mentionsSaves: /\bsaved\b/.test(code),
  restart: () => supervisor.reload(true),
});
supervisor.on("present", (message) => presenter.receive(message));
supervisor.load({
  code,
  assets: Object.fromEntries(assets.map(([hash, base64]) => [hash, fromBase64(base64)])),
});

const stalls = new StallDetector(supervisor, () =>
  supervisor.setStuck({
    heading: "The game does not respond",
    message: TOO_SLOW,
    places: [],
    fatal: true,
  }),
);
setInterval(() => {
  stalls.poll(POLL_MS);
  if (stalls.silentMs === GIVE_UP_MS) current.kill();
}, POLL_MS);
