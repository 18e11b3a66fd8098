import type { ToolViews } from "../../extension/protocol/tools";
import { RECENT_SECONDS, type UnrunEdit } from "../../extension/protocol/tools/tuning";
import { box, button, element } from "../dom";
import type { ToolPage } from "./tool-page";

const CAUSES = {
  build: "The newest source does not build. Save a fix.",
  load: "The newest code does not load. Save a fix.",
  held: "The newest code is held back. Run Current Game asks whether it may run.",
  gone: "This is the last picture before the game was stopped.",
  undrawn: "This is the last picture before draw threw an error. Save a fix.",
  drawn: "This moment is shown under the code that ran then.",
  played: "Older code played up to here.",
};

/** Says on a picture that stands still that it is not what the source would show, and offers the way to that. */
export function addStaleNote(page: ToolPage): void {
  const note = element("div", { id: "stale", role: "status" });
  let [olderCode, unrunEdit, isUndrawn]: [ToolViews["olderCode"]?, UnrunEdit?, boolean?] = [];
  const action = (label: string, title: string, name: string, ...args: unknown[]): HTMLElement =>
    Object.assign(
      button(label, () => page.run(name, ...args), "link"),
      { title },
    );
  const replay = (label: string, what: string, ...seconds: number[]): HTMLElement =>
    action(label, `Play ${what} again under the newest code, up to here`, "playAgain", ...seconds);

  const describe = (): (string | HTMLElement)[] => {
    if (unrunEdit && unrunEdit.cause !== "unsaved") return [CAUSES[unrunEdit.cause]];
    if (unrunEdit) {
      const save = action("Save", "Save these files", "saveSources");
      return [`It lacks the unsaved changes in ${unrunEdit.files.join(", ")}.`, save];
    }
    // The newest code may well draw a moment that older code could not.
    if (isUndrawn && olderCode !== "drawn") return [CAUSES.undrawn];
    if (!olderCode) return [];
    return [
      CAUSES[olderCode],
      replay(`Replay Last ${RECENT_SECONDS} s`, "the last seconds of input", RECENT_SECONDS),
      replay("Replay All", "all the input in the history"),
    ];
  };
  const show = (): void => {
    const [text, ...actions] = describe();
    if (!text) return note.remove();
    note.replaceChildren(
      element("span", {}, element("b", {}, "Out of date"), " ", text),
      actions.length > 0 ? box("choices", ...actions) : "",
    );
    if (!note.isConnected) page.shelf.prepend(note);
  };

  page.onView("olderCode", (view) => ((olderCode = view), show()));
  page.onView("unrunEdit", (view) => ((unrunEdit = view), show()));
  page.onMoment((moment) => {
    if (isUndrawn === moment.isUndrawn) return;
    ({ isUndrawn } = moment);
    show();
  });
}
