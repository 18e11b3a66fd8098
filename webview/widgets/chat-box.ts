import type { Key } from "../../extension/engine";
import type { Bindings } from "../../extension/engine/input/bindings";
import { keyName } from "../../extension/engine/input/key-names";
import type { AnyKey } from "../../extension/engine/input/keys";
import { MAX_CHAT_LENGTH } from "../../extension/protocol/limits";
import type { ChatLine } from "../../extension/protocol/relay-messages";
import { element } from "../dom";

const LINES_SHOWN = 30;
const CHAT_KEYS = ["KeyT", "Slash", "Backquote"] as const;

/** The key that opens the chat: the first that the game does not read, by itself or through an action. */
export function chatKey(used: AnyKey[], ...bindings: Bindings[]): Key | null {
  const taken = [used, ...bindings.flatMap(Object.values)].flat();
  return CHAT_KEYS.find((key) => !taken.includes(key)) ?? null;
}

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
  private key: Key | null = null;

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
      if (field.hidden || event.code !== this.key || isChord || event.target !== area) return;
      event.preventDefault();
      event.stopPropagation();
      field.focus();
    });
  }

  /** The key that opens it. With none, it takes a click. */
  showKey(key: Key | null): void {
    this.key = key;
    this.field.placeholder = key ? `Press ${keyName(key)} to chat` : "Chat";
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
