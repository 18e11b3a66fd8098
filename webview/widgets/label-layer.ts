import type { Label } from "../../extension/engine";
import { element } from "../dom";

/** A label has 0.15em of padding on each side, for its outline. */
const SHIFT = { left: "-0.15em", center: "-50%", right: "calc(0.15em - 100%)" };

/** A label that may be cut short keeps its end, which is often all that tells two names apart. Joined scripts are left whole. */
const END = /^(.{6,}?)([ -~]{1,3})$/;
/** About as wide as a letter gets, in lines. */
const LETTER_WIDTH = 0.6;

/** The text that a game places over its picture, in a font that has every script. */
export class LabelLayer {
  readonly root = element("div", { className: "labels" });

  show(labels: Label[]): void {
    const { root } = this;
    while (root.childElementCount > labels.length) root.lastElementChild?.remove();
    while (root.childElementCount < labels.length) root.append(element("span", { dir: "auto" }));
    labels.forEach(({ text, x, y, color, align, size, maxWidth }, index) => {
      const span = root.children[index] as HTMLElement;
      const [, start, end] = (text.length * LETTER_WIDTH * size > maxWidth && END.exec(text)) || [];
      if (span.textContent !== text || span.childElementCount !== Number(!!end))
        span.replaceChildren(...(end ? [element("div", {}, start), end] : [text]));
      const scaled = (gamePixels: number): string => `calc(var(--pixel) * ${gamePixels})`;
      Object.assign(span.style, {
        transform: `translate(${scaled(x)}, ${scaled(y)}) translateX(${SHIFT[align]})`,
        color: `#${color.toString(16).padStart(6, "0")}`,
        maxWidth: scaled(maxWidth),
        lineHeight: scaled(size),
        fontSize: `max(9px, ${scaled(0.8 * size)})`,
      });
    });
  }
}
