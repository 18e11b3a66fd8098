import {
  measureText,
  palette,
  wrap,
  type Device,
  type DrawContext,
  type Key,
  type Phase,
  type Screen,
} from "framepull";
import type { Lab } from "./lab";

const PHASE_COLORS: Record<Phase, number> = {
  pressed: palette.yellow,
  held: palette.green,
  released: palette.pink,
  up: palette.gray,
};

const WINDOW_KEYS = ["caption", "size", "message", "quit"];
const RIGHT = { align: "right" } as const;
const CENTER = { align: "center" } as const;

function panel(screen: Screen, title: string, x: number, y: number, w: number, h: number): void {
  screen.fillRect(x, y, w, h, palette.night);
  screen.fillRect(x, y, w, 13, palette.navy);
  screen.text(title, x + 4, y + 3, palette.white);
}

function drawKeys(lab: Lab, screen: Screen, device: Device): void {
  panel(screen, "Key or action", 4, 4, 248, 118);
  screen.text("phase", 95, 7, palette.gray);
  screen.text("last 32 ticks", 139, 7, palette.gray);
  screen.text("count", 248, 7, palette.gray, RIGHT);
  if (lab.rows.length === 0) {
    const [first, second] =
      device === "touch"
        ? ["Tap anything", "or drag several fingers"]
        : ["Press any key", "or click, or use a gamepad"];
    screen.text(first, 128, 46, palette.white, { ...CENTER, scale: 2 });
    screen.text(second, 128, 70, palette.gray, CENTER);
  }
  screen.text("text", 8, 110, palette.gray);
  // Text may be in any script, so it is a label.
  screen.label(lab.typed, 36, 108, palette.white, { size: 11, maxWidth: 212 });
  lab.rows.forEach(({ key, phase, history }, index) => {
    const y = 22 + index * 12;
    const isAction = key === key.toLowerCase();
    screen.text(key, 8, y, isAction ? palette.cyan : palette.silver);
    screen.text(phase, 95, y, PHASE_COLORS[phase]);
    screen.text(lab.presses[key] ?? 0, 248, y, palette.silver, RIGHT);
    for (let age = 0; age < 32; age++) {
      // Two neighbouring bits tell a tick's phase: this tick's and the one before.
      const phaseThen = (["up", "pressed", "released", "held"] as const)[(history >>> age) & 3];
      const color = phaseThen === "up" ? palette.navy : PHASE_COLORS[phaseThen];
      const height = (history >>> age) & 1 ? 7 : 2;
      screen.fillRect(139 + (31 - age) * 3, y + 7 - height, 2, height, color);
    }
  });
}

function lit(lab: Lab, key: Key): number {
  return lab.buttonsDown.includes(key) ? palette.yellow : palette.slate;
}

function drawMouse(lab: Lab, screen: Screen): void {
  panel(screen, "Mouse", 4, 126, 106, 76);
  screen.fillEllipse(27, 178, 15, 16, palette.navy);
  screen.fillRect(12, 168, 31, 10, palette.navy);
  screen.fillRect(12, 149, 11, 18, lit(lab, "MouseLeft"));
  screen.fillRect(24, 149, 7, 18, lit(lab, "MouseMiddle"));
  screen.fillRect(32, 149, 11, 18, lit(lab, "MouseRight"));
  screen.fillRect(25, 150 + wrap(7 + lab.wheelTotal * 2, 0, 14), 5, 2, palette.cyan);
  Object.entries({ x: lab.mouse.x, y: lab.mouse.y, wheel: lab.wheelTotal }).forEach(
    ([name, value], index) => {
      screen.text(name, 52, 153 + index * 14, palette.gray);
      screen.text(Math.round(value), 106, 153 + index * 14, palette.silver, RIGHT);
    },
  );
}

function drawPad(lab: Lab, screen: Screen): void {
  const { connected, leftX, leftY, rightX, rightY } = lab.pad;
  panel(screen, "Gamepad", 114, 126, 138, 76);
  const note = connected ? "connected" : "press a button";
  screen.text(note, 248, 129, connected ? palette.green : palette.gray, RIGHT);

  const box = (key: Key, x: number, y: number, width: number, height: number): void =>
    screen.fillRect(x, y, width, height, lit(lab, key));
  box("PadLeftTrigger", 129, 143, 15, 4);
  box("PadLeftBumper", 125, 149, 23, 3);
  box("PadRightTrigger", 222, 143, 15, 4);
  box("PadRightBumper", 218, 149, 23, 3);
  box("PadSelect", 170, 158, 10, 4);
  box("PadStart", 186, 158, 10, 4);
  screen.fillRect(133, 171, 7, 7, palette.navy);
  box("PadUp", 133, 163, 7, 8);
  box("PadDown", 133, 178, 7, 8);
  box("PadLeft", 125, 171, 8, 7);
  box("PadRight", 140, 171, 8, 7);

  const face = (name: "A" | "B" | "X" | "Y", x: number, y: number): void => {
    screen.fillCircle(x, y, 6, lit(lab, `Pad${name}`));
    screen.text(name, x, y - 3, palette.night, CENTER);
  };
  face("A", 229, 184);
  face("B", 239, 174);
  face("X", 219, 174);
  face("Y", 229, 164);

  const stick = (key: Key, x: number, tiltX: number, tiltY: number): void => {
    screen.fillCircle(x, 184, 11, palette.navy);
    screen.fillCircle(x + Math.round(tiltX * 7), 184 + Math.round(tiltY * 7), 5, lit(lab, key));
  };
  stick("PadLeftStick", 167, leftX, leftY);
  stick("PadRightStick", 195, rightX, rightY);
}

function drawWindow(lab: Lab, screen: Screen): void {
  panel(screen, "Window", 4, 206, 248, 46);
  screen.text(lab.status, 248, 209, palette.yellow, RIGHT);
  let x = 12;
  WINDOW_KEYS.forEach((meaning, index) => {
    screen.fillRect(x, 229, 11, 14, palette.slate);
    screen.fillRect(x, 229, 11, 12, palette.silver);
    screen.text(index + 1, x + 3, 232, palette.night);
    screen.text(meaning, x + 15, 232, palette.silver);
    x += measureText(meaning).width + 34;
  });
}

export function drawLab(lab: Lab, screen: Screen, { device }: DrawContext): void {
  screen.clear(0x07081a);
  screen.setCamera((256 - screen.width) / 2, 0);
  drawKeys(lab, screen, device);
  drawMouse(lab, screen);
  drawPad(lab, screen);
  drawWindow(lab, screen);

  screen.setCamera(0, 0);
  for (const { id, x, y } of lab.fingers) {
    screen.circle(x, y, 18, palette.cyan);
    screen.text(id, x, y - 28, palette.cyan, CENTER);
  }
  const { x, y } = lab.mouse;
  if (x === 0 && y === 0) return;
  screen.line(x - 4, y, x + 4, y, palette.orange);
  screen.line(x, y - 4, x, y + 4, palette.orange);
}
