import type { Game, IceServer } from "../engine";
import { MAX_ICE_SERVERS, MAX_RELAYS } from "../protocol/limits";
import { show } from "./checks";

/** The host is a name or an IPv4 address, since a page's Content Security Policy can name no other. */
const RELAY_URL = /^wss?:\/\/[a-z0-9][a-z0-9.-]*(:\d{1,5})?([/?][!"$-~]*)?$/i;
const ICE_URL = /^(stuns?:[^\s/?#@]+|turns?:[^\s/?#@]+(\?transport=(udp|tcp))?)$/;

/** Returns a game's `online` as plain data. A browser would refuse a wrong server only when a player presses Host. */
export function checkOnline(online: unknown, players: number): Game["online"] {
  if (online === undefined || online === false) return online;
  if (players < 2)
    throw new Error("The game has online, but takes one player. Add players: 2, or more.");
  if (online === true) return online;
  if (typeof online !== "object" || online === null || Array.isArray(online))
    throw new TypeError(
      `online must be true, false or { relays, iceServers }, not ${show(online)}.`,
    );
  const { relays, iceServers, ...others } = online as Record<string, unknown>;
  for (const name of Object.keys(others))
    throw new Error(`online has no field ${show(name)}. It has relays and iceServers.`);
  return {
    relays: checkList("online.relays", relays, 1, MAX_RELAYS)?.map(checkRelay),
    iceServers: checkList("online.iceServers", iceServers, 0, MAX_ICE_SERVERS)?.map(checkIceServer),
  };
}

function checkList(name: string, list: unknown, min: number, max: number): unknown[] | undefined {
  if (list === undefined || (Array.isArray(list) && list.length >= min && list.length <= max))
    return list && [...list];
  throw new RangeError(`${name} must be a list of ${min} to ${max} servers.`);
}

function checkRelay(url: unknown): string {
  const port = typeof url === "string" && RELAY_URL.exec(url);
  if (port && Number(port[1]?.slice(1) ?? 0) <= 0xffff) return url;
  throw new Error(
    `A relay must be an address such as "wss://relay.example.com", not ${show(url)}.`,
  );
}

function checkIceServer(server: unknown): IceServer {
  const { urls, username, credential } = Object(server);
  const all: unknown[] = [urls].flat();
  for (const url of all.length > 0 ? all : [undefined]) {
    if (typeof url !== "string" || !ICE_URL.test(url))
      throw new Error(
        `An ICE server must be like { urls: "stun:example.com:3478" }, or have "turn:" or "turns:". Its urls has ${show(url)}.`,
      );
    if (
      url.startsWith("turn") &&
      ![username, credential].every((text) => text && typeof text === "string")
    )
      throw new Error(`The TURN server ${show(url)} needs a username and a credential.`);
  }
  return { urls: all as string[], username, credential };
}
