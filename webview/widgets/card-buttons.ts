import type { Key } from "../../extension/engine";

/** The card that lies on top of the picture, if one does. */
export function topCard(): HTMLElement | undefined {
  return [...document.querySelectorAll<HTMLElement>(".cover:not([hidden], .aside) .card")].at(-1);
}

/** Works a card with a gamepad: a direction chooses a button, A or Start presses it, and B cancels the card. */
export function pressOnCard(card: HTMLElement, key: Key): void {
  const buttons = [...card.querySelectorAll<HTMLElement>(".actions button")];
  // The choice has a class of its own, since a page that a gamepad has woken may have no focus to show.
  const marked = card.querySelector<HTMLElement>(".chosen");
  const chosen = buttons.find((each) => each === document.activeElement) ?? marked ?? buttons[0];
  // An error comes in the middle of play, and a jump must not restart the game before it is read.
  if (key === "PadA" && card.matches("#fault .error")) return;
  if (key === "PadA" || key === "PadStart") return chosen?.click();
  if (key === "PadB") return void card.dispatchEvent(new Event("cancel"));
  const step = Number(/(Right|Down)$/.test(key)) - Number(/(Left|Up)$/.test(key));
  const next = buttons[buttons.indexOf(chosen) + step];
  if (!next) return;
  marked?.classList.remove("chosen");
  next.classList.add("chosen");
  next.focus();
}
