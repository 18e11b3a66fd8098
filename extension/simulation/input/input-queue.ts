import { isPhysicalKey, MAX_KEYS, type AnyKey } from "../../engine/input/keys";
import { lastingPart, mergeChanges, releaseAll } from "../../protocol/input-changes";
import type { InputChange, InputEvent, Touches } from "../../protocol/input-schemas";
import { MAX_TEXT_PER_TICK, STALL_MS } from "../../protocol/limits";

/** Taps of one key that may wait for their ticks. More would only make the game lag behind. */
const MAX_WAITING_TAPS = 8;
/** Beyond this many steps, all further events are merged into the last one. */
const MAX_WAITING_STEPS = 256;
/** A game cannot tell whether a tick's text came before such a key or after it, so the two never share a tick. */
const EDITING_KEYS: readonly AnyKey[] = [
  "Backspace",
  "Delete",
  "Enter",
  "NumpadEnter",
  "Tab",
  "Escape",
];

/** What the player did in one go, which is never split across ticks. */
interface Step extends Omit<InputChange, "keys"> {
  /** The keys that went down or came up: one key with its actions, or those of a `held` event. */
  flipped: Set<AnyKey>;
  /** The fingers that came down or lifted. */
  flippedFingers?: number[];
  /** Whether it came too long after the last key's change to share a tick with it. */
  apart?: boolean;
  arrivedMs: number;
}

/**
 * Spreads a player's events over ticks, in the order in which they happened. A tick takes all that it
 * can, but a key or a finger changes at most once in it. So a tap that is shorter than a tick is still seen, two
 * taps are seen twice, and what came after them waits for its turn.
 */
export class InputQueue {
  private readonly steps: Step[] = [];
  /** The input as of the last tick. */
  private readonly down = new Set<AnyKey>();
  private held: InputChange = { ...releaseAll(), mouse: [0, 0] };
  /** The keys and the fingers that are down once all steps have been played. */
  private readonly willBeDown = new Set<AnyKey>();
  private willTouch: number[] = [];

  push(event: InputEvent, nowMs: number = 0): void {
    if (event.type === "down" || event.type === "up") return this.pushEdge(event, nowMs);
    if (event.type === "held") return this.pushHeld(event.keys, nowMs);
    if (event.type === "touches") return this.pushTouches(event.touches, nowMs);
    if (event.type === "text") return this.pushText(event.text, nowMs);
    const step = this.stepForMotion(nowMs);
    if (event.type === "wheel") step.wheel = (step.wheel ?? 0) + event.notches;
    else if (event.type === "pad") step.sticks = event.sticks;
    else Object.assign(step, { mouse: [event.x, event.y], apart: step.apart || event.apart });
  }

  /** The change for the next tick, if there is one. With `inFull` it lists what has not changed too. */
  take(inFull: boolean = false): InputChange | undefined {
    if (this.steps.length === 0 && !inFull) return undefined;
    let change: InputChange = {};
    for (const step of this.takeSteps()) {
      for (const key of step.flipped) flip(this.down, key);
      change = mergeChanges(
        change,
        step.flipped.size > 0 ? { ...step, keys: [...this.down] } : step,
      );
    }
    this.held = lastingPart(mergeChanges(this.held, change));
    return inFull ? mergeChanges(this.held, change) : change;
  }

  /** Removes the steps that fit into one tick. */
  private takeSteps(): Step[] {
    const taken: Step[] = [];
    // A click is shown where it was made, so the moves after it are put off. Keys need not wait for them.
    const putOff: Step[] = [];
    const changed: AnyKey[] = [];
    const fingers: number[] = [];
    let typed = 0;
    const isEdit = (key: AnyKey): boolean => EDITING_KEYS.includes(key);
    for (const step of this.steps) {
      const keys = [...step.flipped];
      if (step.apart && changed.length > 0) break;
      if (keys.some((key) => changed.includes(key))) break;
      if (step.flippedFingers?.some((id) => fingers.includes(id))) break;
      typed += step.text?.length ?? 0;
      if (typed > MAX_TEXT_PER_TICK) break;
      if (typed > 0 && changed.concat(keys).some(isEdit) && taken.length > 0) break;
      if (putOff.length > 0 && (step.touches || keys.some(isMouseButton))) break;
      const movesOffClick = step.mouse && isMotion(step) && changed.some(isMouseButton);
      (movesOffClick ? putOff : taken).push(step);
      changed.push(...keys);
      fingers.push(...(step.flippedFingers ?? []));
    }
    this.steps.splice(0, taken.length + putOff.length, ...putOff);
    return taken;
  }

  private pushEdge(
    { type, key, apart }: Extract<InputEvent, { key: AnyKey }>,
    nowMs: number,
  ): void {
    if (this.willBeDown.has(key) === (type === "down")) return;
    // A guest can make up any number of actions' names.
    if (type === "down" && this.willBeDown.size >= MAX_KEYS) return;
    flip(this.willBeDown, key);
    if (this.mergeTap(key, nowMs)) return;
    // An action's event directly follows that of the key which is bound to it.
    const last = this.steps.at(-1);
    const [cause] = last?.flipped ?? [];
    const follows =
      !isPhysicalKey(key) &&
      !apart &&
      cause !== undefined &&
      isPhysicalKey(cause) &&
      this.willBeDown.has(cause) === this.willBeDown.has(key);
    const step = follows && !last!.flipped.has(key) ? last! : this.addStep(nowMs, apart);
    flip(step.flipped, key);
  }

  private pushTouches(touches: Touches, nowMs: number): void {
    const [before, after] = [this.willTouch, (this.willTouch = touches.map(([id]) => id))];
    const flippedFingers = [...before, ...after].filter(
      (id) => before.includes(id) !== after.includes(id),
    );
    if (flippedFingers.length === 0) this.stepForMotion(nowMs).touches = touches;
    else Object.assign(this.addStep(nowMs), { touches, flippedFingers });
  }

  private pushText(text: string, nowMs: number): void {
    const step = this.addStep(nowMs);
    step.text = ((step.text ?? "") + text).slice(0, MAX_TEXT_PER_TICK);
  }

  /** Of several moves in a row, only the last counts. */
  private stepForMotion(nowMs: number): Step {
    const last = this.steps.at(-1);
    return last && isMotion(last) ? last : this.addStep(nowMs);
  }

  private pushHeld(keys: AnyKey[], nowMs: number): void {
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
  private mergeTap(key: AnyKey, nowMs: number): boolean {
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

function isMotion({ flipped, flippedFingers, text }: Step): boolean {
  return flipped.size === 0 && !flippedFingers && !text;
}

function flip(keys: Set<AnyKey>, key: AnyKey): void {
  if (!keys.delete(key)) keys.add(key);
}

function isMouseButton(key: AnyKey): boolean {
  return key.startsWith("Mouse");
}
