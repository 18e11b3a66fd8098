import { PROTOCOL_VERSION } from "../../protocol/guest-messages";
import { MAX_FRAME_GUESTS, MAX_WATCHERS } from "../../protocol/limits";
import type { Refusal } from "../../protocol/relay-messages";

/** Why a socket did not open. */
export type DialFailure =
  | "nothing"
  | "unknownHost"
  | "certificate"
  | "signIn"
  | "gateway"
  | "noSockets"
  | "notRelay"
  | "code"
  | RoomFailure;

/** Why the host of an exported page was not reached. */
export type RoomFailure = "noRelay" | "noRoom" | "noPath" | "otherVersion" | "otherGame";

/** Why a guest is not, or no longer, in a match. */
export type EndReason = Refusal | DialFailure | "badHost" | "hostGone";

/** What an answer means that is not the upgrade. `code` is the header that only a match sends. */
export function failureOf(status: number, code: string | null | undefined): DialFailure {
  if (code) return code === "wrong" ? "code" : "noSockets";
  if ([401, 403, 407].includes(status) || (status >= 300 && status < 400)) return "signIn";
  return status >= 500 ? "gateway" : "notRelay";
}

/** The words are the guest's own, so a host can put none in a notification. */
export function describeEnd(
  reason: EndReason,
  place: string,
  host?: { version: string; protocol?: number },
): string {
  const isNewer = (host?.protocol ?? 1) > PROTOCOL_VERSION;
  const texts: Record<EndReason, string> = {
    nothing: `Nothing answers at ${place}. Is the match running, and its port forwarded?`,
    unknownHost: `The name in ${place} is not known. Is the link whole, and are you online?`,
    certificate: `The certificate of ${place} is not trusted.`,
    signIn: `${place} asks you to sign in. Ask the host to make the forwarded port public, or for another link.`,
    gateway: `The tunnel or proxy at ${place} cannot reach the match. Is it still running?`,
    noSockets: `The match is at ${place}, but a proxy on the way does not pass WebSockets on.`,
    notRelay: `What answers at ${place} is not a Framepull match.`,
    code: `The match at ${place} has another code. Ask the host for a new invite.`,
    noRelay:
      "No relay answers. Relays are the services that introduce the players to each other. Are you online?",
    noRoom: `There is no such room as ${place}. Check the code, and ask the host to keep their page open.`,
    noPath:
      "The room is there, but your network and the host's cannot reach each other: they need a TURN server that works. Try another network, or let someone else host.",
    otherVersion:
      "You and the host have different versions of the game. Both of you should load the page again.",
    otherGame: `The room ${place} is for another game.`,
    hostGone: "The host is gone, so the match has ended.",
    protocol: isNewer
      ? `The host has a newer Framepull (${host?.version}). Update yours, or open the invite's link in a browser.`
      : `The host has an older Framepull (${host?.version}). Ask them to update, or open the invite's link in a browser.`,
    starting: "The host's game has not started yet. Try again in a moment.",
    full: "The match is full. You can still watch.",
    framesFull: `The match is full for guests whose picture the host draws, of whom it takes ${MAX_FRAME_GUESTS}.`,
    watchersFull: `The match has ${MAX_WATCHERS} watchers, which is the limit.`,
    removed: "The host has removed you from the match.",
    replaced: "You have joined this match again somewhere else.",
    misbehaved: "The host has cut the connection, because it got too many messages or a wrong one.",
    ended: "The host has ended the match.",
    badHost: "The host sent something that is not valid, so the connection was closed.",
  };
  return texts[reason];
}
