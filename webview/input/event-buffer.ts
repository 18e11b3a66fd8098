import { isPhysicalKey } from "../../extension/engine/input/keys";
import type { InputEvent } from "../../extension/protocol/input-schemas";
import { MAX_EVENTS_PER_PULL } from "../../extension/protocol/limits";

/** The events that may wait while the game does not answer. */
const MAX_WAITING_EVENTS = 8 * MAX_EVENTS_PER_PULL;
/** Events that lie this many ticks apart would never have shared a tick in a game that keeps up. */
const APART_TICKS = 2;

/** Whether an event says where something is now, so that a later one can take its place. */
const IS_MOTION: Record<InputEvent["type"], boolean> = {
  down: false,
  up: false,
  held: false,
  wheel: false,
  text: false,
  move: true,
  pad: true,
  touches: true,
};

/** The input events that wait for a pull, in the order in which they happened. */
export class EventBuffer {
  ticksPerSecond = 60;
  private events: InputEvent[] = [];
  private readonly latest = new Map<InputEvent["type"], InputEvent>();
  private lastEdgeMs = Infinity;

  /** `held` gives an event that lists the keys which are down. */
  constructor(private readonly held: () => InputEvent) {}

  /** `atMs` is when the player did it, which is earlier than now if the page has stalled. */
  push(event: InputEvent, atMs: number): void {
    const { events } = this;
    const isEdge = event.type === "down" || event.type === "up";
    const isApart = atMs - this.lastEdgeMs >= (APART_TICKS * 1000) / this.ticksPerSecond;
    if (isEdge) this.lastEdgeMs = atMs;
    if (isMotion(event)) {
      this.latest.set(event.type, event);
      const last = events.findLastIndex((other) => other.type === event.type || !isMotion(other));
      if (last >= 0 && whatMoves(events[last]) === whatMoves(event)) events.splice(last, 1);
    }
    events.push(isApart && (isEdge || event.type === "move") ? { ...event, apart: true } : event);
    if (events.length > MAX_WAITING_EVENTS)
      this.sendAllAgain(MAX_WAITING_EVENTS - MAX_EVENTS_PER_PULL);
  }

  /** Replaces the waiting events, but for the first `kept`, with how things stand now. */
  sendAllAgain(kept: number = 0): void {
    this.events = [...this.takeUpTo(kept), this.held(), ...this.latest.values()];
  }

  /** The events for one pull. Those that do not fit go with the next. */
  take(maxBytes: number = Infinity): InputEvent[] {
    const encoder = new TextEncoder();
    let bytes = 0;
    const tooMany = this.events.findIndex(
      (event, at) =>
        at === MAX_EVENTS_PER_PULL ||
        ((bytes += encoder.encode(JSON.stringify(event)).length + 1) > maxBytes && at > 0),
    );
    return this.takeUpTo(tooMany < 0 ? MAX_EVENTS_PER_PULL : tooMany);
  }

  /** A key's event is followed by those of its actions. This takes fewer events rather than split them. */
  private takeUpTo(count: number): InputEvent[] {
    const isOfAction = (event?: InputEvent): boolean =>
      event !== undefined && "key" in event && !isPhysicalKey(event.key);
    let end = count;
    while (end > 0 && isOfAction(this.events[end])) end--;
    return this.events.splice(0, end || count);
  }
}

function isMotion({ type }: InputEvent): boolean {
  return IS_MOTION[type];
}

/** Of two moves of the same thing with no press between them, only the later counts. */
function whatMoves(event: InputEvent): string {
  return event.type === "touches" ? `fingers ${event.touches.map(([id]) => id)}` : event.type;
}
