// What all editors share: the link to the extension, the toolbar with its shortcuts, and the notices.
import { render, type ComponentChildren, type VNode } from "preact";
import type { FromEditor, ToEditor } from "../../../extension/editing/messages";
import { ActionButton, runShortcut, type Action } from "./actions";
import { Panels } from "./panels";
import { Store } from "./store";
import { StoreContext } from "./use-typing";

declare function acquireVsCodeApi(): { postMessage(message: FromEditor): void };

export interface Parts {
  /** In groups. The page answers their keys. */
  toolbar: (Action | VNode)[][];
  /** Actions that have keys but no place in the toolbar. */
  shortcuts?: Action[];
  main: ComponentChildren;
  side: ComponentChildren;
  status: ComponentChildren;
  warning?: string;
}

export interface Editor {
  /** Called only while there is a content. */
  render(): Parts;
  receive?(message: ToEditor): void;
}

export function startEditor<Content>(create: (store: Store<Content>) => Editor): void {
  const vscode = acquireVsCodeApi();
  const root = document.body.appendChild(document.createElement("div"));
  root.id = "editor";
  let actions: Action[] = [];
  let isDue = false;

  const draw = (): void => {
    isDue = false;
    const parts = store.content ? editor.render() : undefined;
    actions = [...(parts?.toolbar.flat() ?? []), ...(parts?.shortcuts ?? [])].filter(
      (item) => "run" in item,
    );
    render(
      <StoreContext.Provider value={store as Store<unknown>}>
        <Page store={store} parts={parts} />
      </StoreContext.Provider>,
      root,
    );
  };
  const redraw = (): void => {
    if (!isDue) queueMicrotask(draw);
    isDue = true;
  };
  const store = new Store<Content>((message) => vscode.postMessage(message), redraw);
  const editor = create(store);

  window.addEventListener("message", ({ data }: MessageEvent<ToEditor>) => {
    store.receive(data);
    editor.receive?.(data);
    redraw();
  });
  // VS Code takes each key that gets as far as the window.
  document.addEventListener("keydown", (event) => runShortcut(event, actions) && redraw());
  document.addEventListener("click", redraw);
  // The typing in a field ends before a press elsewhere begins another edit.
  const leaveField = ({ target }: Event): void => {
    const { activeElement } = document;
    if (
      activeElement instanceof HTMLElement &&
      activeElement !== target &&
      !activeElement.contains(target as Node)
    )
      activeElement.blur();
  };
  document.addEventListener("pointerdown", leaveField, true);
  // A button that kept the focus after a click would take Space and Enter.
  document.addEventListener(
    "click",
    ({ detail, target }) => detail > 0 && (target as Element).closest("button")?.blur(),
  );
  new MutationObserver(redraw).observe(document.documentElement, { attributes: true });
  store.post({ type: "ready" });
}

function Page<Content>({ store, parts }: { store: Store<Content>; parts?: Parts }): VNode {
  const { readOnly, hasConflict, isText, note } = store.status;
  const warning = store.warning ?? parts?.warning;
  return (
    <>
      {readOnly && (
        <div class="notice" role="alert">
          <span>{parts ? `Read-only. ${readOnly}` : readOnly}</span>
          {isText && <button onClick={() => store.ask("openAsText")}>Open as Text</button>}
        </div>
      )}
      {hasConflict && (
        <div class="notice" role="alert">
          <span>
            {store.status.change ?? "The file has changed on disk"}, and you have unsaved edits.
          </span>
          <button onClick={() => store.ask("keep")}>Keep My Edits</button>
          <button onClick={() => store.ask("revert")}>Load the File</button>
        </div>
      )}
      {parts && (
        <>
          <header role="toolbar" key="toolbar">
            {parts.toolbar.map((group) => (
              <div class="group">
                {group.map((item) => ("run" in item ? <ActionButton action={item} /> : item))}
              </div>
            ))}
          </header>
          <div class="body" key="body">
            <main>
              {parts.main}
              {warning && (
                <div class="warning" role="status">
                  {warning}
                </div>
              )}
            </main>
            <Panels>{parts.side}</Panels>
          </div>
          <footer key="status">
            {parts.status}
            {note && <span>{note}</span>}
          </footer>
        </>
      )}
    </>
  );
}
