// The main script of an exported page. It supervises its game, which runs in a Worker.
import type { FromRuntime } from "../../extension/protocol/runtime-messages";
import { fatalFailure, TOO_SLOW } from "../../extension/runtime/faults";
import { StallDetector } from "../../extension/runtime/stall-detector";
import { Supervisor, type RuntimeProcess } from "../../extension/runtime/supervisor";
import { presentInBrowser } from "../browser/page";
import { BrowserSaves } from "./browser-saves";
import { BugReport } from "./bug-report";
import { InputLog } from "./input-log";
import { fromBase64, startThread, type Launch } from "./launch";
import { SaveMenu } from "./save-menu";

const POLL_MS = 500;
/** A call that is within the limit on its author's machine may take far longer on a phone, so it gets time to end. */
const GIVE_UP_MS = 20_000;

declare const launch: Launch;

const { code, assets, placeKeys, rewind, about } = launch.data;
const inputLog = new InputLog();
let current: RuntimeProcess | undefined;

function spawn(onMessage: (message: FromRuntime) => void): RuntimeProcess {
  const { worker, started } = current ? startThread() : launch.thread;
  worker.postMessage(launch.workerCode);
  let end: (cause: string) => void;
  const ended = new Promise<string>((resolve) => (end = resolve)).then((cause) => {
    worker.terminate();
    worker.onmessage = null;
    return fatalFailure(cause);
  });
  void started.then((runs) => {
    if (!runs) return end("This page may not start a Worker here.");
    worker.onmessage = ({ data }) =>
      data.type === "heard" ? inputLog.take(data) : onMessage(data);
  });
  return (current = {
    send: (message) => worker.postMessage(message),
    kill: () => end(TOO_SLOW),
    ended,
  });
}

const saves = new BrowserSaves(placeKeys);
const supervisor = new Supervisor({ spawn, saves }, { noRewind: !rewind });
supervisor.load({
  code,
  assets: Object.fromEntries(assets.map(([hash, base64]) => [hash, fromBase64(base64)])),
});

function buildPage(): void {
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
}

// A Worker cannot start while the page's thread is busy. Once it has, it loads the game while the page is being built.
const overdue = new Promise((resolve) => setTimeout(resolve, POLL_MS));
void Promise.race([launch.thread.started, overdue]).then(buildPage);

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
  if (stalls.silentMs === GIVE_UP_MS) current!.kill();
}, POLL_MS);
