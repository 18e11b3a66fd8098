/**
 * Whether the player is at this page. The focus says so, and so does a touch or a gamepad's button, since neither
 * is sure to bring the focus: an iPhone gives none to a page that cancels its touches.
 */
export class Presence {
  private isWoken = false;

  constructor(private readonly onChange: () => void) {
    window.addEventListener("focus", onChange);
    window.addEventListener("blur", () => this.leave());
    document.addEventListener("visibilitychange", () => this.leave());
    // With no focus there is no blur either, so a frame also notices that it is scrolled out of sight.
    new IntersectionObserver((seen) => seen.at(-1)!.isIntersecting || this.leave()).observe(
      document.body,
    );
    // This comes after the game's own listener, which so knows the touch that wakes it from one that is meant for it.
    window.addEventListener(
      "pointerdown",
      ({ pointerType }) => pointerType === "mouse" || this.wake(),
    );
  }

  get isHere(): boolean {
    return this.isWoken || document.hasFocus();
  }

  wake(): void {
    this.isWoken = true;
    this.onChange();
  }

  private leave(): void {
    this.isWoken = false;
    this.onChange();
  }
}
