import { Screen, Sprite } from "../engine";
import { DebugScreen } from "../engine/graphics/screen";
import type { Frame } from "../protocol/frame";
import { SplitScreen } from "../runtime/split-screen";
import type { Toolbox } from "./toolbox";

const CAMERA = ["cameraX", "cameraY", "zoom", "scrollX", "scrollY"] as const;

/** A transparent screen that takes the calls on one screen's `debug`. */
interface Layer {
  screen: Screen;
  /** Set once the game has called `screen.debug.setCamera`. */
  hasOwnCamera: boolean;
}

/** Carries out the calls on `screen.debug`, and sends what they draw beside each frame's picture. */
export class DebugDrawer {
  private readonly split = new SplitScreen();
  /** What has been drawn for each viewer since the last frame. */
  private parts: (Screen | undefined)[] = [];
  private error: string | undefined;

  constructor(private readonly toolbox: Toolbox) {
    toolbox.on("frame", (frame) => this.parts.length > 0 && this.addTo(frame));
  }

  toggle(): void {
    const { toolbox } = this;
    toolbox.aroundDraw = toolbox.aroundDraw ? undefined : (draw) => this.listenTo(draw);
    toolbox.show("debugDrawing", toolbox.aroundDraw && true);
    toolbox.solo.redraw();
  }

  private listenTo(draw: () => Screen | undefined): Screen | undefined {
    const layers = new Map<Screen, Layer>();
    const layerOf = (owner: Screen): Layer =>
      layers.get(owner) ?? layers.set(owner, newLayer(owner)).get(owner)!;
    DebugScreen.listener = (owner, method, args) => {
      const layer = layerOf(owner);
      layer.hasOwnCamera ||= method === "setCamera";
      if (!layer.hasOwnCamera) for (const field of CAMERA) layer.screen[field] = owner[field];
      try {
        Reflect.get(layer.screen, method).apply(layer.screen, args);
      } catch (thrown) {
        // The game must run the same whether or not these calls are carried out.
        this.error ??= `screen.debug.${method}: ${(thrown as Error).message}`;
      }
    };
    try {
      const picture = draw();
      this.parts.push(picture && layerOf(picture).screen);
      return picture;
    } finally {
      DebugScreen.listener = undefined;
    }
  }

  private addTo(frame: Frame): void {
    const { parts, error } = this;
    [this.parts, this.error] = [[], undefined];
    const whole = this.split.draw(this.toolbox.session.simulation, () => parts.shift());
    if (!whole) return;
    const { width, height, pixels, labels } = whole;
    const data = this.toolbox.platform.deflate(new Uint8Array(pixels.buffer));
    frame.debug = { width, height, data, labels, error };
  }
}

function newLayer(owner: Screen): Layer {
  const { width, height } = owner;
  const screen = new Screen(width, height, new Sprite(width, height));
  screen.reset(owner["playedMs"]);
  return { screen, hasOwnCamera: false };
}
