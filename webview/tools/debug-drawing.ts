import debugIcon from "@vscode/codicons/src/icons/bug.svg";
import { inflateSync } from "fflate";
import type { DebugDrawing } from "../../extension/protocol/frame";
import { element } from "../dom";
import { LabelLayer } from "../widgets/label-layer";
import type { ToolPage } from "./tool-page";

/** Shows what `screen.debug` has drawn. It has a canvas of its own, so that the picture stays as the game drew it. */
export function addDebugDrawing(page: ToolPage): void {
  const canvas = element("canvas");
  const labels = new LabelLayer();
  const error = element("p", { role: "status" });
  const root = element("div", { id: "debug-drawing" }, canvas, labels.root, error);
  const toggle = page.addButton("Debug Drawing", debugIcon, () => page.run("toggleDebugDrawing"));
  toggle.ariaPressed = "false";
  let image: ImageData | undefined;

  const show = ({ width, height, data, ...drawing }: DebugDrawing): void => {
    if (image?.width !== width || image.height !== height) {
      image = new ImageData(width, height);
      Object.assign(canvas, { width, height });
    }
    const bytes = inflateSync(data, { out: new Uint8Array(image.data.buffer) });
    // In memory, 0xAARRGGBB begins with blue.
    for (let at = 0; at < bytes.length; at += 4) {
      const blue = bytes[at];
      bytes[at] = bytes[at + 2];
      bytes[at + 2] = blue;
    }
    canvas.getContext("2d")!.putImageData(image, 0, 0);
    labels.show(drawing.labels);
    if (error.textContent !== (drawing.error ?? "")) error.textContent = drawing.error ?? "";
    if (!root.isConnected) page.overlay.prepend(root);
  };

  page.onView("debugDrawing", (isOn) => {
    toggle.ariaPressed = String(!!isOn);
    if (!isOn) root.remove();
  });
  page.presenter.paintListeners.push(({ debug }) => {
    if (debug && toggle.ariaPressed === "true") show(debug);
  });
}
