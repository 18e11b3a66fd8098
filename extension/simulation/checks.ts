import { MAX_SCREEN_HEIGHT, MAX_SCREEN_WIDTH } from "../protocol/limits";

export function show(value: unknown): string {
  return typeof value === "string" ? `"${value}"` : String(value);
}

/** Returns `value`, or throws an error that names it and its range. */
export function checkRange(name: string, value: number, min: number, max: number): number {
  if (typeof value === "number" && value >= min && value <= max) return value;
  throw new RangeError(`${name} must be a number from ${min} to ${max}, not ${show(value)}.`);
}

export function checkWhole(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new RangeError(`${name} must be a whole number from ${min} to ${max}, not ${show(value)}.`);
}

export function checkChoice<Name>(name: string, value: unknown, choices: readonly Name[]): Name {
  if (choices.includes(value as Name)) return value as Name;
  throw new Error(`${name} must be one of ${choices.map(show).join(", ")}, not ${show(value)}.`);
}

export function checkText(name: string, value: unknown, maxLength: number): string {
  const text = String(value);
  if (text.length <= maxLength) return text;
  throw new RangeError(`${name} may have ${maxLength} characters, not ${text.length}.`);
}

export function checkSize(width: number, height: number): { width: number; height: number } {
  return {
    width: checkWhole("The screen's width", width, 1, MAX_SCREEN_WIDTH),
    height: checkWhole("The screen's height", height, 1, MAX_SCREEN_HEIGHT),
  };
}
