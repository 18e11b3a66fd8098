// The ways by which guests can reach a match, and what to tell them of each.
import { inviteLink, type Invite } from "../../match/invite";
import { describeAdapter, type Network } from "../../match/node/networks";

export interface Route {
  invite: Invite;
  /** Who can open the link, in words for the host. */
  audience: string;
  /** What a guest does before opening it. */
  firstStep?: string;
  /** Whether a phone could open it. */
  isDirect: boolean;
  isTunnel?: boolean;
  /** Whether the invite could name another of this machine's addresses. */
  hasOtherNetworks?: boolean;
}

export function throughLiveShare(invite: Invite, sessionLink: string): Route {
  return {
    invite: { ...invite, host: "localhost" },
    audience: `Port ${invite.port} is shared in Live Share, so the guests of your session can open it.`,
    firstStep: `Join my Live Share session:\n   ${sessionLink}`,
    isDirect: false,
  };
}

export function onNetwork(invite: Invite, networks: Network[]): Route {
  const own = networks.find(({ address }) => address === invite.host);
  const adapter = own ? ` (${describeAdapter(own)})` : "";
  return {
    invite,
    audience: `Anyone on the network of ${invite.host}${adapter} can open it.`,
    hasOtherNetworks: networks.some((network) => network !== own),
    isDirect: true,
  };
}

export function throughTunnel(invite: Invite): Route {
  const audience = `It leads through ${invite.host}, so anyone whom that tunnel lets in can open it.`;
  return { invite, audience, isDirect: true, isTunnel: true };
}

/** `invite` has the address that the editor itself gives the port. */
export function throughEditor(invite: Invite): Route {
  const audience = invite.path?.includes("/proxy/")
    ? "It leads through this editor's server, so only those who can sign in to that can open it. Others need a tunnel or your network."
    : "Only you can open it until you set the port's visibility to Public in the Ports view.";
  return { invite, audience, isDirect: true };
}

export function onThisMachine(invite: Invite): Route {
  const ssh = `ssh -L ${invite.port}:127.0.0.1:${invite.port} USER@HOST`;
  return {
    invite,
    audience: "So far only this machine can open it, and those who have an SSH login here.",
    firstStep: `Unless you are on my machine, forward its port ${invite.port} to yours:\n   ${ssh}`,
    isDirect: false,
  };
}

export function stepsOf({ invite, firstStep }: Route): string[] {
  const open = `Open this link in a browser, or paste it into "Framepull: Join Match" in VS Code:\n   ${inviteLink(invite)}`;
  return firstStep ? [firstStep, open] : [open];
}

/** Join Match takes the whole text as it is. */
export function inviteText(title: string, route: Route): string {
  return [
    `Come and play ${title}!`,
    ...stepsOf(route).map((step, index) => `${index + 1}. ${step}`),
  ].join("\n");
}
