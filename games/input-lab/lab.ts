import type { Finger, Input, Key, Mouse, Pad, Phase } from "framepull";

export const MAX_ROWS = 7;
const MAX_TYPED = 24;

// prettier-ignore
export const BUTTONS = [
  "MouseLeft", "MouseMiddle", "MouseRight", "PadA", "PadB", "PadX", "PadY", "PadUp", "PadDown",
  "PadLeft", "PadRight", "PadSelect", "PadStart", "PadLeftBumper", "PadRightBumper",
  "PadLeftTrigger", "PadRightTrigger", "PadLeftStick", "PadRightStick",
] as const;

export interface Row {
  key: Key;
  phase: Phase;
  history: number;
}

/** `draw` cannot read input, so `update` copies what it shows into the state. */
export interface Lab {
  rows: Row[];
  presses: Partial<Record<Key, number>>;
  buttonsDown: Key[];
  mouse: Mouse;
  wheelTotal: number;
  fingers: readonly Finger[];
  /** The last characters that were typed. */
  typed: string;
  pad: Pad;
  /** What the last window call did. */
  status: string;
  captions: number;
  /** The id of the message box that asks whether to quit. */
  quitBox: number | null;
}

export function newLab(): Lab {
  return {
    rows: [],
    presses: {},
    buttonsDown: [],
    mouse: { x: 0, y: 0, wheel: 0 },
    wheelTotal: 0,
    fingers: [],
    typed: "",
    pad: { connected: false, leftX: 0, leftY: 0, rightX: 0, rightY: 0 },
    status: "Stop Game asks before it closes.",
    captions: 0,
    quitBox: null,
  };
}

export function record(lab: Lab, input: Input): void {
  const keys = lab.rows.map((row) => row.key);
  for (const key of input.recentKeys()) {
    if (!input.pressed(key)) continue;
    lab.presses[key] = (lab.presses[key] ?? 0) + 1;
    if (!keys.includes(key)) keys.push(key);
  }
  // A full table loses its oldest idle key, or failing that its oldest key that is up.
  while (keys.length > MAX_ROWS) {
    const idle = keys.findIndex((key) => input.history(key) === 0);
    const up = keys.findIndex((key) => !input.down(key));
    keys.splice(idle >= 0 ? idle : Math.max(up, 0), 1);
  }
  lab.rows = keys.map((key) => ({ key, phase: input.phase(key), history: input.history(key) }));
  lab.buttonsDown = BUTTONS.filter((button) => input.down(button));
  lab.mouse = { ...input.mouse };
  lab.wheelTotal += input.mouse.wheel;
  lab.fingers = input.touches;
  lab.typed = [...(lab.typed + input.text)].slice(-MAX_TYPED).join("");
  lab.pad = { ...input.pad };
}
