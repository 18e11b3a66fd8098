import { ownName, type Bindings } from "../../extension/engine/input/bindings";
import { keyName } from "../../extension/engine/input/key-names";
import type { AnyKey } from "../../extension/engine/input/keys";
import type { Stage } from "../../extension/protocol/frame";
import { box, element } from "../dom";
import type { KeyTracker } from "./key-tracker";
import {
  DIRECTIONS,
  directionsAt,
  layOutPad,
  menuSideOf,
  type Control,
  type DPad,
} from "./pad-layout";
import { claimTouches, takeFocus } from "./touch";
import type { Typing } from "./typing";

/** Beyond this many, buttons are smaller, and fill both sides. */
const FEW_BUTTONS = 6;
/** Beyond this many, the sides are wider too. */
const MANY_BUTTONS = 16;

interface Thumb {
  /** A thumb that lands on a d-pad stays with it, however far it slides. */
  dPad: HTMLElement | null;
  pressed: Control[];
}

/** The on-screen pad. Its two sides lie below the picture, to its left and right, or over its corners. */
export class TouchPad {
  readonly sides = ["left", "right"].map((side) =>
    element("div", { id: `pad-${side}`, className: "pad", hidden: true }),
  );
  private readonly controls = new Map<Element | null, Control>();
  private readonly dPads = new Map<Element, DPad>();
  private readonly thumbs = new Map<number, Thumb>();
  /** Called when its buttons have changed, and with them the room that it needs. */
  onChange = (): void => {};
  private held = new Set<AnyKey>();
  private shown = "";
  /** The fingers on the picture, and what is to be shown once they have lifted. */
  private readonly fingers = new Set<number>();
  private putOff: (() => void) | undefined;

  /** `area` has the focus while keys go to the game. */
  constructor(
    area: HTMLElement,
    private readonly keys: KeyTracker,
    private readonly typing: Pick<Typing, "openKeyboard" | "confirmDraft">,
  ) {
    area.addEventListener("pointerdown", ({ pointerId }) => this.fingers.add(pointerId));
    for (const side of this.sides) {
      claimTouches(side);
      side.addEventListener("pointerdown", (event) => {
        event.preventDefault();
        takeFocus(area);
        typing.confirmDraft();
        const dPad = (event.target as Element).closest<HTMLElement>(".d-pad");
        this.thumbs.set(event.pointerId, { dPad, pressed: [] });
        this.follow(event);
      });
    }
    window.addEventListener("pointermove", (event) => this.follow(event));
    for (const type of ["pointerup", "pointercancel"] as const)
      window.addEventListener(type, ({ pointerId }) => {
        if (this.thumbs.delete(pointerId)) this.press();
        if (this.fingers.delete(pointerId)) this.putOff?.();
      });
  }

  /** With no stage, the pad is put away. */
  show(stage: Stage | undefined, bindings: Bindings): void {
    // A pad that comes or grows moves the picture, which must not happen under a finger.
    this.putOff = this.fingers.size > 0 ? () => this.show(stage, bindings) : undefined;
    if (this.putOff) return;
    const layout = layOutPad(stage?.touchPad ?? stage?.usedKeys ?? [], bindings);
    const canType = !!stage && stage.typing !== "off";
    const shown = JSON.stringify([layout, canType, stage?.actions]);
    if (shown === this.shown) return;
    this.shown = shown;
    this.controls.clear();
    this.dPads.clear();

    const dPads = layout.dPads.map((dPad, index) => this.addDPad(dPad, index));
    const inMenu = (side: number): Control[] =>
      layout.buttons.filter(([key]) => menuSideOf(key, stage!.actions) === side);
    const others = inMenu(-1);
    const isCrowded = others.length > FEW_BUTTONS;
    const isPacked = others.length > MANY_BUTTONS;
    // Beside a second d-pad, the right side has room for few.
    const leftShare = Math.floor(others.length / 2) - (dPads.length === 1 ? 4 : 0);
    const onLeft = isCrowded || dPads.length > 1 ? Math.max(0, leftShare) : 0;
    const buttonsFor = (controls: Control[]): HTMLElement[] =>
      controls.map((control) =>
        this.addButton(control, control[0], keyName(ownName(control[0], stage!.actions))),
      );
    this.sides.forEach((side, index) => {
      const menu = buttonsFor(inMenu(index));
      if (canType && index === 0) menu.push(this.keyboardButton());
      const buttons = buttonsFor(index === 0 ? others.slice(0, onLeft) : others.slice(onLeft));
      side.replaceChildren(
        box("menu-keys", ...menu),
        box("buttons", ...buttons),
        dPads[index] ?? "",
      );
      side.classList.toggle("crowded", isCrowded || dPads.length > 1);
      side.classList.toggle("packed", isPacked);
      side.hidden = !side.querySelector("[role=button]");
    });
    // A button may appear in the middle of play, and the thumbs must not lose their hold by that.
    for (const thumb of this.thumbs.values())
      thumb.dPad &&= dPads.find(({ id }) => id === thumb.dPad!.id) ?? null;
    this.press();
    this.onChange();
  }

  private addDPad(dPad: DPad, index: number): HTMLElement {
    const root = element("div", { id: `d-pad-${index + 1}`, className: "d-pad" });
    DIRECTIONS.forEach((direction, at) => {
      if (dPad[at].length === 0) return;
      const button = this.addButton(dPad[at], index === 0 ? direction : dPad[at][0], "");
      button.className = direction;
      root.append(button);
    });
    this.dPads.set(root, dPad);
    return root;
  }

  private addButton(control: Control, name: string, face: string): HTMLElement {
    const button = element("div", { role: "button", ariaLabel: name }, face);
    button.classList.toggle("worded", face.length > 2);
    this.controls.set(button, control);
    return button;
  }

  private keyboardButton(): HTMLElement {
    return element(
      "div",
      { role: "button", ariaLabel: "keyboard", onpointerup: () => this.typing.openKeyboard() },
      "abc…",
    );
  }

  private follow({ pointerId, clientX, clientY }: PointerEvent): void {
    const thumb = this.thumbs.get(pointerId);
    if (!thumb) return;
    if (thumb.dPad) {
      const { x, y, width, height } = thumb.dPad.getBoundingClientRect();
      const [across, down] = [(clientX - x) / width, (clientY - y) / height];
      thumb.pressed = directionsAt(this.dPads.get(thumb.dPad)!, 2 * across - 1, 2 * down - 1);
    } else {
      // A thumb can roll on to another button, and one that slips off all of them keeps its last.
      const under = document.elementFromPoint(clientX, clientY);
      if (this.controls.has(under)) thumb.pressed = [this.controls.get(under)!];
    }
    this.press();
  }

  private press(): void {
    const before = this.held;
    this.held = new Set([...this.thumbs.values()].flatMap(({ pressed }) => pressed.flat()));
    for (const key of before) if (!this.held.has(key)) this.keys.set(key, false);
    // A key comes before its action, as it does from a keyboard.
    for (const key of [...this.held].reverse()) this.keys.set(key, true);
    for (const [button, [key]] of this.controls)
      button!.classList.toggle("held", this.held.has(key));
  }
}
