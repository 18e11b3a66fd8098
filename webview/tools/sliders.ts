import slidersIcon from "@vscode/codicons/src/icons/settings.svg";
import type { Slider, SliderMove } from "../../extension/protocol/tools/tuning";
import { box, button, element } from "../dom";
import { rangeFor, type SliderRange } from "./slider-range";
import type { ToolPage } from "./tool-page";

/** A drag sends its value at most this often. Each one costs a build, and the game could not show more. */
const MOVE_MS = 30;

/** One constant: its name, its slider and its value. */
class Row {
  readonly root: HTMLElement;
  readonly input = element("input", { type: "range" });
  private readonly value: HTMLButtonElement;
  private range: SliderRange | undefined;
  /** Set from the first move of a drag, or of a held key, to its end. */
  private isMoving = false;
  private isHeld = false;
  /** Runs while a move is too recent for the next. */
  private timer: number | undefined;

  constructor(
    private slider: Slider,
    private readonly onMove: (move: SliderMove) => void,
    reveal: () => void,
  ) {
    const { input } = this;
    input.ariaLabel = slider.name;
    this.value = button("", reveal, "link");
    const name = element("span", { title: slider.name }, slider.name);
    this.root = box("constant", name, input, this.value);
    input.onpointerdown = input.onkeydown = () => void (this.isHeld = true);
    input.oninput = () => this.move(!this.isHeld);
    input.onkeyup = input.onblur = input.onpointercancel = () => this.release();
    // The keys that follow a drag are for the game.
    input.onpointerup = () => setTimeout(() => input.blur());
  }

  show(slider: Slider): void {
    const { literal, savedLiteral, isLost = false, amount } = (this.slider = slider);
    const { input, value } = this;
    this.showValue(literal);
    value.title = `${savedLiteral ? `Unsaved, and was ${savedLiteral}. ` : ""}Show in the source`;
    input.disabled = value.disabled = isLost;
    this.root.title = isLost ? "Its line has other unsaved changes. Save them first." : "";
    this.root.classList.toggle("unsaved", savedLiteral !== undefined);
    // The document is a moment behind the pointer, and must not pull the slider back.
    if (this.isMoving) return;
    const { min, max, decimals } = (this.range = rangeFor(slider, this.range));
    Object.assign(input, { min, max, step: `1e-${decimals}`, value: amount });
  }

  /** While the slider moves, a plain number is shown before the document has it. */
  private showValue(literal: string): void {
    const isAhead = this.isMoving && /^-?[\d.]+$/.test(literal);
    const text = isAhead ? this.input.valueAsNumber.toFixed(this.range!.decimals) : literal;
    this.value.textContent = this.input.ariaValueText = text;
  }

  private move(isLast: boolean): void {
    const [{ file, name, literal }, { decimals }] = [this.slider, this.range!];
    const amount = this.input.valueAsNumber;
    this.isMoving = true;
    this.showValue(literal);
    if (this.timer !== undefined && !isLast) return;
    this.onMove({ file, name, amount, decimals, isLast });
    clearTimeout(this.timer);
    this.timer = undefined;
    if (isLast) {
      this.isMoving = false;
      return this.show({ ...this.slider, literal: this.value.textContent!, amount, decimals });
    }
    this.timer = window.setTimeout(() => {
      this.timer = undefined;
      if (this.input.valueAsNumber !== amount) this.move(false);
    }, MOVE_MS);
  }

  private release(): void {
    this.isHeld = false;
    if (this.isMoving) this.move(true);
  }
}

/** A slider for each top-level constant of the game's source. */
export function addSliders(page: ToolPage): void {
  const root = element("div", { id: "sliders", role: "group", ariaLabel: "Constants" });
  const toggle = page.addButton("Sliders", slidersIcon, () => page.run("toggleSliders"));
  let rows = new Map<string, Row>();
  let lastMove: SliderMove | undefined;
  const onMove = (move: SliderMove): void => page.run("moveSlider", (lastMove = move));
  const keyOf = ({ file, name }: Slider): string => `${file}\n${name}`;

  const rebuild = (sliders: Slider[]): void => {
    const hasFiles = sliders.some(({ file }) => file !== sliders[0].file);
    const known = rows;
    rows = new Map();
    root.replaceChildren();
    sliders.forEach((slider, at) => {
      const { file, name } = slider;
      if (hasFiles && file !== sliders[at - 1]?.file)
        root.append(element("h3", { title: file }, file.split(/[\\/]/).pop()!));
      const row =
        known.get(keyOf(slider)) ??
        new Row(slider, onMove, () => page.run("revealSlider", file, name));
      root.append(rows.set(keyOf(slider), row).get(keyOf(slider))!.root);
    });
    if (sliders.length > 0) return;
    const example = element("code", {}, "const JUMP = 5.5;");
    root.append(element("p", {}, "Save a line such as ", example, " at the top level of a file."));
  };

  toggle.ariaPressed = "false";
  page.onView("sliders", (sliders) => {
    toggle.ariaPressed = String(!!sliders);
    if (!sliders) return root.remove();
    if (!root.isConnected || `${sliders.map(keyOf)}` !== `${[...rows.keys()]}`) rebuild(sliders);
    if (!root.isConnected) page.shelf.append(root);
    for (const slider of sliders) rows.get(keyOf(slider))!.show(slider);
  });

  // The page has nothing of its own to undo, so the key goes to the document that a slider has just edited.
  window.addEventListener("blur", () => (lastMove = undefined));
  document.addEventListener("keydown", ({ key, ctrlKey, metaKey, shiftKey, target }) => {
    const isText = (target as Element).matches("textarea, input:not([type=range])");
    if (!lastMove || key.toLowerCase() !== "z" || !(ctrlKey || metaKey) || shiftKey || isText)
      return;
    page.run("undoSlider", lastMove.file, lastMove.name);
  });
}
