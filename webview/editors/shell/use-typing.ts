import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { nameOf } from "./actions";
import type { Store } from "./store";

export const StoreContext = createContext<Store<unknown>>(undefined!);

type TextElement = HTMLInputElement | HTMLTextAreaElement;

interface TypingProps<Field> {
  ref: { current: Field | null };
  onInput(): void;
  onKeyDown(event: KeyboardEvent): void;
  onBlur(): void;
}

/**
 * Makes a field show `text`, and pass all that is typed in it to `enter` at once. So the game shows it, the tab is marked as
 * unsaved, and a save has it. What is typed stays as it is until the field is left, and then becomes `text` again.
 */
export function useTyping<Field extends TextElement>(
  text: string,
  enter: (typed: string) => void,
): TypingProps<Field> {
  const store = useContext(StoreContext);
  const ref = useRef<Field>(null);
  /** The two arguments as they were before the first letter, since each letter begins again from there. */
  const first = useRef<{ text: string; enter: typeof enter }>();
  const end = (): void => {
    if (first.current) store.endTyping();
    first.current = undefined;
  };
  useLayoutEffect(() => end, []);
  useLayoutEffect(() => {
    if (!store.isTyping) first.current = undefined;
    if (!first.current && ref.current!.value !== text) ref.current!.value = text;
  });

  const onInput = (): void => {
    const { enter: enterFirst } = (first.current ??= { text, enter });
    store.type(() => enterFirst(ref.current!.value));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [name, began] = [nameOf(event), first.current];
    if (!began || event.isComposing || (name !== "Escape" && name !== "Ctrl+Z")) return;
    const { hasTypedEdit } = store;
    // VS Code's own undo takes back an edit, but knows nothing of a field that is only a setting of the page.
    if (name === "Escape" || !hasTypedEdit) {
      store.type(() => hasTypedEdit || began.text === text || began.enter(began.text));
      // That has left an empty step of undo, and with it the tab's mark.
      if (hasTypedEdit) store.ask("undo");
      event.preventDefault();
      if (name === "Ctrl+Z") event.stopPropagation();
    }
    end();
  };
  return { ref, onInput, onKeyDown, onBlur: end };
}
