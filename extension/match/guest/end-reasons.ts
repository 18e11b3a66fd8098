import { MAX_FRAME_GUESTS, MAX_WATCHERS } from "../../protocol/limits";
import type { Refusal } from "../../protocol/relay-messages";

/** Why a guest is not, or no longer, in a match. */
export type EndReason = Refusal | "nothing" | "notRelay" | "lost" | "badHost";

/** The words are the guest's own, so a host can put none in a notification. */
export function describeEnd(reason: EndReason, place: string, hostVersion?: string): string {
  const texts: Record<EndReason, string> = {
    nothing: `Nothing answers at ${place}. Is the match running, and its port forwarded?`,
    notRelay: `What answers at ${place} is not a Framepull match.`,
    code: `The match at ${place} has another code. Ask the host for a new invite.`,
    protocol: `The host's Framepull (${hostVersion}) speaks another protocol. Install that version, or open the invite's link in a browser.`,
    starting: "The host's game has not started yet. Try again in a moment.",
    full: "The match is full. You can still watch.",
    framesFull: `The match is full for guests whose picture the host draws, of whom it takes ${MAX_FRAME_GUESTS}. For Tanks, join from VS Code with the host's version of Framepull (${hostVersion}).`,
    watchersFull: `The match has ${MAX_WATCHERS} watchers, which is the limit.`,
    removed: "The host has removed you from the match.",
    replaced: "You have joined this match again somewhere else.",
    misbehaved: "The host has cut the connection, because it got too many messages or a wrong one.",
    ended: "The host has ended the match.",
    lost: "The connection to the host is lost.",
    badHost: "The host sent something that is not valid, so the connection was closed.",
  };
  return texts[reason];
}
