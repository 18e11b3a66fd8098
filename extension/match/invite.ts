import { HELLO_MS } from "../protocol/limits";

export const DEFAULT_PORT = 7654;

/** Crockford's base 32, which has no letters that look like digits. */
export const CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/** 80 bits. */
export const CODE_LENGTH = 16;

/** Where a match is, and the code that lets one in. */
export interface Invite {
  /** An IPv6 address has its brackets. */
  host: string;
  port: number;
  code: string;
  /** Set for a link through a web tunnel. */
  secure?: boolean;
  /** With its query, if it has one. */
  path?: string;
}

/** How a guest reaches a match. */
export interface Route {
  code: string;
  /** What its platform is to connect to, in turn, and how long each may take. */
  addresses: string[];
  dialMs: number;
  /** What messages call the place. */
  place: string;
}

const HOST = String.raw`(?<host>\[[0-9a-f:.]+\]|[a-z0-9][a-z0-9.-]*)`;
const CODE = String.raw`(?<code>(?:[0-9a-z]{4}[ -]?){${CODE_LENGTH / 4 - 1}}[0-9a-z]{4})(?![0-9a-z])`;
const LINK = new RegExp(
  String.raw`(?:http|ws)(?<secure>s?)://${HOST}(?::(?<port>\d+))?(?<path>[/?][!$-;=?-~]*)? ?# ?${CODE}`,
  "i",
);
/** What may stand round a code: its name, quotes, a full stop. */
const LOOSE_CODE = String.raw`\W*(?:code\W+)?${CODE}\W*$`;
const ADDRESS_AND_CODE = new RegExp(
  String.raw`^[^\w[]*(?:http://)?${HOST} ?: ?(?<port>\d+)\W${LOOSE_CODE}`,
  "i",
);
const BARE_CODE = new RegExp(`^${LOOSE_CODE}`, "i");
const LONGEST_PASTE = 4000;

/** A code as the host made it, from one that was typed. */
export function tidyCode(code: string): string {
  return code.toUpperCase().replace(/[\s-]/g, "").replace(/O/g, "0").replace(/[IL]/g, "1");
}

/** Reads a whole invite, its link, `host:port` with a code, or a code alone. */
export function parseInvite(pasted: string): Invite | undefined {
  // Chat programs add invisible characters, and an IME makes letters and spaces full-width.
  const text = pasted
    .slice(0, LONGEST_PASTE)
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  const parts = (LINK.exec(text) ?? ADDRESS_AND_CODE.exec(text) ?? BARE_CODE.exec(text))?.groups;
  if (!parts) return undefined;
  const { secure, host = "127.0.0.1", code } = parts;
  // Sixteen letters alone are more likely words than a code, unless they are written as the host's are.
  if (!parts.host && /^[^\d]*[a-z][^\d]*$/.test(code)) return undefined;
  const path = (parts.path ?? "/").replace(/^\?/, "/?");
  const schemePort = secure ? 443 : 80;
  const port = parts.host ? Number(parts.port ?? schemePort) : DEFAULT_PORT;
  if (!isPort(port)) return undefined;
  const extras = { ...(secure && { secure: true }), ...(path !== "/" && { path }) };
  return { host: host.toLowerCase(), port, code: tidyCode(code), ...extras };
}

export function isPort(port: number): boolean {
  return Number.isInteger(port) && port >= 1 && port <= 65535;
}

export function inviteLink(invite: Invite): string {
  return `http${invite.secure ? "s" : ""}://${placeOf(invite)}${invite.path ?? "/"}#${invite.code}`;
}

/** The host, with its port unless that is the usual one. */
export function placeOf({ secure, host, port }: Invite): string {
  return port === (secure ? 443 : 80) ? host : `${host}:${port}`;
}

/** A guest asks for these subprotocols. The second proves the code in a header, which proxies do not log. */
export const [SUBPROTOCOL, CODE_SUBPROTOCOL] = ["framepull", "code-"];
/** A page that gets no socket can ask why: this header of a request holds the code, and that of the answer says whether it is right. */
export const CODE_HEADER = "framepull-code";

const LOOPBACK = ["127.0.0.1", "[::1]"];

export function isLoopback(host: string): boolean {
  return /(^|\.)localhost$|^127(\.\d+){3}$|^\[::1]$/.test(host);
}

export function routeTo(invite: Invite): Route {
  const { code } = invite;
  return { code, addresses: socketAddresses(invite), dialMs: HELLO_MS, place: placeOf(invite) };
}

/** The sockets to try, in turn. A forwarded port may listen on either loopback address alone. */
export function socketAddresses({ secure, host, port, path = "/" }: Invite): string[] {
  const named = host === "localhost" ? [] : [host];
  const hosts =
    host === "localhost" || LOOPBACK.includes(host) ? new Set([...named, ...LOOPBACK]) : named;
  return [...hosts].map((each) => `ws${secure ? "s" : ""}://${each}:${port}${path}`);
}
