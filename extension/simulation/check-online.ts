import type { Game, IceServer } from "../engine";
import { MAX_ICE_SERVERS, MAX_RELAYS } from "../protocol/limits";
import { show } from "./checks";

/** A name or an IPv4 address, and maybe a port. A page's Content Security Policy can name no IPv6 address. */
const BYTE = String.raw`(25[0-5]|2[0-4]\d|1?\d?\d)`;
const HOST = String.raw`(([a-z\d-]+\.)*[a-z][a-z\d-]*|(${BYTE}\.){3}${BYTE})`;
const PORT = String.raw`(:(?<port>\d{1,5}))?`;
const RELAY_URL = `^wss?://${HOST}${PORT}([/?][!"$-~]*)?$`;
const ICE_URL = String.raw`^(stun|turn)s?:(${HOST}|\[[\da-f:]+\])${PORT}(\?transport=(udp|tcp))?$`;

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

function fits(url: unknown, pattern: string): url is string {
  const parts = typeof url === "string" && new RegExp(pattern, "i").exec(url)?.groups;
  return !!parts && Number(parts.port ?? 0) <= 0xffff;
}

function checkRelay(url: unknown): string {
  if (fits(url, RELAY_URL)) return url;
  throw new Error(
    `A relay must be an address such as "wss://relay.example.com", not ${show(url)}.`,
  );
}

function checkIceServer(server: unknown): IceServer {
  const { urls, username, credential } = Object(server);
  const all: unknown[] = [urls].flat();
  for (const url of all.length > 0 ? all : [undefined]) {
    if (!fits(url, ICE_URL) || /^stun.*\?/i.test(url))
      throw new Error(
        `An ICE server must be like { urls: "stun:example.com:3478" }, or have "turn:" or "turns:". Its urls has ${show(url)}.`,
      );
    if (
      /^turn/i.test(url) &&
      ![username, credential].every((text) => text && typeof text === "string")
    )
      throw new Error(`The TURN server ${show(url)} needs a username and a credential.`);
  }
  return { urls: all as string[], username, credential };
}
