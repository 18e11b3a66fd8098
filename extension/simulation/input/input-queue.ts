import type { Key } from "../../engine";
import { isAction } from "../../engine/input/keys";
import type { InputChange, InputEvent } from "../../protocol/input-schemas";
import { STALL_MS } from "../../protocol/limits";

/** Taps of one key that may wait for their ticks. More would only make the game lag behind. */
const MAX_WAITING_TAPS = 8;
/** Beyond this many steps, all further events are merged into the last one. */
const MAX_WAITING_STEPS = 256;

/** What the player did in one go, which is never split across ticks. */
interface Step extends Omit<InputChange, "keys"> {
  /** The keys that went down or came up: one key with its actions, or those of a `held` event. */
  flipped: Set<Key>;
  /** Whether it came too long after the last key's change to share a tick with it. */
  apart?: boolean;
  arrivedMs: number;
}

/**
 * Spreads a player's events over ticks, in the order in which they happened. A tick takes all that it
 * can, but a key changes at most once in it. So a tap that is shorter than a tick is still seen, two
 * taps are seen twice, and what came after them waits for its turn.
 */
export class InputQueue {
  private readonly steps: Step[] = [];
  /** The input as of the last tick. */
  private readonly down = new Set<Key>();
  private mouse: InputChange["mouse"] = [0, 0];
  private sticks: InputChange["sticks"] = null;
  /** The keys that are down once all steps have been played. */
  private readonly willBeDown = new Set<Key>();

  push(event: InputEvent, nowMs: number = 0): void {
    if (event.type === "down" || event.type === "up") return this.pushEdge(event, nowMs);
    if (event.type === "held") return this.pushHeld(event.keys, nowMs);
    const last = this.steps.at(-1);
    const step = last?.flipped.size === 0 ? last : this.addStep(nowMs);
    if (event.type === "wheel") step.wheel = (step.wheel ?? 0) + event.notches;
    else if (event.type === "pad") step.sticks = event.sticks;
    else Object.assign(step, { mouse: [event.x, event.y], apart: step.apart || event.apart });
  }

  /** The change for the next tick, if there is one. With `inFull` it lists what has not changed too. */
  take(inFull: boolean = false): InputChange | undefined {
    if (this.steps.length === 0 && !inFull) return undefined;
    const change: InputChange = inFull ? { mouse: this.mouse, sticks: this.sticks } : {};
    let keysChanged = inFull;
    for (const { flipped, mouse, wheel, sticks } of this.takeSteps()) {
      for (const key of flipped) flip(this.down, key);
      keysChanged ||= flipped.size > 0;
      if (mouse) change.mouse = this.mouse = mouse;
      if (wheel) change.wheel = (change.wheel ?? 0) + wheel;
      if (sticks !== undefined) change.sticks = this.sticks = sticks;
    }
    if (keysChanged) change.keys = [...this.down];
    return change;
  }

  /** Removes the steps that fit into one tick. */
  private takeSteps(): Step[] {
    const taken: Step[] = [];
    // A click is shown where it was made, so the moves after it are put off. Keys need not wait for them.
    const putOff: Step[] = [];
    const changed: Key[] = [];
    for (const step of this.steps) {
      const keys = [...step.flipped];
      if (step.apart && changed.length > 0) break;
      if (keys.some((key) => changed.includes(key))) break;
      if (putOff.length > 0 && keys.some(isMouseButton)) break;
      const movesOffClick = step.mouse && keys.length === 0 && changed.some(isMouseButton);
      (movesOffClick ? putOff : taken).push(step);
      changed.push(...keys);
    }
    this.steps.splice(0, taken.length + putOff.length, ...putOff);
    return taken;
  }

  private pushEdge({ type, key, apart }: Extract<InputEvent, { key: Key }>, nowMs: number): void {
    if (this.willBeDown.has(key) === (type === "down")) return;
    flip(this.willBeDown, key);
    if (this.mergeTap(key, nowMs)) return;
    // An action's event directly follows that of the key which is bound to it.
    const last = this.steps.at(-1);
    const [cause] = last?.flipped ?? [];
    const follows =
      isAction(key) &&
      !apart &&
      cause !== undefined &&
      !isAction(cause) &&
      this.willBeDown.has(cause) === this.willBeDown.has(key);
    const step = follows && !last!.flipped.has(key) ? last! : this.addStep(nowMs, apart);
    flip(step.flipped, key);
  }

  private pushHeld(keys: Key[], nowMs: number): void {
    let step: Step | undefined;
    for (const key of new Set([...this.willBeDown, ...keys])) {
      if (this.willBeDown.has(key) === keys.includes(key)) continue;
      flip(this.willBeDown, key);
      if (!this.mergeTap(key, nowMs)) flip((step ??= this.addStep(nowMs)).flipped, key);
    }
  }

  /**
   * A key that is tapped faster than the game ticks would hold up all other keys more and more. If its
   * taps are too many, or have waited too long, this takes back the last release in place of a new press.
   */
  private mergeTap(key: Key, nowMs: number): boolean {
    if (!this.willBeDown.has(key)) return false;
    const edges = this.steps.filter(({ flipped }) => flipped.has(key));
    const isBehind = edges.length >= 2 && nowMs - edges[0].arrivedMs > STALL_MS;
    return (isBehind || edges.length >= 2 * MAX_WAITING_TAPS) && edges.at(-1)!.flipped.delete(key);
  }

  private addStep(arrivedMs: number, apart?: boolean): Step {
    const { steps } = this;
    if (steps.length < MAX_WAITING_STEPS) steps.push({ flipped: new Set(), apart, arrivedMs });
    return steps.at(-1)!;
  }
}

function flip(keys: Set<Key>, key: Key): void {
  if (!keys.delete(key)) keys.add(key);
}

function isMouseButton(key: Key): boolean {
  return key.startsWith("Mouse");
}
