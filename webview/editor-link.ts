import type { FromPresenter } from "../extension/protocol/presenter-messages";
import { watchKeyActivity } from "./input/key-activity";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPresenter): void;
  getState(): { speed?: number } | null | undefined;
  setState(state: unknown): void;
};

export const vscode = acquireVsCodeApi();

/** Hands a page in a VS Code panel its messages, and tells the extension that it has loaded. */
export function listenToEditor<Message>(receive: (message: Message) => void): void {
  window.addEventListener("message", ({ data, origin }: MessageEvent<Message>) => {
    // A sandbox's frame has no origin, and must not pass for the editor.
    if (origin !== "null") receive(data);
  });
  watchKeyActivity((inPlay) => vscode.postMessage({ type: "keys", inPlay }));
  vscode.postMessage({ type: "ready" });
}
