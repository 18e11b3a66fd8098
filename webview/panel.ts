// The entry of the page in a VS Code panel.
import type { HostMessage } from "../extension/protocol/host-messages";
import type { PresenterMessage } from "../extension/protocol/presenter-messages";
import { pageData } from "./dom";
import { watchKeyActivity } from "./input/key-activity";
import { Presenter } from "./presenter";

declare function acquireVsCodeApi(): {
  postMessage(message: PresenterMessage): void;
  setState(state: unknown): void;
};

const vscode = acquireVsCodeApi();
// After a window reload, VS Code hands this back to the extension, which opens the game again.
vscode.setState(pageData());

const presenter = new Presenter((message) => vscode.postMessage(message));
window.addEventListener("message", ({ data }: MessageEvent<HostMessage>) =>
  presenter.receive(data),
);
watchKeyActivity((inPlay) => vscode.postMessage({ type: "keys", inPlay }));
vscode.postMessage({ type: "ready" });
