import { PAD_BUTTONS, type Key } from "../../extension/engine/input/keys";
import type { InputEvent } from "../../extension/protocol/input-schemas";
import { MAX_FURTHER_PADS } from "../../extension/protocol/limits";
import type { Channel } from "./channel";
import type { Pad } from "./page-pads";

/** A stick that is nearer its middle than this, in any direction, is at rest. */
const DEAD_ZONE = 0.15;
const KEYS: Key[] = [...PAD_BUTTONS, "StickLeft", "StickRight", "StickUp", "StickDown"];

/** The second half of a shared keyboard is seated like a gamepad that has this place in the browser's list. */
export const KEYBOARD = -1;

/** A gamepad that is a player of its own. */
interface FurtherPad {
  /** Its place in the browser's list. */
  index: number;
  channel: Channel;
}

/** Gives each gamepad to a player. The first belongs to the player at the keyboard. */
export class Gamepads {
  /** By their numbers, from 1. */
  readonly further = new Map<number, FurtherPad>();
  private first: number | undefined;
  /** By its place in the browser's list, the number that each has had. It gets that back after a replug. */
  private readonly numbers = new Map<number, number>();
  private readonly lastSticks = new WeakMap<Channel, string>();

  /** `onUse` hears that the first gamepad has been pressed or tilted. */
  constructor(
    private readonly own: Channel,
    private readonly newChannel: () => Channel,
    private readonly onUse: () => void,
  ) {}

  /** Where a further gamepad cannot be a player, it takes over from the first when it is pressed. */
  poll(pads: Map<number, Pad>, seatsPads: boolean): void {
    const { further } = this;
    for (const [number, { index }] of further)
      if (index !== KEYBOARD && (!pads.has(index) || !seatsPads)) further.delete(number);
    if (!pads.has(this.first!)) this.first = undefined;
    for (const [index, pad] of pads) {
      if ([...further.values()].some((other) => other.index === index)) continue;
      if (!seatsPads || !this.numbers.has(index)) this.first ??= index;
      if (index === this.first || !isPressed(pad)) continue;
      if (seatsPads) this.seat(index);
      else if (!isPressed(pads.get(this.first!)!)) this.first = index;
    }
    const before = this.own.keys.held.length;
    this.read(pads.get(this.first!), this.own);
    if (this.own.keys.held.length > before) this.onUse();
    for (const { index, channel } of further.values()) this.read(pads.get(index), channel);
  }

  /** Seats or unseats the second half of the keyboard, and returns its channel while it has one. */
  shareKeyboard(isShared: boolean): Channel | undefined {
    const find = (): [number, FurtherPad] | undefined =>
      [...this.further].find(([, { index }]) => index === KEYBOARD);
    const seated = find();
    if (isShared && !seated) this.seat(KEYBOARD);
    else if (!isShared && seated) this.further.delete(seated[0]);
    return find()?.[1].channel;
  }

  private seat(index: number): void {
    const { further, numbers } = this;
    const free = Array.from({ length: MAX_FURTHER_PADS }, (_, at) => at + 1).filter(
      (each) => !further.has(each),
    );
    const number =
      free.find((each) => each === numbers.get(index)) ??
      free.find((each) => ![...numbers.values()].includes(each)) ??
      free[0];
    if (number === undefined) return;
    numbers.set(index, number);
    further.set(number, { index, channel: this.newChannel() });
  }

  private read(pad: Pad | undefined, channel: Channel): void {
    const lastSticks = this.lastSticks.get(channel) ?? "null";
    if (!pad && lastSticks === "null") return;
    for (const key of KEYS) channel.keys.set(key, pad?.keys.includes(key) ?? false);

    const event: InputEvent = {
      type: "pad",
      sticks: pad ? [...stick(pad, 0), ...stick(pad, 2)] : null,
    };
    const sticks = JSON.stringify(event.sticks);
    if (sticks !== lastSticks) channel.push(event);
    this.lastSticks.set(channel, sticks);
  }
}

function stick(pad: Pad, firstAxis: number): [x: number, y: number] {
  const [x, y] = [0, 1].map((at) => Math.max(-1, Math.min(1, pad.axes[firstAxis + at] || 0)));
  // A replay's JSON has no negative zero.
  const rounded = (value: number): number => Math.round(value * 100) / 100 || 0;
  return Math.hypot(x, y) > DEAD_ZONE ? [rounded(x), rounded(y)] : [0, 0];
}

function isPressed({ keys }: Pad): boolean {
  return keys.some((key) => key.startsWith("Pad"));
}
