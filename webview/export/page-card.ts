// What the buttons in the corner of an exported page share.
import { box, element } from "../dom";
import type { Presenter } from "../presenter";

/** A card for `Presenter.showMenu`. Escape and a gamepad's B call `close`. */
export function pageCard(
  heading: string,
  close: () => void,
  ...content: HTMLElement[]
): HTMLElement {
  const card = element(
    "div",
    { className: "card", role: "dialog", ariaLabel: heading, oncancel: close },
    element("h2", {}, heading),
    ...content,
  );
  card.onkeydown = ({ code }) => void (code === "Escape" && close());
  return card;
}

/** Shows a text and some buttons over the picture. */
export function showCard(
  presenter: Presenter,
  heading: string,
  text: string,
  className: string,
  ...actions: (HTMLElement | string)[]
): void {
  const close = (): void => presenter.showMenu(undefined);
  const card = pageCard(
    heading,
    close,
    element("p", { role: "status" }, text),
    box("actions", ...actions),
  );
  card.className += ` ${className}`;
  presenter.showMenu(card);
}

export function download(name: string, content: BlobPart, type: string): void {
  // The address is never revoked, since a phone asks first, and fetches it at a time that the page is not told.
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
}
