import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Rect } from "../../../extension/engine";

const SIDE = 96;

interface PreviewProps {
  sheet: OffscreenCanvas;
  boxes: Rect[];
  /** 0 holds the first frame still. */
  fps: number;
}

/** Some frames of a sheet, in a loop. */
export function Preview({ sheet, boxes, fps }: PreviewProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [count, setCount] = useState(0);
  const plays = fps > 0 && boxes.length > 1;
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
  return <canvas ref={canvas} class="preview" role="img" aria-label="Preview" {...size} />;
}
