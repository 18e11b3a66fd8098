// Turns one tick's keys, mouse and finger into a move of the selection, or the use of a line.
import { clamp, contains, type Point } from "../geometry";
import type { Input } from "../input/input";
import type { Key } from "../input/keys";
import type { Arrangement, Item } from "./arrange";
import type { KeyCommand } from "./commands";

/** Where the player is on a page. */
export interface Cursor {
  /** The indexes of the selected line, and of the first line in view. */
  selected: number;
  first: number;
  /** The key that may repeat. One that was already down when the page opened never does. */
  held?: Key;
  /** Where the pointer was in the last tick. */
  pointer?: [x: number, y: number];
  /** A press of the pointer that began on this page and has not ended. */
  grip?: Point & { line: number; first: number; is: "tap" | "scroll" | "slide" };
}

/** What the player does with the selected line: presses it, steps its value, or slides that to a share of its range. */
export type Use = "press" | "back" | { step: number } | { amount: number };

/** The nearest line from `start` on that can be selected, going in a direction. It is -1 if there is none. */
export function nextEnabled(items: Item[], start: number, direction: number): number {
  for (let at = start; items[at]; at += direction) if (!items[at].isDisabled) return at;
  return -1;
}

export function steerByKeys(
  cursor: Cursor,
  items: Item[],
  { key, command, isRepeat }: KeyCommand,
  arranged: () => Arrangement,
): Use | undefined {
  const step = command === "up" || command === "left" ? -1 : 1;
  [cursor.held, cursor.grip] = [key, undefined];
  if (command === "up" || command === "down") {
    let next = nextEnabled(items, cursor.selected + step, step);
    // A held key stops at the end of the list, and a new press goes round.
    if (next < 0 && !isRepeat) next = nextEnabled(items, step > 0 ? 0 : items.length - 1, step);
    if (next >= 0) cursor.selected = next;
  }
  // The list scrolls early, so that the line after the selected one shows.
  const { count, first } = arranged();
  const margin = count > 2 ? 1 : 0;
  cursor.first = clamp(first, cursor.selected + margin + 1 - count, cursor.selected - margin);

  if (command === "left" || command === "right")
    return isRepeat && items[cursor.selected]?.kind === "toggle" ? undefined : { step };
  if (isRepeat) return undefined;
  return command === "choose" ? "press" : command === "back" ? "back" : undefined;
}

/** A line is used when the press ends on it, so that a finger can drag the list without choosing anything. */
export function steerByPointer(
  cursor: Cursor,
  items: Item[],
  input: Input,
  arranged: () => Arrangement,
): Use | undefined {
  const { x, y, wheel } = input.mouse;
  const hasMoved = cursor.pointer && (cursor.pointer[0] !== x || cursor.pointer[1] !== y);
  const phase = input.recentKeys().includes("MouseLeft") ? input.phase("MouseLeft") : "up";
  cursor.pointer = [x, y];
  if (!hasMoved && !wheel && phase === "up") return (cursor.grip = undefined);

  if (wheel) cursor.first = arranged().first + Math.sign(wheel) * Math.ceil(Math.abs(wheel));
  const { list, lineHeight, count, first, lines } = arranged();
  const isOnList = contains(list, { x, y });
  const under = isOnList ? first + Math.floor((y - list.y) / lineHeight) : -1;
  if (phase === "pressed" && isOnList) cursor.grip = { x, y, line: under, first, is: "tap" };
  if ((phase === "pressed" || phase === "up") && items[under]?.isDisabled === false)
    cursor.selected = under;

  const { grip } = cursor;
  if (!grip) return undefined;
  if (phase !== "pressed" && phase !== "held") cursor.grip = undefined;
  const scrolls = count < items.length;
  if (grip.is === "tap" && scrolls && Math.abs(y - grip.y) > lineHeight / 2) grip.is = "scroll";
  if (grip.is === "scroll") cursor.first = grip.first + Math.round((grip.y - y) / lineHeight);
  const line = lines[grip.line - first];
  if (grip.is === "scroll" || !line || grip.line !== cursor.selected) return undefined;

  const { control } = line;
  const isTap = phase === "released" && under === grip.line;
  const isOnControl = grip.x >= control.x - lineHeight / 2;
  if (line.kind === "slider") {
    // In a list that scrolls, a finger on a bar may still turn out to be going up or down.
    if (isOnControl && (!scrolls || isTap || Math.abs(x - grip.x) > lineHeight / 4))
      grip.is = "slide";
    return grip.is === "slide" ? { amount: (x - control.x) / (control.width - 1) } : undefined;
  }
  if (!isTap) return undefined;
  const goesBack = line.kind === "choice" && isOnControl && x < control.x + control.width / 3;
  return goesBack ? { step: -1 } : "press";
}
