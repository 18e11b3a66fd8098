import { Screen } from "../engine";
import type { Place } from "../protocol/status";
import type { PaintCall } from "../protocol/tools/picture";
import type { Simulation } from "../simulation/simulation";
import { describeCall, PAINTING, type Painting } from "./describe-call";
import { PixelProbe } from "./pixel-probe";
import { gameStack } from "./script-places";

/**
 * A pixel of the picture, or of a sprite. Each run of `draw` has new sprites, so a sprite goes by `sheet`, which counts
 * the sheets in the order in which they are first drawn into. The picture is sheet 0.
 */
export interface Target {
  sheet: number;
  index: number;
  /** Only this many calls of `draw` are watched. A sprite may be drawn into again after it has been used. */
  calls: number;
}

export interface Paint extends Omit<PaintCall<Place>, "isCovered" | "depth"> {
  /** For a sprite that this `draw` has drawn into, the pixel that gave the colour. */
  source?: Target;
}

type Method = (this: Screen, ...args: unknown[]) => void;

/** Runs a game's `draw`, and notes the calls that paint one pixel. */
export class PaintWatcher {
  /** In the order of their calls. */
  readonly paints: Paint[] = [];
  private readonly sheets = new Map<ArrayBufferLike, number>();
  private watched: { pixels: Uint32Array; probe: PixelProbe; value: number } | undefined;
  private calls = 0;
  /** Set while a call runs, since one method of a screen may call another. */
  private isInCall = false;

  constructor(private readonly target: Target) {}

  /** The methods are replaced for all screens, because `drawInto` makes screens of its own. */
  draw(simulation: Simulation, viewer: number | undefined): Screen {
    const names = Object.keys(PAINTING) as Painting[];
    const methods = Object.fromEntries(names.map((name) => [name, Screen.prototype[name]]));
    const onCall = this.onCall.bind(this);
    for (const name of names) {
      Screen.prototype[name] = function (this: Screen, ...args: unknown[]): void {
        onCall(this, name, methods[name] as Method, args);
      };
    }
    try {
      const picture = simulation.draw(viewer, (screen) => this.disguise(screen));
      this.noteUnseenWrite();
      return picture;
    } finally {
      Object.assign(Screen.prototype, methods);
    }
  }

  private onCall(screen: Screen, name: Painting, method: Method, args: unknown[]): void {
    const call = (): void => method.apply(screen, args);
    if (this.isInCall) return call();
    if (this.calls === this.target.calls) {
      this.noteUnseenWrite();
      this.watched = undefined;
      return call();
    }
    this.isInCall = true;
    try {
      const isTarget = this.sheetOf(screen["surface"].pixels.buffer) === this.target.sheet;
      this.noteUnseenWrite();
      const touch = isTarget && this.watched!.probe.tryCall(screen, call);
      const source = touch && name === "sprite" ? this.sourceOf(screen, method, args) : undefined;
      call();
      if (touch)
        this.note({ text: describeCall(name, args), places: gameStack(), ...touch, source });
    } finally {
      this.isInCall = false;
      this.calls++;
    }
  }

  private sheetOf(buffer: ArrayBufferLike): number {
    const { sheets, target } = this;
    if (sheets.has(buffer)) return sheets.get(buffer)!;
    if (sheets.size === target.sheet) {
      const pixels = new Uint32Array(buffer);
      const probe = new PixelProbe(pixels.length, target.index);
      this.watched = { pixels, probe, value: pixels[target.index] };
    }
    return sheets.set(buffer, sheets.size).size - 1;
  }

  private sourceOf(screen: Screen, method: Method, args: unknown[]): Target | undefined {
    const given = args as Parameters<Screen["sprite"]>;
    const sheet = this.sheets.get(given[0].data.buffer);
    if (sheet === undefined) return undefined;
    return { sheet, index: this.watched!.probe.sourceOf(screen, method, given), calls: this.calls };
  }

  private note(paint: Omit<Paint, "color">): void {
    const watched = this.watched!;
    watched.value = watched.pixels[this.target.index];
    const isClear = this.target.sheet > 0 && watched.value >>> 24 === 0;
    this.paints.push({ ...paint, color: isClear ? undefined : watched.value & 0xffffff });
  }

  /** A write through a view of the pixels' buffer, or by `sprite.setPixel`, shows only as a change between two calls. */
  private noteUnseenWrite(): void {
    const { watched, target } = this;
    if (watched && watched.pixels[target.index] !== watched.value)
      this.note({ text: "A direct write to the pixels, at an unknown line", places: [] });
  }

  /** Gives the picture's screen `pixels` that tell of writes. The screen is a copy's, and is thrown away afterwards. */
  private disguise(screen: Screen): Screen {
    const { pixels } = screen;
    if (this.sheetOf(pixels.buffer) !== this.target.sheet) return screen;
    const key = String(this.target.index);
    const noteWrite = (text: string): void => this.note({ text, places: gameStack() });
    const watching = new NativeProxy(pixels, {
      set: (_, name, value) => {
        if (name === key) this.noteUnseenWrite();
        Reflect.set(pixels, name, value);
        if (name === key) noteWrite(`pixels[${key}] = …`);
        return true;
      },
      get: (_, name) => {
        const member: unknown = Reflect.get(pixels, name);
        if (typeof member !== "function" || name === "constructor") return member;
        return (...args: unknown[]) => {
          this.noteUnseenWrite();
          const overwrites =
            (name === "fill" || name === "set") &&
            this.watched!.probe.tryWrite((scratch) => member.apply(scratch, args));
          const result: unknown = member.apply(pixels, args);
          if (overwrites || pixels[this.target.index] !== this.watched!.value)
            noteWrite(`pixels.${String(name)}(…)`);
          return result;
        };
      },
    });
    return Object.assign(screen, { pixels: watching });
  }
}

/** While a game's code runs, the global is one that snapshots can see through. */
const NativeProxy = Proxy;
