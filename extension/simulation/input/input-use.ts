import type { OwnActions } from "../../engine/input/bindings";
import type { AnyKey } from "../../engine/input/keys";
import type { Stage } from "../../protocol/frame";
import { checkKey } from "./actions";

/** Typing stays on for this many ticks after a read, in case the game skips a few. */
const LINGER_TICKS = 15;

/**
 * Which input one load of a game's code reads, from which the presenter learns what to offer a player.
 * It is no part of the world, so no tick can depend on it.
 */
export class InputUse {
  /** In the order in which they were first read. */
  readonly keys = new Set<AnyKey>();
  /** For each name that has been read, the key or action that it stands for. */
  private readonly meanings = new Map<AnyKey, AnyKey>();
  /** By player, the last ticks in which the game read their text, and asked for their keyboard. */
  private readonly typists = new Map<number, { on: number; keyboard: number }>();

  constructor(private readonly actions: OwnActions) {}

  /** Returns the key or action that the game means by a name. Throws for a name that the game lacks. */
  noteKey(name: AnyKey): AnyKey {
    const known = this.meanings.get(name);
    if (known) return known;
    const key = checkKey(name, this.actions);
    this.keys.add(key);
    this.meanings.set(name, key);
    return key;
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
