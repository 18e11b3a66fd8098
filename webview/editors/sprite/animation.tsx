import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { toHex } from "../../../extension/editing/contents";
import type { Grid } from "../../../extension/editing/grid";
import type { Rect, Size } from "../../../extension/engine";
import { toggle, type Action } from "../shell/actions";
import { NumberField, Section, TextField } from "../shell/fields";
import { checkers } from "../shell/pictures";
import type { Store } from "../shell/store";
import { framesOf } from "./frames";

/** Which frames are played, and the panel that plays them. */
export class Animation {
  hasOnion = false;
  private isPaused = false;

  constructor(private readonly store: Store<Grid>) {}

  get actions(): Action[] {
    const { isPaused } = this;
    const hint = "Shows each frame of the preview faintly behind the next.";
    return [
      toggle(this as Animation, "hasOnion", { label: "Onion Skin", icon: "onion", key: "N", hint }),
      {
        label: isPaused ? "Play" : "Pause",
        icon: isPaused ? "play" : "pause",
        key: "P",
        run: () => (this.isPaused = !isPaused),
      },
    ];
  }

  /** Unless the author has named frames, it shows the row of the current frame. */
  render(sheet: OffscreenCanvas, current: number): { panel: VNode; shown: number[] } {
    const { store } = this;
    const frames = framesOf(store);
    const { fps = 8, shown: typed = "" } = store.preferences as { fps?: number; shown?: string };
    const row = frames.rowOf(store.base, current);
    const shown = frames.parse(/\d/.test(typed) ? typed : row);
    const side = (label: string, name: keyof Size): VNode => (
      <NumberField
        label={label}
        value={frames[name]}
        min={1}
        max={store.content[name]}
        isBare
        onChange={(to) =>
          store.remember({ frame: { width: frames.width, height: frames.height, [name]: to } })
        }
      />
    );
    const panel = (
      <Section title="Animation" actions={this.actions}>
        <Preview
          sheet={sheet}
          boxes={(this.isPaused ? [current] : shown).map((index) => frames.box(index))}
          fps={fps}
        />
        <div class="field">
          <span>Frame</span>
          {side("Frame width", "width")}×{side("Frame height", "height")}
        </div>
        <TextField
          label="Frames"
          hint="The frames to play, such as 0-3 or 0, 1, 0, 2"
          value={typed}
          placeholder={row}
          onChange={(to) => store.remember({ shown: to })}
        />
        <NumberField
          label="Speed"
          hint="Frames a second"
          value={fps}
          min={1}
          max={60}
          onChange={(to) => store.remember({ fps: to })}
        />
      </Section>
    );
    return { panel, shown };
  }
}

const SIDE = 96;

interface PreviewProps {
  sheet: OffscreenCanvas;
  boxes: Rect[];
  fps: number;
}

/** Some frames of a sheet, in a loop. */
function Preview({ sheet, boxes, fps }: PreviewProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [count, setCount] = useState(0);
  const plays = boxes.length > 1;
  useEffect(() => {
    const timer = plays ? setInterval(() => setCount((last) => last + 1), 1000 / fps) : undefined;
    return () => clearInterval(timer);
  }, [plays, fps]);
  const { x, y, width, height } = boxes[plays ? count % boxes.length : 0];
  const fit = SIDE / Math.max(width, height);
  const scale = fit >= 1 ? Math.floor(fit) : fit;
  const size = { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
  useLayoutEffect(() => {
    const context = canvas.current!.getContext("2d")!;
    context.clearRect(0, 0, SIDE, SIDE);
    context.imageSmoothingEnabled = false;
    context.drawImage(sheet, x, y, width, height, 0, 0, size.width, size.height);
  });
  const [light, dark] = checkers().map((color) => `#${toHex(color)}`);
  const background = `repeating-conic-gradient(${dark} 0 25%, ${light} 0 50%) 0 0 / 14px 14px`;
  return (
    <canvas
      ref={canvas}
      style={{ background }}
      class="preview"
      role="img"
      aria-label="Preview"
      {...size}
    />
  );
}
