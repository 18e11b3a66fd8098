import { InvalidArgumentError } from "commander";
import type { Hold } from "../protocol/jobs";

export function wholeNumber(max: number, min: number = 0): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function parseHold(text: string, earlier: Hold[] = []): Hold[] {
  const match = /^([^@]+)@(\d+)(?:-(\d+))?$/.exec(text);
  if (!match) throw new InvalidArgumentError("It must look like ArrowRight@0-9, or Space@30.");
  const [from, to] = [Number(match[2]), Number(match[3] ?? match[2])];
  if (to < from) throw new InvalidArgumentError("The range ends before it begins.");
  return [...earlier, { key: match[1], from, to }];
}
