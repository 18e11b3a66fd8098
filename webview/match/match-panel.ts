// The entry of the page in the VS Code panel of a match's host or guest.
import type { ToMatchPage } from "../../extension/protocol/presenter-messages";
import { keepInTab, listenToEditor, recallFromTab, vscode } from "../editor-link";
import { Presenter } from "../presenter";
import { MatchPage } from "./match-page";

const page = new MatchPage(
  (message) => vscode.postMessage(message),
  (send) => new Presenter(send, "panel", recallFromTab(), keepInTab),
  true,
);
listenToEditor((message: ToMatchPage) => page.receive(message));
