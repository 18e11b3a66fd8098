// The entry of the page in a VS Code panel.
import type { ToPresenter } from "../extension/protocol/presenter-messages";
import { pageData } from "./dom";
import { listenToEditor, vscode } from "./editor-link";
import { Presenter } from "./presenter";

// VS Code keeps this while the tab is hidden. After a window reload it hands it back to the extension,
// which opens the game again from the page's data.
const keep = (speed: number | undefined): void => vscode.setState({ ...pageData<object>(), speed });
const speed = vscode.getState()?.speed;
keep(speed);

const presenter = new Presenter((message) => vscode.postMessage(message), "panel", speed, keep);
listenToEditor((message: ToPresenter) => presenter.receive(message));
