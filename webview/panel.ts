// The entry of the page in a VS Code panel.
import type { FromPresenter, ToPresenter } from "../extension/protocol/presenter-messages";
import type { ToolView } from "../extension/protocol/tools";
import { pageData } from "./dom";
import { listenToEditor, vscode } from "./editor-link";
import { Presenter } from "./presenter";
import { addPictureTools } from "./tools/picture-tools";
import { ToolPage } from "./tools/tool-page";
import { addTuningTools } from "./tools/tuning-tools";
import { addValueTools } from "./tools/values-tools";
import { addViewerChoice } from "./tools/viewer-choice";

// VS Code keeps this while the tab is hidden. After a window reload it hands it back to the extension,
// which opens the game again from the page's data.
const keep = (speed: number | undefined): void => vscode.setState({ ...pageData<object>(), speed });
const speed = vscode.getState()?.speed;
keep(speed);

const send = (message: FromPresenter): void => vscode.postMessage(message);
const page = new ToolPage(new Presenter(send, "panel", speed, keep), send);
addPictureTools(page);
addValueTools(page);
addTuningTools(page);
addViewerChoice(page);
listenToEditor((message: ToPresenter | ToolView) => page.receive(message));
