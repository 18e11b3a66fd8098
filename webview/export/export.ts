// The entry of an exported page, which runs the simulation itself.
import { deflateSync } from "fflate";
import type { SessionMessage } from "../../extension/protocol/runtime-messages";
import type { PresenterMessage } from "../../extension/protocol/presenter-messages";
import { applyChanges } from "../../extension/protocol/record";
import { StatusBoard } from "../../extension/runtime/status-board";
import { evaluateGame, type ModuleBody } from "../../extension/simulation/evaluate";
import { GameError, headingFor } from "../../extension/simulation/game-call";
import { Session, type Surroundings } from "../../extension/simulation/session";
import { Solo } from "../../extension/runtime/solo";
import { presentInBrowser } from "../browser/page";
import { pageData } from "../dom";
import { BrowserSaves } from "./browser-saves";

const { code, placeKey } = pageData<{ code: string; placeKey: string }>();
let saves: BrowserSaves | undefined;
let session: Session | undefined;

// The presenter expects answers after its own call has returned, as they come from a process.
const presenter = presentInBrowser(true, (message) => queueMicrotask(() => receive(message)));
const board = new StatusBoard((status) => presenter.receive(status));

const outside: Surroundings = {
  send,
  fail(error) {
    const { part, thrown } =
      error instanceof GameError ? error : { part: undefined, thrown: error };
    board.setFault({ heading: headingFor(part), message: String(thrown), places: [] });
  },
  nowMs: () => performance.now(),
  soon: (call) => setTimeout(call),
  // Nothing travels, so nothing is gained by compressing.
  deflate: (bytes) => deflateSync(bytes, { level: 0 }),
  saved: new Map(),
  developing: false,
};
const solo = new Solo(outside);

function send(message: SessionMessage): void {
  if (message.type === "frame" || message.type === "reset") presenter.receive(message);
  else if (message.type === "save") saves?.write(message.changes);
  else if (message.type === "quit") board.setEnded(true);
  else if (message.type === "recovered") board.setFault(undefined);
  else if (message.type === "notice") board.post(message.notice);
  else if (message.type === "withdraw") board.withdraw(message.kind);
}

function receive(message: PresenterMessage): void {
  if (message.type === "restart") return start();
  if (message.type === "dismiss") return board.dismiss(message.notice);
  solo.receive(message);
  solo.answerPulls();
}

function start(): void {
  board.setFault(undefined);
  board.setEnded(false);
  try {
    const game = evaluateGame(
      new Function("module", "exports", "require", code) as ModuleBody,
      code.length,
    );
    saves ??= new BrowserSaves(game.id, placeKey, board, (changes) => {
      applyChanges(outside.saved, changes);
      session?.savedChanged();
    });
    session = Session.start(outside, solo, game, crypto.getRandomValues(new Uint32Array(1))[0]);
    solo.run(session);
  } catch (error) {
    solo.halt();
    outside.fail(error);
  }
}

start();
