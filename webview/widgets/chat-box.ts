import type { Device } from "../../extension/engine";
import { MAX_CHAT_LENGTH } from "../../extension/protocol/limits";
import type { ChatLine } from "../../extension/protocol/relay-messages";
import { element } from "../dom";

const LINES_SHOWN = 30;

/** A match's chat: lines that fade over the picture, and a field to type in. */
export class ChatBox {
  readonly log = element("div", { id: "chat", role: "log" });
  readonly field = element("input", {
    id: "chat-field",
    hidden: true,
    maxLength: MAX_CHAT_LENGTH,
    enterKeyHint: "send",
    ariaLabel: "Chat",
    autocomplete: "off",
  });

  /** `area` is the game's, which gets the keys back after each line. */
  constructor(area: HTMLElement, say: (text: string) => void) {
    const { field } = this;
    field.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      if (event.key === "Enter" && field.value.trim() !== "") say(field.value);
      field.value = "";
      area.focus();
    };
    area.addEventListener("keydown", (event) => {
      const isChord = event.ctrlKey || event.metaKey || event.altKey;
      // While the game takes text, the key comes from its field.
      if (field.hidden || event.code !== "KeyT" || isChord || event.target !== area) return;
      event.preventDefault();
      event.stopPropagation();
      field.focus();
    });
  }

  showDevice(device: Device): void {
    this.field.placeholder = device === "touch" ? "Chat" : "Press T to chat";
  }

  add(lines: ChatLine[]): void {
    for (const { name, text } of lines) {
      const speaker =
        name === undefined ? [] : [element("bdi", { className: "speaker" }, name), " "];
      const className = name === undefined ? "news" : "";
      this.log.append(element("p", { className }, ...speaker, element("bdi", {}, text)));
    }
    while (this.log.childElementCount > LINES_SHOWN) this.log.firstElementChild?.remove();
  }
}
