import { clamp, wrap, type Rect, type Size } from "../geometry";
import type { Screen } from "../graphics/screen";
import type { Input } from "../input/input";
import type { SoundEffects } from "../sound/sound";
import { arrange, type Arrangement, type Content, type Item } from "./arrange";
import type { MenuLayout, MenuLine } from "./arrange";
import { readCommand } from "./commands";
import { paint, type MenuColors } from "./paint";
import { nextEnabled, steerByKeys, steerByPointer, type Cursor, type Use } from "./steer";

const MAX_LINES = 1000;

/**
 * What any line of a menu can be given.
 *
 * @example
 * ```ts
 * const needsSave: LineOptions = { disabled: !saved.get("level", 0) };
 * new Menu("title").button("Continue", needsSave);
 * ```
 */
export interface LineOptions {
  /** Shows the line in grey, and lets nobody use it. */
  disabled?: boolean;
}

/**
 * The range of a slider.
 *
 * @example
 * ```ts
 * const oneToNine: SliderOptions = { min: 1, max: 9, step: 1 };
 * const lives = new Menu("options").slider("Lives", 3, oneToNine);
 * ```
 */
export interface SliderOptions extends LineOptions {
  /** The lowest value. The default is 0. */
  min?: number;
  /** The highest value. The default is 1, and a range from 0 to 1 is shown in percent. */
  max?: number;
  /** How far one press moves it. The default is a tenth of the range. */
  step?: number;
}

interface Visit<Page> extends Cursor {
  page: Page;
  /** Set if the menu was made with this page open. */
  isFirst?: boolean;
}

const noContent = (): Content => ({ title: "", detail: "", items: [], layout: {}, hasBack: false });

/** A key that does nothing on its line is silent, and so is a slider while it is dragged. */
function isAudible(use: Use | undefined, item: Item | undefined, { hasBack }: Content): boolean {
  if (use === "back") return hasBack;
  if (!use || !item) return false;
  return use === "press" ? item.kind !== "slider" : "step" in use && item.kind !== "button";
}

/**
 * All of a game's menus, as pages with names. It takes keys, a gamepad, the mouse and touch. Keep it in the state.
 * In each tick, call `update` and then one method for each line of the page that is open.
 *
 * @example
 * ```ts
 * defineGame({
 *   init: () => ({ menu: new Menu("title"), hasMusic: true }),
 *   update(state, context) {
 *     const { menu } = state;
 *     menu.update(context);
 *     if (menu.page === "title") {
 *       menu.title("My Game");
 *       if (menu.button("Play")) menu.close();
 *       state.hasMusic = menu.toggle("Music", state.hasMusic);
 *     }
 *   },
 *   draw: ({ menu }, screen) => menu.draw(screen),
 * });
 * ```
 */
export class Menu<Page extends string = string> {
  /** @internal The pages that are open. The last lies on top. */
  private visits: Visit<Page>[] = [];
  /** @internal The page of this tick. It follows `visits` at the next `update`, so no tick has the lines of two pages. */
  private shown: Visit<Page> | undefined = undefined;
  /** @internal */
  private content = noContent();
  /** @internal What the player does with the selected line in this tick. */
  private use: Use | undefined = undefined;
  /** @internal */
  private screenSize = [256, 256];

  /** Makes a menu that is open at a page, or closed if there is none. */
  constructor(page?: NoInfer<Page>) {
    if (page === undefined) return;
    this.open(page);
    this.visits[0].isFirst = true;
  }

  /** The name of the page that is open in this tick, or undefined while the menu is closed. */
  get page(): Page | undefined {
    return this.shown?.page;
  }

  /** The lines that are in view, for a game that draws the menu itself. Their places are pixels of the screen. */
  get lines(): MenuLine[] {
    return this.arranged()?.lines ?? [];
  }

  /** The rectangle around the title and the lines, with how many lines are scrolled out of view `above` and `below`. */
  get panel(): (Rect & { above: number; below: number }) | undefined {
    const arranged = this.arranged();
    if (!arranged) return undefined;
    const { panel, first, count } = arranged;
    return { ...panel, above: first, below: this.content.items.length - first - count };
  }

