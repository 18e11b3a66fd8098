import { defineGame, type UpdateContext } from "framepull";
import { drawLab } from "./draw";
import { newLab, record, type Lab } from "./lab";

function tryWindow(lab: Lab, { input, window }: UpdateContext): void {
  if (input.pressed("Digit1")) {
    const caption = `Input Lab ${++lab.captions}`;
    window.setCaption(caption);
    lab.status = `The tab now says "${caption}".`;
  }
  if (input.pressed("Digit2")) {
    const width = window.width === 256 ? 384 : 256;
    window.setSize(width, 256);
    lab.status = `The screen is now ${width}×256.`;
  }
  if (input.pressed("Digit3")) {
    window.showMessage("Tea or coffee?", ["Tea", "Coffee"]);
    lab.status = "Waiting for an answer…";
  }

  if (window.answer) {
    const { id, button } = window.answer;
    lab.status = button === null ? "The box was dismissed." : `You answered "${button}".`;
    if (id === lab.quitBox) {
      lab.quitBox = null;
      if (button === "Yes") return window.quit();
    }
  }
  if (window.closeRequested) window.refuseClose();
  if (window.closeRequested || input.pressed("Digit4")) {
    lab.quitBox ??= window.showMessage("Quit Input Lab?", ["Yes", "No"]);
    lab.status = window.closeRequested ? "Refused to close, and asked first." : "Asked first.";
  }
}

export default defineGame({
  title: "Input Lab",
  description: "See keys, mouse, fingers, text and gamepad as a game sees them.",
  controls: "Press anything · 1: caption · 2: size · 3: message box · 4: quit",
  touchPad: ["left", "right", "up", "down", "Digit1", "Digit2", "Digit3", "Digit4"],
  init: newLab,
  update(lab, context) {
    record(lab, context.input);
    tryWindow(lab, context);
  },
  draw: drawLab,
});
