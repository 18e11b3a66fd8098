import type { Device, Key } from "../../extension/engine";
import type { Bindings } from "../../extension/engine/input/bindings";
import { mainKeysOf } from "../../extension/engine/input/key-names";
import type { Stage } from "../../extension/protocol/frame";
import type { Pull } from "../../extension/protocol/input-schemas";
import type { Display } from "../display";
import { Channel } from "./channel";
import { Gamepads, KEYBOARD } from "./gamepad";
import { captureKeyboard } from "./keyboard";
import { onDevice, type Keymap } from "./keymap";
import { captureMouse } from "./mouse";
import { PagePads } from "./page-pads";
import { captureTouches } from "./touch";
import { TouchPad } from "./touch-pad";
import { Typing } from "./typing";

/** How many bytes of events a pull takes from the first player, together with the names of their keys, and from each further gamepad. Together they fit a guest's message. */
const [OWN_BYTES, PAD_BYTES] = [2950, 300];

/** Gathers keys, mouse, fingers, text and gamepads into events for the next pull. */
export class PlayerInput {
  readonly touchPad: TouchPad;
  device: Device = matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard";
  /** Whether the game has yet to hear which keys its help should name. */
  owesMainKeys = false;
  private readonly own = new Channel();
  private readonly gamepads = new Gamepads(
    this.own,
    () => this.newChannel(),
    () => this.use("gamepad"),
  );
  private readonly pads: PagePads;
  private readonly typing: Typing;
  keymap: Keymap = { first: {}, second: {}, defaults: {}, alone: {}, changed: {}, listed: [] };
  /** The channel of the second player, while two share the keyboard. */
  private second: Channel | undefined;
  private stage: Stage | undefined;
  private running = false;

  /**
   * `area` takes the mouse, and has the focus while keys go to the game. `pressOnPage` gets each press on a gamepad
   * first, and returns whether the page has used it.
   */
  constructor(
    area: HTMLElement,
    display: Display,
    private readonly onDeviceChange: () => void,
    pressOnPage: (key: Key) => boolean,
  ) {
    this.pads = new PagePads((key) => {
      const isUsed = pressOnPage(key);
      if (isUsed) this.use("gamepad");
      return isUsed;
    });
    const { keys, push } = this.own;
    const typing = (this.typing = new Typing(area, keys, push));
    this.touchPad = new TouchPad(area, keys, typing);
    const keyboard = {
      set: (key: Key, down: boolean): void => {
        const { second, keymap } = this;
        const isSeconds = Object.values<readonly Key[]>(keymap.second).some((own) =>
          own.includes(key),
        );
        // A key may have changed hands since it went down, so it comes up for both.
        keys.set(key, down && !isSeconds);
        second?.keys.set(key, down && isSeconds);
      },
      releaseKeyboardAndMouse: (): void => {
        for (const channel of this.channels) channel.keys.releaseKeyboardAndMouse();
      },
    };
    captureKeyboard(area, keyboard, () => typing.isOnScreen || this.use("keyboard"));
    captureMouse(area, display, keys, push, () => this.running);
    captureTouches(area, display, keys, push, () => this.running);
    window.addEventListener("pointerdown", ({ pointerType, target }) => {
      // The toolbar moves to make room for the pad, which must not happen under a finger.
      if (pointerType === "touch" && !(target as Element).closest("#toolbar")) this.use("touch");
    });
  }

  rebind(keymap: Keymap): void {
    const named = (map: Keymap): string => JSON.stringify([map.changed, map.second]);
    this.owesMainKeys ||= named(keymap) !== named(this.keymap);
    this.keymap = keymap;
    this.second = this.gamepads.shareKeyboard(Object.keys(keymap.second).length > 0);
    for (const channel of this.channels)
      channel.keys.rebind(channel === this.second ? keymap.second : keymap.first);
    this.showStage(this.stage);
  }

  /** Offers the player what the game reads. */
  showStage(stage: Stage | undefined): void {
    this.stage = stage;
    const isTouch = this.device === "touch";
    this.typing.show(stage?.typing ?? "off", isTouch);
    this.touchPad.show(isTouch ? stage : undefined, this.keymap.alone);
  }

  /** Taps made while the game stood still are not played when it goes on. */
  setRunning(running: boolean, ticksPerSecond: number): void {
    for (const { events } of this.channels) {
      if (running && !this.running) events.sendAllAgain();
      events.ticksPerSecond = ticksPerSecond;
    }
    this.running = running;
    this.pads.watch(!running);
  }

  /** For a game that knows nothing of this player yet. */
  sendAllAgain(): void {
    for (const { events } of this.channels) events.sendAllAgain();
    this.owesMainKeys = true;
  }

  /** Gamepads have no events, so this is called at each display frame. */
  poll(): void {
    this.gamepads.poll(this.pads.read(), this.stage?.seatsPads ?? true);
  }

  /** The input's part of a pull. */
  take(): Omit<Pull, "type" | "id" | "ticks"> {
    if (this.running) this.poll();
    const { running, device } = this;
    const eventsOf = ({ events }: Channel, bytes: number): Pull["events"] =>
      running ? events.take(bytes) : [];
    const pads = Array.from(
      this.gamepads.further,
      ([number, { index, channel }]): Required<Pull>["pads"][number] => [
        number,
        eventsOf(channel, PAD_BYTES),
        index === KEYBOARD,
      ],
    );
    const { changed, defaults } = this.keymap;
    const differsOnPad = ([action, keys]: [string, Bindings[string]]): boolean =>
      onDevice(keys, true)[0] !== onDevice(defaults[action], true)[0];
    const naming = this.owesMainKeys && {
      device,
      mainKeys: mainKeysOf(changed, device),
      padKeys: mainKeysOf(
        Object.fromEntries(Object.entries(changed).filter(differsOnPad)),
        "gamepad",
      ),
      secondKeys: this.second && mainKeysOf(this.keymap.second),
    };
    this.owesMainKeys = false;
    const bytes = OWN_BYTES - new TextEncoder().encode(JSON.stringify(naming)).length;
    return { events: eventsOf(this.own, bytes), ...(pads.length > 0 && { pads }), ...naming };
  }

  private get channels(): Channel[] {
    return [this.own, ...Array.from(this.gamepads.further.values(), ({ channel }) => channel)];
  }

  private newChannel(): Channel {
    const channel = new Channel();
    channel.keys.rebind(this.keymap.first);
    channel.events.ticksPerSecond = this.own.events.ticksPerSecond;
    // The game may still hold keys of the last gamepad with this number.
    channel.events.sendAllAgain();
    return channel;
  }

  private use(device: Device): void {
    if (device === this.device) return;
    this.device = device;
    this.owesMainKeys = true;
    this.showStage(this.stage);
    this.onDeviceChange();
  }
}
