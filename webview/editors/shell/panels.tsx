import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { clamp } from "../../../extension/engine/geometry";
import { follow } from "./drag";

/** The panels keep between these shares of the editor. */
const [LEAST, MOST] = [0.15, 0.8];
const KEY_STEPS: Record<string, number> = {
  ArrowLeft: 16,
  ArrowUp: 16,
  ArrowRight: -16,
  ArrowDown: -16,
};

/** The panels, and the sash that resizes them. They lie at the side, or in a narrow editor below. */
export function Panels({ children }: { children: ComponentChildren }): VNode {
  const aside = useRef<HTMLElement>(null);
  const [sizes, setSizes] = useState<Record<string, string>>({});
  /** Gives a function that makes the panels some pixels larger than they are now. */
  const resizer = (): ((across: number, down: number) => void) => {
    const { offsetWidth, offsetHeight, parentElement: body } = aside.current!;
    const percent = (share: number): string => `${100 * clamp(share, LEAST, MOST)}%`;
    return (across, down) =>
      setSizes({
        ...sizes,
        ...(offsetWidth < body!.offsetWidth
          ? { "--dragged-width": percent((offsetWidth + across) / body!.offsetWidth) }
          : { "--dragged-height": percent((offsetHeight + down) / body!.offsetHeight) }),
      });
  };
  const onPress = (press: PointerEvent): void => {
    const grow = resizer();
    const move = (to: PointerEvent): void =>
      grow(press.clientX - to.clientX, press.clientY - to.clientY);
    follow(
      press,
      { move, cancel: () => setSizes(sizes) },
      (event) => event,
      () => {},
    );
  };
  const onKey = (event: KeyboardEvent): void => {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.stopPropagation();
    resizer()(step, step);
  };
  return (
    <>
      <div
        class="sash"
        role="separator"
        tabIndex={0}
        aria-label="Resize the panels"
        title="Drag to resize the panels. Double-click to reset them."
        onPointerDown={onPress}
        onMouseDown={(event) => event.preventDefault()}
        onDblClick={() => setSizes({})}
        onKeyDown={onKey}
      />
      <aside ref={aside} style={sizes}>
        {children}
      </aside>
    </>
  );
}
