import { ownName } from "../../extension/engine/input/bindings";
import { actionTitle, keyName } from "../../extension/engine/input/key-names";
import {
  isGamepadKey,
  KEYBOARD_KEYS,
  type AnyKey,
  type PhysicalKey,
} from "../../extension/engine/input/keys";
import type { Stage } from "../../extension/protocol/frame";
import { button, element } from "../dom";
import { clashes, onDevice, remap, type Keymap, type Remaps, type Side } from "../input/keymap";

interface Cell {
  action: AnyKey;
  side: Side;
  isGamepad: boolean;
  heading: string;
  button: HTMLButtonElement;
}

/** What the table shows. */
export interface KeyState {
  actions: Stage["actions"];
  usedKeys: Stage["usedKeys"];
  keymap: Keymap;
  remaps: Remaps;
  isShared: boolean;
}

/** The Options sheet's table of actions. A press on a cell makes it wait for the action's new key. */
export class KeyTable {
  readonly root = element("table");
  /** Says what to do, and what a remap has changed. */
  readonly status = element("p", { role: "status" });
  private cells: Cell[] = [];
  private waiting: Cell | undefined;
  private state!: KeyState;
  private shape = "";

  /** `save` must lead to a call of `show`. */
  constructor(private readonly save: (remaps: Remaps) => void) {}

  show(state: KeyState): void {
    this.state = state;
    const shape = JSON.stringify([state.keymap.listed, state.actions, state.isShared]);
    if (shape !== this.shape) this.build();
    this.shape = shape;
    for (const cell of this.cells) {
      const isWaiting = cell === this.waiting;
      const text = isWaiting ? "Press…" : this.keysOf(cell.side, cell.action, cell.isGamepad);
      // Writing the same text again would lose a click that has begun on it.
      if (cell.button.textContent !== text) cell.button.textContent = text;
      cell.button.ariaLabel = `${this.titleOf(cell.action)}, ${cell.heading}: ${text}`;
      cell.button.classList.toggle("waiting", isWaiting);
    }
  }

  /** Stops waiting for a key, and says something, or by default how to change a key. Any warnings follow. */
  say(text: string = this.cells.length > 0 ? "Choose a key to change it." : ""): void {
    this.waiting = undefined;
    this.status.textContent = [text, ...this.warnings].join(" ");
    this.show(this.state);
  }

  /** Takes a key's code or a gamepad's button. Returns false unless a cell was waiting for one. */
  take(code: string): boolean {
    const { waiting } = this;
    if (!waiting) return false;
    const key = code as PhysicalKey;
    if (code === "Escape" || (code === "PadB" && !waiting.isGamepad)) this.say();
    else if (isGamepadKey(key) !== waiting.isGamepad) return isGamepadKey(key);
    // While Ctrl or Alt is held, all other keys are shortcuts of the editor or the browser.
    else if (
      !isGamepadKey(key) &&
      (/^(Control|Alt)/.test(code) || !KEYBOARD_KEYS.some((each) => each === code))
    )
      this.status.textContent = "An action cannot have that key. Press another, or Esc.";
    else this.assign(waiting, key);
    return true;
  }

  private assign({ side, action, isGamepad }: Cell, key: PhysicalKey): void {
    const { keymap, remaps, isShared } = this.state;
    const whose = (each: Side, name: AnyKey): string =>
      (isShared && !isGamepad ? `Player ${each === "first" ? 1 : 2}'s ` : "") + this.titleOf(name);
    const losers = clashes(keymap, side, action, key);
    const changed = remap(keymap, remaps, side, action, key);
    if (!changed)
      return this.say(`${whose(...losers[0])} needs ${keyName(key)}. Nothing has changed.`);
    this.save(changed);
    const news = [[side, action] as const, ...losers].map(
      ([each, name]) => `${whose(each, name)} is now “${this.keysOf(each, name, isGamepad)}”.`,
    );
    this.say(news.join(" "));
  }

  /** Names each action that has lost its last key, and each chosen key that the game also reads by its code. */
  private get warnings(): Set<string> {
    const { keymap, usedKeys } = this.state;
    const warnings = this.cells.flatMap(({ side, action, isGamepad }) => {
      const [keys, own] = [keymap[side], keymap.defaults].map((each) =>
        onDevice(each[action], isGamepad),
      );
      const title = this.titleOf(action);
      if (keys.length === 0 && own.length > 0)
        return `${title} has no ${isGamepad ? "button" : "key"}.`;
      // The second player has the arrows by design.
      return keys
        .filter((key) => usedKeys.includes(key) && !own.includes(key))
        .filter((key) => side === "first" || !key.startsWith("Arrow"))
        .map((key) => `The game has its own use for ${keyName(key)}, besides ${title}.`);
    });
    return new Set(warnings);
  }

  private build(): void {
    const { keymap, isShared } = this.state;
    const columns: [heading: string, side: Side, isGamepad: boolean][] = [
      [isShared ? "Player 1" : "Keyboard", "first", false],
      ["Gamepad", "first", true],
    ];
    if (isShared) columns.splice(1, 0, ["Player 2", "second", false]);
    [this.cells, this.waiting] = [[], undefined];
    const rows = keymap.listed.map((action) =>
      element(
        "tr",
        {},
        element("th", { scope: "row" }, this.titleOf(action)),
        ...columns.map(([heading, side, isGamepad]) =>
          element("td", {}, this.addCell({ action, side, isGamepad, heading })),
        ),
      ),
    );
    const headings = columns.map(([heading]) => element("th", { scope: "col" }, heading));
    this.root.replaceChildren(element("tr", {}, element("td"), ...headings), ...rows);
    this.root.hidden = rows.length === 0;
  }

  private addCell(place: Omit<Cell, "button">): HTMLButtonElement {
    const cell = { ...place, button: button("", () => this.waitFor(cell), "secondary") };
    cell.button.onblur = () => cell === this.waiting && this.say();
    this.cells.push(cell);
    return cell.button;
  }

  private waitFor(cell: Cell): void {
    if (cell === this.waiting) return this.say();
    // Safari does not focus a button that is clicked.
    cell.button.focus();
    this.waiting = cell;
    const what = cell.isGamepad ? "a gamepad's button" : "a key";
    this.status.textContent = `Press ${what} for ${this.titleOf(cell.action)}. Esc cancels.`;
    this.show(this.state);
  }

  private titleOf(action: AnyKey): string {
    return actionTitle(ownName(action, this.state.actions));
  }

  private keysOf(side: Side, action: AnyKey, isGamepad: boolean): string {
    const keys = onDevice(this.state.keymap[side][action], isGamepad);
    return keys.map(keyName).join(" or ") || "None";
  }
}
