import { inviteLink, isLoopback, type Invite } from "../../match/invite";

/** The steps that a guest follows. Join Match takes the whole text as it is. */
export function inviteText(title: string, invite: Invite, sessionLink: string | undefined): string {
  const { port, host } = invite;
  const steps = [
    `Open this link in a browser, or paste it into "Framepull: Join Match" in VS Code:\n   ${inviteLink(invite)}`,
  ];
  if (sessionLink) steps.unshift(`Join my Live Share session:\n   ${sessionLink}`);
  else if (isLoopback(host)) {
    steps.unshift(
      `Forward port ${port} from my machine, in VS Code's Ports view or with:\n   ${sshCommand(port)}`,
    );
  }
  return [`Come and play ${title}!`, ...steps.map((step, index) => `${index + 1}. ${step}`)].join(
    "\n",
  );
}

export function sshCommand(port: number): string {
  return `ssh -L ${port}:127.0.0.1:${port} USER@HOST`;
}
