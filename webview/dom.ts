/** Makes an element. Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A `div` of the style sheet's class `className`. */
export function box(className: string, ...children: (Node | string)[]): HTMLDivElement {
  return element("div", { className }, ...children);
}

export function button(
  label: string,
  onClick: () => void,
  className: string = "",
): HTMLButtonElement {
  return element("button", { type: "button", className, onclick: onClick }, label);
}

/** A button that shows one of the bundled SVG icons. */
export function iconButton(label: string, svg: string, onClick: () => void): HTMLButtonElement {
  const made = button("", onClick, "icon");
  setIcon(made, label, svg);
  return made;
}

export function setIcon(target: HTMLElement, label: string, svg: string): void {
  if (target.title === label) return;
  target.title = target.ariaLabel = label;
  target.replaceChildren(svgElement(svg));
}

export function svgElement(svg: string): Element {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

/** What the page was made with. */
export function pageData<Data>(): Data {
  return JSON.parse(document.getElementById("data")!.textContent!);
}
