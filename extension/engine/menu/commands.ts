// Which keys work a menu.
import type { Input } from "../input/input";
import type { Key } from "../input/keys";

type Command = "up" | "down" | "left" | "right" | "choose" | "back";

export interface KeyCommand {
  key: Key;
  command: Command;
  isRepeat: boolean;
}

/** The first key here that is pressed counts. Actions come first, so that a player's remapping overrules the fixed keys. */
// prettier-ignore
const COMMANDS: Partial<Record<Key, Command>> = {
  up: "up", down: "down", left: "left", right: "right",
  fire: "choose", a: "choose", start: "choose", b: "back",
  ArrowUp: "up", PadUp: "up", StickUp: "up",
  ArrowDown: "down", PadDown: "down", StickDown: "down",
  ArrowLeft: "left", PadLeft: "left", StickLeft: "left",
  ArrowRight: "right", PadRight: "right", StickRight: "right",
  Enter: "choose", Space: "choose", PadA: "choose", PadStart: "choose",
  Escape: "back", PadB: "back",
};

/**
 * The command of this tick. `held` is the key of the last command, which is the only key that repeats.
 * With `isLate`, a press in the tick before counts too.
 * Only keys that have been down are asked about, since the touch pad gets a button for every other key that a game reads.
 */
export function readCommand(
  input: Input,
  held: Key | undefined,
  isLate: boolean,
): KeyCommand | undefined {
  const recent = input.recentKeys();
  if (recent.length === 0) return undefined;
  const keys = (Object.keys(COMMANDS) as Key[]).filter((key) => recent.includes(key));
  const pressed = keys.find((key) => input.pressed(key) || (isLate && input.history(key) > 1));
  const key = pressed ?? keys.find((key) => key === held && input.repeat(key, 18, 5));
  return key && { key, command: COMMANDS[key]!, isRepeat: !pressed };
}
