import { PAD_BUTTONS, type Key } from "../../extension/engine/input/keys";

/** A stick counts as a key from the first tilt, and until it is back within the second. */
const [PRESS_TILT, RELEASE_TILT] = [0.55, 0.4];
const IDLE_POLL_MS = 30;

/** A gamepad as the game is to see it. */
export interface Pad {
  /** Its buttons that are down, and the left stick's directions. */
  keys: Key[];
  axes: readonly number[];
}

/** Reads the browser's gamepads, and lets the page use a press before the game sees it. */
export class PagePads {
  /** By a gamepad's place in the browser's list: what is down, and whether the page has used that press. */
  private down = new Map<number, Map<Key, boolean>>();
  private isWatching = false;
  private timer: number | undefined;

  /** `use` hears of each press. If it returns true, the game sees nothing of that key until it comes up. */
  constructor(private readonly use: (key: Key) => boolean) {
    window.addEventListener("gamepadconnected", () => this.watch(this.isWatching));
  }

  /** Gamepads have no events. While no game reads them, this does, as long as one is plugged in. */
  watch(isOn: boolean): void {
    this.isWatching = isOn;
    window.clearTimeout(this.timer);
    if (!isOn) return;
    const poll = (): unknown => this.read().size > 0 && this.watch(this.isWatching);
    this.timer = window.setTimeout(poll, IDLE_POLL_MS);
  }

  /** By their places in the browser's list. */
  read(): Map<number, Pad> {
    const before = this.down;
    this.down = new Map();
    const pads = new Map<number, Pad>();
    for (const [index, pad] of connectedPads()) {
      const held = before.get(index) ?? new Map<Key, boolean>();
      const down = new Map(keysOf(pad, held).map((key) => [key, held.get(key) ?? this.use(key)]));
      this.down.set(index, down);
      const isStickUsed = [...down].some(([key, isUsed]) => isUsed && key.startsWith("Stick"));
      pads.set(index, {
        keys: [...down.keys()].filter((key) => !down.get(key)),
        axes: isStickUsed ? [0, 0, ...pad.axes.slice(2)] : pad.axes,
      });
    }
    return pads;
  }
}

function keysOf({ buttons, axes: [x = 0, y = 0] }: Gamepad, held: Map<Key, boolean>): Key[] {
  const tilts = [
    ["StickLeft", -x],
    ["StickRight", x],
    ["StickUp", -y],
    ["StickDown", y],
  ] as const;
  return [
    ...PAD_BUTTONS.filter((_, at) => buttons[at]?.pressed),
    ...tilts
      .filter(([key, tilt]) => tilt >= (held.has(key) ? RELEASE_TILT : PRESS_TILT))
      .map(([key]) => key),
  ];
}

function connectedPads(): Map<number, Gamepad> {
  const pads = new Map<number, Gamepad>();
  try {
    navigator.getGamepads().forEach((pad, index) => pad?.connected && pads.set(index, pad));
  } catch {
    // A permissions policy, or an insecure page, denies gamepads.
  }
  return pads;
}
