import { PAD_BUTTONS } from "../../extension/engine/input/keys";
import type { InputEvent } from "../../extension/protocol/input-schemas";
import type { KeyTracker } from "./key-tracker";

const DEAD_ZONE = 0.15;
/** A stick counts as a key from the first tilt, and until it is back within the second. */
const [PRESS_TILT, RELEASE_TILT] = [0.55, 0.4];

/** Returns a function that reads the first connected gamepad. */
export function gamepadPoller(keys: KeyTracker, push: (event: InputEvent) => void): () => void {
  let lastSticks = "null";
  return () => {
    const pad = firstGamepad();
    if (!pad && lastSticks === "null") return;
    PAD_BUTTONS.forEach((key, index) => keys.set(key, pad?.buttons[index]?.pressed ?? false));

    const tilt = (index: number): number => {
      const value = Math.max(-1, Math.min(1, pad?.axes[index] ?? 0));
      return Math.abs(value) > DEAD_ZONE ? Math.round(value * 100) / 100 : 0;
    };
    const [x, y] = [tilt(0), tilt(1)];
    const directions = [
      ["StickLeft", -x],
      ["StickRight", x],
      ["StickUp", -y],
      ["StickDown", y],
    ] as const;
    for (const [key, amount] of directions) {
      if (amount >= PRESS_TILT || amount < RELEASE_TILT) keys.set(key, amount >= PRESS_TILT);
    }

    const event: InputEvent = { type: "pad", sticks: pad ? [x, y, tilt(2), tilt(3)] : null };
    const sticks = JSON.stringify(event.sticks);
    if (sticks !== lastSticks) push(event);
    lastSticks = sticks;
  };
}

function firstGamepad(): Gamepad | undefined {
  try {
    return navigator.getGamepads().find((pad) => pad?.connected) ?? undefined;
  } catch {
    // A permissions policy, or an insecure page, denies gamepads.
    return undefined;
  }
}
