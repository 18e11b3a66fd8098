// Chromium's phone, made to behave as an iPhone is reported to. None of this was checked on a real one.
import { phone } from "./phone.mjs";

/** The options of a browser context that calls itself an iPhone. */
export const iPhone = (viewport) => ({
  ...phone(viewport),
  userAgent:
    "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/17.0 Mobile/15E148 Safari/604.1",
});

/** Runs in each frame, before its own scripts. */
export function behaveAsIPhone() {
  // Only a click gives a page the focus, and a cancelled touch makes none.
  let hasFocus = false;
  document.hasFocus = () => hasFocus;
  window.focus = () => {};
  addEventListener("click", () => (hasFocus = true), { capture: true });
  for (const type of ["focus", "blur"])
    addEventListener(type, (event) => hasFocus || event.stopImmediatePropagation(), true);

  // Sound starts or resumes only while a gesture is being handled.
  const inGesture = () => ["touchend", "click", "keydown"].includes(window.event?.type);
  const contexts = [];
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      contexts.push(this);
      if (!inGesture()) this.suspend();
    }
    resume() {
      return inGesture() ? super.resume() : new Promise(() => {});
    }
  };
  /** As a phone call does. */
  window.interruptSound = () => Promise.all(contexts.map((context) => context.suspend()));

  // The silent switch is on.
  navigator.audioSession = { type: "auto" };
  const { listen } = window;
  window.listen = () => (navigator.audioSession.type === "playback" ? listen() : { level: 0 });

  // The screen's size is given as if it were upright. The frames of these tests have the shape of the window.
  const orientation = () => (innerWidth < innerHeight ? "portrait-primary" : "landscape-primary");
  Object.defineProperties(screen, { width: { value: 390 }, height: { value: 844 } });
  Object.defineProperty(screen.orientation, "type", { get: orientation });

  // A frame's storage lasts only as long as its page.
  if (window === top) return;
  const stored = new Map();
  Object.defineProperty(window, "localStorage", {
    value: {
      getItem: (key) => stored.get(key) ?? null,
      setItem: (key, value) => void stored.set(key, value),
      removeItem: (key) => void stored.delete(key),
    },
  });
}
