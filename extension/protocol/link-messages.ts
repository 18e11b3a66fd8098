// What the relay exchanges with the host's other processes. All are the host's, so nothing is validated.
import type { GuestMessage } from "./guest-messages";
import type { Chat } from "./relay-messages";

/** Someone in a match. */
export interface Member {
  id: number;
  name: string;
  role: "host" | "player" | "bot" | "watcher";
  /** A guest's socket, numbered from 1. Absent while it is down, and for the host and bots. */
  connection?: number;
  /** Whether a guest gets views rather than frames. Absent for the host and bots. */
  views?: boolean;
}

/** The relay sends lines of JSON, each a list of these. */
export type LinkEvent =
  /** Everyone. The game may have missed events before this. */
  | { type: "roster"; members: Member[] }
  | { type: "member"; member: Member }
  | { type: "gone"; id: number }
  | { type: "guest"; connection: number; message: GuestMessage }
  /** While a guest reads too slowly, nothing is made for it. */
  | { type: "congested"; connection: number; congested: boolean };

/** All that the relay knows of the game. */
export interface GameInfo {
  title: string;
  players: number;
  /** How many of the places are taken by further gamepads, which the roster does not list. */
  padPlayers: number;
  hasBot: boolean;
  /** Set for a built-in game with views. */
  fingerprint?: string;
  /** Set while the game runs no ticks, as after an error. */
  stopped: boolean;
}

/** What the relay tells the editor or the command that hosts the match. */
export type FromRelay =
  | { type: "open"; port: number; code: string; linkPath: string; host?: Member }
  | { type: "roster"; members: Member[]; game?: GameInfo }
  | { type: "problem"; text: string }
  | Chat;

/** What the relay is told by them. */
export type ToRelay =
  | { type: "addBot" }
  | { type: "remove"; id: number }
  | { type: "close" }
  | Extract<GuestMessage, { type: "chat" }>;
