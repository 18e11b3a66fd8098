// The entry of the page in a VS Code panel.
import type { FromPresenter, ToPresenter } from "../extension/protocol/presenter-messages";
import { pageData } from "./dom";
import { watchKeyActivity } from "./input/key-activity";
import { Presenter } from "./presenter";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPresenter): void;
  getState(): { speed?: number } | null | undefined;
  setState(state: unknown): void;
};

const vscode = acquireVsCodeApi();
// VS Code keeps this while the tab is hidden. After a window reload it hands it back to the extension,
// which opens the game again from the page's data.
const keep = (speed: number | undefined): void => vscode.setState({ ...pageData<object>(), speed });
const speed = vscode.getState()?.speed;
keep(speed);

const presenter = new Presenter((message) => vscode.postMessage(message), "panel", speed, keep);
window.addEventListener("message", ({ data }: MessageEvent<ToPresenter>) =>
  presenter.receive(data),
);
watchKeyActivity((inPlay) => vscode.postMessage({ type: "keys", inPlay }));
vscode.postMessage({ type: "ready" });
