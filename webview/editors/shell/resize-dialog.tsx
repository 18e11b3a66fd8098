import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Rect, Size } from "../../../extension/engine";

const ANCHORS = ["Top", "Middle", "Bottom"].flatMap((row, y) =>
  ["left", "centre", "right"].map((column, x) => ({
    name: `${row} ${column}`,
    x: x / 2,
    y: y / 2,
  })),
);

interface ResizeProps {
  title: string;
  size: Size;
  max: number;
  /** Gets the new area in the old one's cells, and the form with the fields of `children`. Or nothing, if it is cancelled. */
  onClose(area?: Rect, form?: FormData): void;
  children?: ComponentChildren;
}

export function ResizeDialog({ title, size, max, onClose, children }: ResizeProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [anchor, setAnchor] = useState(ANCHORS[0]);
  useLayoutEffect(() => {
    dialog.current!.showModal();
    dialog.current!.querySelector("input")!.select();
  }, []);
  const submit = (): void => {
    const form = dialog.current!.querySelector("form")!;
    if (!form.reportValidity()) return;
    const fields = new FormData(form);
    const [width, height] = [Number(fields.get("Width")), Number(fields.get("Height"))];
    const [x, y] = [(size.width - width) * anchor.x, (size.height - height) * anchor.y].map(
      Math.trunc,
    );
    onClose({ x, y, width, height }, fields);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    event.stopPropagation();
    if (event.key === "Enter" && event.target instanceof HTMLInputElement) submit();
  };
  return (
    <dialog ref={dialog} aria-label={title} onClose={() => onClose()} onKeyDown={onKeyDown}>
      <form onSubmit={(event) => event.preventDefault()}>
        <h2>{title}</h2>
        <SizeInput name="Width" value={size.width} max={max} />
        <SizeInput name="Height" value={size.height} max={max} />
        {children}
        <div class="field">
          <span>Keep at</span>
          <div class="anchors">
            {ANCHORS.map((each) => (
              <button
                type="button"
                title={each.name}
                aria-label={each.name}
                aria-pressed={each === anchor}
                onClick={() => setAnchor(each)}
              />
            ))}
          </div>
        </div>
        <div class="row end">
          <button type="button" class="text" onClick={() => onClose()}>
            Cancel
          </button>
          <button type="button" onClick={submit}>
            Resize
          </button>
        </div>
      </form>
    </dialog>
  );
}

export function SizeInput({
  name,
  value,
  max,
}: {
  name: string;
  value: number;
  max: number;
}): VNode {
  return (
    <label class="field">
      <span>{name}</span>
      <input name={name} type="number" min={1} max={max} required defaultValue={value} />
    </label>
  );
}