  /**
   * Opens a page on top of the present one, which `back` returns to. If the page is open already, those above it close.
   *
   * @example
   * ```ts
   * const menu = new Menu();
   * if (input.pressed("start")) menu.open("pause");
   * ```
   */
  open(page: Page): void {
    if (typeof page !== "string" || !page)
      throw new TypeError(`A menu's page is a name such as "pause", not ${JSON.stringify(page)}.`);
    const at = this.visits.findIndex((visit) => visit.page === page);
    if (at < 0) this.visits.push({ page, selected: 0, first: 0 });
    else this.visits.length = at + 1;
    this.shown ??= this.visits.at(-1);
  }

  /** Closes all pages. `page` changes at the next `update`, so the game never sees the press that closed the menu. */
  close(): void {
    this.visits = [];
  }

  /**
   * Reads the player's input, and starts this tick's list of lines. Call it in every tick, also while the menu is closed.
   * It takes `update`'s context. With no `sound` in that, the menu is silent.
   */
  update(context: { input: Input; window: Size; sound?: SoundEffects; tick: number }): void {
    if (!context?.input || !context.window)
      throw new TypeError("menu.update takes the whole context, as in menu.update(context).");
    const { input, window, sound, tick } = context;
    const visit = this.visits.at(-1);
    const { items } = this.content;
    this.use = undefined;
    // A page takes input only once it has been shown, so the press that opened it chooses nothing.
    if (visit && visit === this.shown && items.length > 0) {
      const before = (visit.selected = this.selected);
      const arranged = (): Arrangement => this.arranged()!;
      // No press has opened a game's first page, so a key that is pressed in tick 0, as in a test, counts in tick 1.
      const command = readCommand(input, visit.held, tick === 1 && visit.isFirst === true);
      this.use = command
        ? steerByKeys(visit, items, command, arranged)
        : steerByPointer(visit, items, input, arranged);
      const isUsed = isAudible(this.use, items[visit.selected], this.content);
      if (isUsed || visit.selected !== before)
        sound?.tone({ pitch: isUsed ? "E5" : "A4", duration: 0.04, volume: 0.12 });
    } else if (visit) {
      visit.held = visit.pointer = visit.grip = undefined;
    }
    this.shown = visit;
    this.content = noContent();
    this.screenSize = [window.width, window.height];
  }

  /** Gives the page a heading, and under that a smaller text, which wraps. */
  title(title: string, detail: string = ""): void {
    Object.assign(this.content, { title: String(title), detail: String(detail) });
  }

  /** Sets the place and the size of the page. Without this, it fits its lines and lies in the middle of the screen. */
  layout(layout: MenuLayout): void {
    for (const name of ["lineWidth", "lineHeight", "scale"] as const) {
      if (layout[name] !== undefined && !(layout[name] > 0 && layout[name] < Infinity))
        throw new RangeError(`A menu's ${name} is a number above 0, not ${layout[name]}.`);
    }
    this.content.layout = layout;
  }

  /**
   * Adds a button, and returns whether it is chosen in this tick.
   *
   * @example
   * ```ts
   * const menu = new Menu("title");
   * if (menu.button("Options")) menu.open("options");
   * ```
   */
  button(label: string, options?: LineOptions): boolean {
    return this.add("button", label, options).use === "press";
  }

  /** Adds a button that closes this page, as Escape and a gamepad's B then do too. It returns whether that happens in this tick. */
  back(label: string = "Back"): boolean {
    this.content.hasBack = true;
    const goesBack = this.button(label) || this.use === "back";
    if (goesBack) this.visits = this.visits.filter((visit) => visit !== this.shown);
    return goesBack;
  }

  /**
   * Adds a switch that shows a value, and returns the value as the player leaves it in this tick.
   *
   * @example
   * ```ts
   * const menu = new Menu("options");
   * saved.set("shake", menu.toggle("Screen shake", saved.get("shake", true)));
   * ```
   */
  toggle(label: string, isOn: boolean, options?: LineOptions): boolean {
    const { item, step } = this.add("toggle", label, options);
    item.amount = Number(step ? !isOn : !!isOn);
    return item.amount === 1;
  }

