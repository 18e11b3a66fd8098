import closeIcon from "@vscode/codicons/src/icons/close.svg";
import type { Key } from "../../extension/engine";
import type { Volumes } from "../audio/speaker";
import { box, button, element, iconButton } from "../dom";
import type { Remaps } from "../input/keymap";
import { controlItems } from "../widgets/controls-note";
import { KeyTable, type KeyState } from "./key-table";

const VOLUME_STEP = 5;

interface SheetState extends KeyState {
  volumes: Volumes;
  isMuted: boolean;
  /** The game's line of controls. */
  controls: string;
  /** Whether a second player could share the keyboard: never in this game, not while its seats are taken, or now. */
  sharing: "never" | "full" | "possible";
}

interface SheetHooks {
  setVolume(name: keyof Volumes, share: number): void;
  /** With no remaps, this resets the keys. */
  setRemaps(remaps?: Remaps): void;
  setShared(isShared: boolean): void;
  /** Called when the sheet has opened or closed. */
  onToggle(): void;
}

/** The viewer's volumes and keys. As a modal dialog, it keeps the focus, the mouse and fingers from the game. */
export class OptionsSheet {
  readonly root = element("dialog", {
    id: "options",
    className: "card",
    ariaLabel: "Options",
    tabIndex: -1,
  });
  private readonly sliders = new Map<keyof Volumes, HTMLInputElement>();
  private readonly muted = element("p", {}, "All sound is muted.");
  private readonly controls = element("p");
  private readonly share = element("input", { type: "checkbox" });
  private readonly shareText = element("span");
  private readonly shareRow = element("label", { className: "share" }, this.share, this.shareText);
  private readonly table: KeyTable;
  private readonly reset: HTMLButtonElement;

  constructor(private readonly hooks: SheetHooks) {
    const { root, share } = this;
    const table = (this.table = new KeyTable(hooks.setRemaps));
    const resetKeys = (): void => {
      hooks.setRemaps();
      table.say("The keys are reset.");
    };
    this.reset = button("Reset Keys", resetKeys, "secondary");
    share.onchange = () => hooks.setShared(share.checked);
    const close = (): void => this.close();
    root.append(
      element("header", {}, element("h2", {}, "Options"), iconButton("Close", closeIcon, close)),
      box(
        "content",
        this.slider("music", "Music"),
        this.slider("effects", "Effects"),
        this.muted,
        element("h3", {}, "Controls"),
        this.controls,
        this.shareRow,
        table.root,
      ),
      element("footer", {}, table.status, box("actions", this.reset, button("Done", close))),
    );
    // A phone's Back button closes a dialog too.
    root.onclose = hooks.onToggle;
    // The dialog's parts fill it, so only its backdrop is the dialog itself.
    root.onmousedown = ({ target }) => target === root && close();
    window.addEventListener("keydown", (event) => root.open && this.takeKey(event), {
      capture: true,
    });
  }

  get isOpen(): boolean {
    return this.root.open;
  }

  /** `note` replaces the hint on how to change a key. */
  open(note?: string): void {
    this.root.showModal();
    this.hooks.onToggle();
    this.table.say(note);
    this.root.querySelector<HTMLElement>(".actions :last-child")!.focus();
  }

  show(state: SheetState): void {
    for (const [name, slider] of this.sliders) {
      const percent = String(Math.round(100 * state.volumes[name]));
      slider.value = percent;
      slider.nextElementSibling!.textContent = `${percent}%`;
    }
    this.muted.hidden = !state.isMuted;
    this.controls.replaceChildren(...controlItems(state.controls));
    this.shareRow.hidden = state.sharing === "never";
    this.share.checked = state.isShared;
    this.share.disabled = state.sharing === "full" && !state.isShared;
    this.shareText.textContent = `Two players on this keyboard${this.share.disabled ? " (no seat is free)" : ""}`;
    this.reset.hidden = state.keymap.listed.length === 0;
    this.table.show(state);
  }

  /** Works the sheet with a gamepad: a direction moves, A presses, and B or Start closes. */
  press(key: Key): void {
    if (this.table.take(key)) return;
    if (key === "PadB" || key === "PadStart") this.close();
    else if (key === "PadA") this.focused?.click();
    else this.move(key);
  }

  private close(): void {
    this.root.close();
    // The dialog's own event comes later, and a key that is pressed meanwhile belongs to the game.
    this.hooks.onToggle();
  }

  private slider(name: keyof Volumes, label: string): HTMLElement {
    const slider = element("input", { type: "range", step: String(VOLUME_STEP), ariaLabel: label });
    slider.oninput = () => this.hooks.setVolume(name, slider.valueAsNumber / 100);
    this.sliders.set(name, slider);
    return element(
      "label",
      { className: "volume" },
      label,
      slider,
      element("span", { ariaHidden: "true" }),
    );
  }

  private takeKey(event: KeyboardEvent): void {
    const { code, repeat } = event;
    const isChord = event.ctrlKey || event.metaKey || event.altKey;
    const isArrow = code.startsWith("Arrow") && !isChord;
    // A key that is held after it has pressed a button, or has been chosen, must not do so again.
    const isSpent = repeat && !isArrow && code !== "Tab";
    if (!isSpent && !this.table.take(code)) {
      if (code === "Escape") this.close();
      else if (isArrow) this.move(code);
      else return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  private get stops(): HTMLElement[] {
    const all = [...this.root.querySelectorAll<HTMLElement>(":is(button, input):enabled")];
    return all.filter(({ offsetWidth }) => offsetWidth > 0);
  }

  private get focused(): HTMLElement | undefined {
    return this.stops.find((stop) => stop === document.activeElement);
  }

  /** Moves the focus, or a slider, in the direction that a key's name ends with. */
  private move(key: string): void {
    const across = Number(key.endsWith("Right")) - Number(key.endsWith("Left"));
    const down = Number(key.endsWith("Down")) - Number(key.endsWith("Up"));
    const { stops, focused = stops[0] } = this;
    if (across && focused instanceof HTMLInputElement && focused.type === "range") {
      focused.stepUp(across);
      return void focused.dispatchEvent(new Event("input"));
    }
    if (!across && !down) return;
    // Within the table, a step up or down passes over the rest of the row.
    const row = focused.closest("tr");
    const from = stops.indexOf(focused);
    const below = stops[from + down * (row?.querySelectorAll("button").length ?? 1)];
    const others = stops.filter((stop) => stop === focused || !row?.contains(stop));
    const next = across
      ? stops[from + across]
      : below?.closest("tr")
        ? below
        : others[others.indexOf(focused) + down];
    next?.focus();
  }
}
