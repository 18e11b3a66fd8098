/** An on-screen keyboard is at least this high, in CSS pixels. */
const KEYBOARD_HEIGHT = 120;
/** The share of a phone's screen that is left for the page by a keyboard and the browser's bars, at the least. */
const SHARE_LEFT = { portrait: 0.42, landscape: 0.33 };

/** Keeps what is being typed in view above an on-screen keyboard, which lies over the page. */
export function keepAboveKeyboard(): void {
  visualViewport?.addEventListener("resize", followViewport);
  // WebKit on a desktop may have no orientation.
  if (window === top || !screen.orientation) return;
  document.addEventListener("focusin", guessInFrame);
  document.addEventListener("focusout", guessInFrame);
  screen.orientation.addEventListener("change", guessInFrame);
}

function followViewport(): void {
  const covered = innerHeight - visualViewport!.height * visualViewport!.scale;
  const isUp = document.body.classList.toggle("keyboard-up", covered >= KEYBOARD_HEIGHT);
  document.body.style.bottom = isUp ? `${covered}px` : "";
}

/**
 * A frame is told nothing of the keyboard. So while a field asks for one, the picture shrinks to a height that no
 * keyboard covers. The browser then scrolls the field into view, and the game's field is as large as the picture.
 */
function guessInFrame(): void {
  const isUp =
    matchMedia("(pointer: coarse)").matches &&
    document.activeElement!.matches("#typing[inputmode=text], #name");
  // An iPhone gives the screen's size as if it were upright.
  const [short, long] = [screen.width, screen.height].sort((a, b) => a - b);
  const left = screen.orientation.type.startsWith("portrait")
    ? SHARE_LEFT.portrait * long
    : SHARE_LEFT.landscape * short;
  document.body.classList.toggle("keyboard-guessed", isUp);
  document.body.style.setProperty("--above-keyboard", `${Math.floor(left)}px`);
}
