import type { FromPresenter } from "../extension/protocol/presenter-messages";
import { pageData } from "./dom";
import { watchKeyActivity } from "./input/key-activity";
import type { PageMemory } from "./presenter";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPresenter): void;
  getState(): Partial<PageMemory> | null | undefined;
  setState(state: unknown): void;
};

export const vscode = acquireVsCodeApi();

/**
 * VS Code keeps this while the tab is hidden. After a window reload it hands it back to the extension, which opens
 * the game or joins the match again from the page's data.
 */
export function keepInTab(memory: Partial<PageMemory>): void {
  vscode.setState({ ...pageData<object>(), ...memory });
}

/** What the page had kept before its tab was hidden. */
export function recallFromTab(): Partial<PageMemory> {
  const { speed, sharesKeyboard } = vscode.getState() ?? {};
  keepInTab({ speed, sharesKeyboard });
  return { speed, sharesKeyboard };
}

/** Hands a page in a VS Code panel its messages, and tells the extension that it has loaded. */
export function listenToEditor<Message>(receive: (message: Message) => void): void {
  window.addEventListener("message", ({ data, origin }: MessageEvent<Message>) => {
    // A sandbox's frame has no origin, and must not pass for the editor.
    if (origin !== "null") receive(data);
  });
  watchKeyActivity((inPlay) => vscode.postMessage({ type: "keys", inPlay }));
  vscode.postMessage({ type: "ready" });
}
