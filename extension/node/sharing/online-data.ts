import { createHash } from "node:crypto";
import type { Game } from "../../engine";
import type { OnlineData } from "../../protocol/room-messages";

/** Public Nostr relays that the Trystero library lists as taking the kind of event that a room needs. They promise nothing. */
const PUBLIC_RELAYS = [
  "wss://nos.lol",
  "wss://nostr.robosats.org",
  "wss://relay.degmods.com",
  "wss://relay.routstr.com",
  "wss://relay.nostrmap.net",
  "wss://nostr.red5d.dev",
  "wss://relay.nostr.dev.br",
  "wss://nostr.chaima.info",
];
const PUBLIC_STUN = [{ urls: ["stun:stun.l.google.com:19302", "stun:stun.cloudflare.com:3478"] }];

/** What an online page needs in order to find the others. `game` names the game, and `parts` are all that decides how it runs. */
export function onlineData(
  online: Exclude<Game["online"], false | undefined>,
  game: string,
  parts: unknown[],
): OnlineData {
  const { relays = PUBLIC_RELAYS, iceServers = PUBLIC_STUN } = online === true ? {} : online;
  return {
    relays: [...new Set(relays)],
    iceServers: iceServers as OnlineData["iceServers"],
    game: hash(game),
    build: hash(parts),
  };
}

/** The directive of the page's Content Security Policy that lets it reach its relays, and nothing else. */
export function connectPolicy({ relays }: OnlineData): string {
  return `connect-src ${relays.map((url) => new URL(url).origin).join(" ")}`;
}

function hash(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);
}
