import type { Input } from "./input/input";

/** Someone in the game: a person or a bot. Keep a player's `id` in the state, not the player. */
export interface Player {
  /** From 1 up. Someone who leaves a match and comes back has the same id. */
  readonly id: number;
  /** Unique in the match, and in any script, so show it with `screen.label`. */
  readonly name: string;
  /** Whether the game's `bot` plays this one. */
  readonly isBot: boolean;
  /** False while the player's connection is down, or has been silent for about 2 s. No key is down then. */
  readonly connected: boolean;
  /** This player's keys, mouse and gamepad. */
  readonly input: Input;
}

/** What a bot can use besides the state. */
export interface BotContext {
  /** The number of this tick. */
  readonly tick: number;
  /** An object of the bot's own, empty at first, for its plans. It is kept like the state. */
  readonly memory: Record<string, unknown>;
}
