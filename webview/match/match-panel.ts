// The entry of the page in the VS Code panel of a match's host or guest.
import type { ToMatchPage } from "../../extension/protocol/presenter-messages";
import { pageData } from "../dom";
import { listenToEditor, vscode } from "../editor-link";
import { Presenter } from "../presenter";
import { MatchPage } from "./match-page";

// After a window reload, VS Code hands this back to the extension, which joins again.
vscode.setState({ ...pageData<object>() });

const page = new MatchPage(
  (message) => vscode.postMessage(message),
  (send) => new Presenter(send, "panel"),
  true,
);
listenToEditor((message: ToMatchPage) => page.receive(message));
