// The entry of the page in a VS Code panel.
import type { FromPresenter, ToPresenter } from "../extension/protocol/presenter-messages";
import type { ToolView } from "../extension/protocol/tools";
import { keepInTab, listenToEditor, recallFromTab, vscode } from "./editor-link";
import { Presenter } from "./presenter";
import { addPictureTools } from "./tools/picture-tools";
import { ToolPage } from "./tools/tool-page";
import { addTuningTools } from "./tools/tuning-tools";
import { addValueTools } from "./tools/values-tools";
import { addViewerChoice } from "./tools/viewer-choice";

const send = (message: FromPresenter): void => vscode.postMessage(message);
const page = new ToolPage(new Presenter(send, "panel", recallFromTab(), keepInTab), send);
addPictureTools(page);
addValueTools(page);
addTuningTools(page);
addViewerChoice(page);
listenToEditor((message: ToPresenter | ToolView) => page.receive(message));
