import type { GameWindow } from "../../engine";
import {
  MAX_CAPTION_LENGTH,
  MAX_MESSAGE_BUTTONS,
  MAX_MESSAGE_LENGTH,
  MAX_WAITING_MESSAGES,
} from "../../protocol/limits";
import { checkSize, checkText, checkWhole } from "../checks";
import type { TickScope } from "../world";

export function createWindow(scope: TickScope): GameWindow {
  return {
    get width() {
      return (scope.world.size ?? scope.game).width;
    },
    get height() {
      return (scope.world.size ?? scope.game).height;
    },
    get answer() {
      return scope.record.answer && { ...scope.record.answer };
    },
    get closeRequested() {
      return scope.record.close === true;
    },
    setSize(width, height) {
      scope.world.size = checkSize(width, height);
    },
    setCaption(caption) {
      scope.world.caption = checkText("A caption", caption, MAX_CAPTION_LENGTH);
    },
    showMessage(text, buttons = ["OK"]) {
      const { world } = scope;
      if (world.dialogs.length >= MAX_WAITING_MESSAGES) {
        throw new RangeError(
          `${MAX_WAITING_MESSAGES} message boxes are waiting, which is the limit. ` +
            "Is showMessage called in every tick?",
        );
      }
      checkWhole("The number of buttons", buttons.length, 1, MAX_MESSAGE_BUTTONS);
      world.dialogs.push({
        text: checkText("A message", text, MAX_MESSAGE_LENGTH),
        buttons: buttons.map((label) => checkText("A button", label, MAX_CAPTION_LENGTH)),
        id: ++world.dialogsShown,
      });
      return world.dialogsShown;
    },
    refuseClose() {
      scope.effects.refusedClose = true;
    },
    quit() {
      scope.effects.quit = true;
    },
  };
}
