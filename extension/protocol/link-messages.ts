// What the relay exchanges with the host's other processes. All are the host's, so nothing is validated.
import type { Netcode } from "../engine";
import type { GuestMessage } from "./guest-messages";
import type { Chat } from "./relay-messages";
import type { GameProgram } from "./sandbox-messages";

/** In place of a program's id, for a guest who has been offered one and has not yet answered. */
export const LOADING = 0;

/** Someone in a match. */
export interface Member {
  id: number;
  name: string;
  role: "host" | "player" | "bot" | "watcher";
  /** A guest's socket, numbered from 1. Absent while it is down, and for the host and bots. */
  connection?: number;
  /** Set while that socket is open but answers nothing. The game then takes the guest for disconnected. */
  isSilent?: boolean;
  /** The program that a guest runs, or `LOADING`. Absent for one whose pictures the host draws, and for the host and bots. */
  program?: number;
  /** The round trip of such a guest, while it is long enough to feel. */
  lagMs?: number;
}

/** The relay sends lines of JSON, each a list of these. */
export type LinkEvent =
  /** Everyone. The game may have missed events before this. */
  | { type: "roster"; members: Member[] }
  | { type: "member"; member: Member }
  | { type: "gone"; id: number }
  | { type: "guest"; connection: number; message: GuestMessage }
  /** While a guest reads too slowly, nothing is made for it. */
  | { type: "congested"; connection: number; congested: boolean }
  /** While a match is held it runs no ticks, as when a guest may have taken it over. */
  | { type: "hold"; isHeld: boolean };

/** In an exported page, the relay and the game's Worker exchange these. */
export type Events = { type: "events"; events: LinkEvent[] };
export type Batch = { type: "batch"; bytes: Uint8Array };

/** All that the relay knows of the game. */
export interface GameInfo {
  title: string;
  players: number;
  /** How many of the places are taken by further gamepads, which the roster does not list. */
  padPlayers: number;
  hasBot: boolean;
  /** What guests get now, which is frames where the game's own choice cannot be had. */
  netcode: Netcode;
  /** Set while the game runs no ticks, as after an error. */
  stopped: boolean;
}

/** What the game process tells the relay. A program comes without the assets that the last one had. */
export type FromGame =
  { type: "game"; game: GameInfo } | { type: "program"; program?: GameProgram };

/** What the relay tells the editor or the command that hosts the match. */
export type FromRelay =
  | { type: "open"; port: number; code: string; linkPath: string; host?: Member }
  | { type: "roster"; members: Member[]; game?: GameInfo }
  | { type: "problem"; text: string }
  /** Someone has been removed, so the invite has a new code. */
  | { type: "code"; code: string }
  /** The answer to `listen`: the addresses at which networks reach the match, best first. */
  | { type: "network"; hosts: string[] }
  | Chat;

/** What the relay is told by them. */
export type ToRelay =
  | { type: "addBot" }
  | { type: "remove"; id: number }
  /** Opens the match to the networks that this machine is in. */
  | { type: "listen" }
  | { type: "close" }
  | Extract<GuestMessage, { type: "chat" }>;
