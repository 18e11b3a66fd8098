import { tidyCode } from "../invite";
import { newCode } from "../relay/match-code";

/** 60 bits. That is enough only because each guess costs a run of scrypt: see `RoomKey`. */
const ROOM_CODE_LENGTH = 12;
/** Three groups at the end of a text, with any mark or none between them. */
const CODE =
  /(?:^|[^0-9a-z])([0-9a-z]{4})[^0-9a-z]*([0-9a-z]{4})[^0-9a-z]*([0-9a-z]{4})[^0-9a-z]*$/i;
const LONGEST_END = 100;

export function newRoomCode(): string {
  return newCode(ROOM_CODE_LENGTH);
}

/** `K7M2P9XQ4TBC` is shown as `K7M2-P9XQ-4TBC`. */
export function formatRoomCode(code: string): string {
  return code.replace(/(.{4})(?=.)/g, "$1-");
}

/** Reads a code as it was typed, or from the end of a link or of a message. */
export function parseRoomCode(typed: string): string | undefined {
  // Chat programs add invisible characters, and an IME makes letters full-width.
  const text = typed
    .trim()
    .slice(-LONGEST_END)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "");
  const groups = CODE.exec(text)?.slice(1);
  return groups && tidyCode(groups.join(""));
}