  /**
   * Adds a slider that shows a number, and returns the number as the player leaves it in this tick.
   *
   * @example
   * ```ts
   * const menu = new Menu("options");
   * saved.set("speed", menu.slider("Speed", saved.get("speed", 3), { min: 1, max: 5, step: 1 }));
   * ```
   */
  slider(label: string, value: number, options: SliderOptions = {}): number {
    const { min = 0, max = 1, step = (max - min) / 10 } = options;
    if (![value, min, max, step].every(Number.isFinite) || max <= min || step <= 0) {
      throw new RangeError(
        `The slider "${label}" needs a value, a min below its max, and a step above 0. ` +
          `It has ${value}, from ${min} to ${max} in steps of ${step}.`,
      );
    }
    // Rounding keeps three steps of 0.1 from becoming 0.30000000000000004.
    const after = (steps: number): number =>
      clamp(Math.round((min + Math.round(steps) * step) * 1e9) / 1e9, min, max);
    const { item, use } = this.add("slider", label, options);
    if (typeof use === "object") {
      // From a value between two steps, such as a `max` that no step reaches, a press goes to the next of those.
      const behind = (sign: number): number =>
        sign * Math.floor((sign * (value - min)) / step + 1e-6);
      if ("step" in use) value = after(behind(use.step) + use.step);
      else value = use.amount >= 1 ? max : after((use.amount * (max - min)) / step);
    }
    const show = (number: number): string =>
      min === 0 && max === 1 ? `${Math.round(100 * number)}%` : `${Math.round(number * 1e3) / 1e3}`;
    item.amount = clamp((value - min) / (max - min), 0, 1);
    item.value = show(value);
    item.values = [min, max, after(1), after((max - min) / step - 1)].map(show);
    return value;
  }

  /**
   * Adds a line that steps through some values, and returns the one that the player leaves it at in this tick.
   * A value that is not among them gives the first.
   *
   * @example
   * ```ts
   * const menu = new Menu("options");
   * saved.set("foes", menu.choice("Foes", saved.get("foes", "Few"), ["Few", "Many", "Hordes"]));
   * ```
   */
  choice<Value extends string | number>(
    label: string,
    value: Value,
    values: readonly Value[],
    options?: LineOptions,
  ): Value {
    if (!Array.isArray(values) || values.length === 0)
      throw new TypeError(`The choice "${label}" needs its value, and then a list of values.`);
    const { item, step } = this.add("choice", label, options);
    value = values[wrap(Math.max(0, values.indexOf(value)) + step, 0, values.length)];
    item.value = String(value);
    item.values = values.map(String);
    return value;
  }

  /** Draws the page that is open, if any. Call it last: it resets the screen's camera, clip, alpha, dither and blend mode. */
  draw(screen: Screen, colors: MenuColors = {}): void {
    screen.setCamera(0, 0);
    screen.resetClip();
    screen.setAlpha(1);
    screen.setDither(1);
    screen.setBlend("normal");
    const arranged = this.arranged();
    if (arranged) paint(screen, this.content, arranged, colors);
  }

  /** @internal The selected line, or its nearest neighbour if that line is disabled or gone. */
  private get selected(): number {
    const { items } = this.content;
    const at = clamp(this.shown!.selected, 0, items.length - 1);
    const next = nextEnabled(items, at, 1);
    return next < 0 ? nextEnabled(items, at, -1) : next;
  }

  /** @internal */
  private arranged(): Arrangement | undefined {
    const { shown, visits, content, screenSize } = this;
    if (!shown || visits.length === 0 || (content.items.length === 0 && !content.title))
      return undefined;
    const [width, height] = screenSize;
    return arrange(content, { width, height }, { selected: this.selected, first: shown.first });
  }

  /** @internal Adds a line, and gives what the player does with it. For `step`, a press counts as a step forward. */
  private add(
    kind: Item["kind"],
    label: string,
    { disabled = false }: LineOptions = {},
  ): { item: Item; use?: Use; step: number } {
    const { items } = this.content;
    if (items.length >= MAX_LINES) {
      throw new RangeError(
        `A menu's page has at most ${MAX_LINES} lines. Is menu.update called in every tick?`,
      );
    }
    const isDisabled = !!disabled;
    const item = { kind, label: String(label), value: "", amount: 0, isDisabled, values: [] };
    const use = items.length === this.shown?.selected && !disabled ? this.use : undefined;
    if (this.shown) items.push(item);
    const step = use === "press" ? 1 : typeof use === "object" && "step" in use ? use.step : 0;
    return { item, use, step };
  }
}
