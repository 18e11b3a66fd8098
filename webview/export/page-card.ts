// What the buttons in the corner of an exported page share.
import { box, element } from "../dom";
import type { Presenter } from "../presenter";

/** Shows a card over the picture, which Escape and a gamepad's B close. */
export function showCard(
  presenter: Presenter,
  heading: string,
  text: string,
  className: string,
  ...actions: (HTMLElement | string)[]
): void {
  const card = element(
    "div",
    { className: `card ${className}`, role: "dialog", ariaLabel: heading },
    element("h2", {}, heading),
    element("p", { role: "status" }, text),
    box("actions", ...actions),
  );
  const close = (card.oncancel = (): void => presenter.showMenu(undefined));
  card.onkeydown = ({ code }) => void (code === "Escape" && close());
  presenter.showMenu(card);
}

export function download(name: string, content: BlobPart, type: string): void {
  // The address is never revoked, since a phone asks first, and fetches it at a time that the page is not told.
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", { href, download: name }).click();
}
