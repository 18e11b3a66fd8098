import type { Key } from "../engine";
import type { InputEvent } from "../protocol/input-schemas";
import type { InputChange } from "../protocol/input-schemas";

/** Taps of one key that may wait for their ticks. More would only make the game lag behind. */
const MAX_WAITING_TAPS = 8;

type Point = [number, number];

/** A key's change. A mouse button's keeps the place of the click. */
type Edge = Point | undefined;

/**
 * Spreads a player's events over ticks. A key changes at most once a tick, so a tap that is shorter
 * than a tick is still seen, and two taps are seen twice.
 */
export class InputQueue {
  private readonly down = new Set<Key>();
  private readonly waiting = new Map<Key, Edge[]>();
  private mouse: Point = [0, 0];
  private sticks: InputChange["sticks"] = null;
  private next: InputChange = {};

  push(event: InputEvent): void {
    switch (event.type) {
      case "down":
      case "up":
        return this.pushEdge(event.key, event.type === "down");
      case "held":
        for (const key of new Set([...this.down, ...this.waiting.keys(), ...event.keys])) {
          this.pushEdge(key, event.keys.includes(key));
        }
        return;
      case "move":
        this.next.mouse = this.mouse = [event.x, event.y];
        return;
      case "wheel":
        this.next.wheel = (this.next.wheel ?? 0) + event.notches;
        return;
      case "pad":
        this.next.sticks = this.sticks = event.sticks;
        return;
    }
  }

  /** Makes the next change state everything, for a game that has gone back to a snapshot. */
  restate(): void {
    Object.assign(this.next, { keys: [...this.down], mouse: this.mouse, sticks: this.sticks });
  }

  /** The change for the next tick, if there is one. */
  take(): InputChange | undefined {
    const change = this.next;
    if (this.waiting.size === 0 && Object.keys(change).length === 0) return undefined;
    this.next = {};
    if (this.waiting.size === 0) return change;
    for (const [key, edges] of this.waiting) {
      const clickedAt = edges.shift();
      if (clickedAt) {
        change.mouse = clickedAt;
        if (clickedAt !== this.mouse) this.next.mouse = this.mouse;
      }
      if (!this.down.delete(key)) this.down.add(key);
      if (edges.length === 0) this.waiting.delete(key);
    }
    change.keys = [...this.down];
    return change;
  }

  private pushEdge(key: Key, down: boolean): void {
    const edges = this.waiting.get(key) ?? [];
    const endsDown = this.down.has(key) !== (edges.length % 2 === 1);
    if (endsDown === down) return;
    if (edges.length > 2 * MAX_WAITING_TAPS) edges.pop();
    else edges.push(key.startsWith("Mouse") ? this.mouse : undefined);
    this.waiting.set(key, edges);
  }
}
