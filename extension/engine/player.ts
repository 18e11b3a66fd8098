import type { Input } from "./input/input";
import type { AnyAction } from "./input/keys";

/**
 * Someone in the game: a person or a bot. Keep a player's `id` in the state, not the player.
 * @example
 * ```ts
 * const isReady = (player: Player) => player.isBot || player.input.down("fire");
 * if (players.every(isReady)) sound.play("blip");
 * ```
 */
export interface Player<Own extends string = AnyAction> {
  /** From 1 up. Someone who leaves a match and comes back has the same id. */
  readonly id: number;
  /** Unique in the match, and in any script, so show it with `screen.label`. */
  readonly name: string;
  /** Whether the game's `bot` plays this one. */
  readonly isBot: boolean;
  /** False while the player's connection is down, or has been silent for about 2 s. No key is down then. */
  readonly connected: boolean;
  /** This player's keys, mouse and gamepad. */
  readonly input: Input<Own>;
}

/**
 * What a bot can use besides the state.
 * @example
 * ```ts
 * function bot(state: object, player: Player, { tick }: BotContext): Key[] {
 *   return tick % 120 < 60 ? ["left"] : ["right"];
 * }
 * ```
 */
export interface BotContext {
  /** The number of this tick. */
  readonly tick: number;
  /** An object of the bot's own, empty at first, for its plans. It is kept like the state. */
  readonly memory: Record<string, unknown>;
}
