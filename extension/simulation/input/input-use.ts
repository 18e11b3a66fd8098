import type { Key } from "../../engine";
import { checkKey } from "../../engine/input/keys";
import type { Stage } from "../../protocol/frame";

/** Typing stays on for this many ticks after a read, in case the game skips a few. */
const LINGER_TICKS = 15;

/**
 * Which input one load of a game's code reads, from which the presenter learns what to offer a player.
 * It is no part of the world, so no tick can depend on it.
 */
export class InputUse {
  /** In the order in which they were first read. */
  readonly keys = new Set<Key>();
  /** By player, the last ticks in which the game read their text, and asked for their keyboard. */
  private readonly typists = new Map<number, { on: number; keyboard: number }>();

  /** Throws for a name that is no key. */
  noteKey(key: Key): void {
    if (!this.keys.has(key)) this.keys.add(checkKey(key));
  }

  noteTyping(player: number, how: "on" | "keyboard", tick: number): void {
    if (!this.typists.has(player)) this.typists.set(player, { on: NaN, keyboard: NaN });
    this.typists.get(player)![how] = tick;
  }

  typingOf(player: number | undefined, tick: number): Stage["typing"] {
    const last = this.typists.get(player!);
    if (!last) return "off";
    const isRecent = (how: "on" | "keyboard"): boolean =>
      Math.abs(tick - last[how]) <= LINGER_TICKS;
    return (["keyboard", "on"] as const).find(isRecent) ?? "off";
  }
}
