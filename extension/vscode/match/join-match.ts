import * as vscode from "vscode";
import { inviteLink, isLoopback, isPort, parseInvite, type Invite } from "../../match/invite";
import type { Panels } from "../panels";
import { plainText } from "../plain-text";
import { ask, show } from "../prompts";
import { prepareGuest } from "./guest-panel";
import { playerName } from "./player-name";

/** These may mean that the match is here, but on another port. */
const MAY_BE_ELSEWHERE = ["nothing", "notRelay", "code"];

export async function joinMatch(panels: Panels, watch: boolean): Promise<void> {
  const { context } = panels;
  let invite = await askInvite(watch ? "Watch Match" : "Join Match");
  const name = invite && (await playerName(context.globalState));
  while (invite && name) {
    const guest = await prepareGuest(context, invite, { name, watch });
    const progress = { location: vscode.ProgressLocation.Window, title: "Joining the match" };
    await vscode.window.withProgress(progress, () => guest.connect());
    const { endReason, status } = guest.client;
    const plan = { link: inviteLink(invite), name, watch, token: guest.client.welcome?.token };
    if (!endReason) return void panels.showGuest(plan, guest);

    if (endReason === "full") {
      watch = (await vscode.window.showWarningMessage(status.text, "Watch")) === "Watch";
      if (!watch) return;
    } else if (isLoopback(invite.host) && MAY_BE_ELSEWHERE.includes(endReason)) {
      invite = await askPort(invite, [status.text, ...hintsFor(panels)].join(" "));
    } else throw new Error(status.text);
  }
}

/** What else may keep a guest from a port on localhost. */
function hintsFor({ liveShare }: Panels): string[] {
  const remote =
    "This window runs on a remote machine, so localhost is that machine and not your own. " +
    "If the port is on your own, open the link in a browser.";
  const moved =
    "Live Share may have given it another port: look under Shared Servers in the Live Share view.";
  return [...(vscode.env.remoteName ? [remote] : []), ...(liveShare.isInstalled ? [moved] : [])];
}

/** In a browser, reading the clipboard waits for the user's permission, so the box opens without it. */
function askInvite(title: string): Promise<Invite | undefined> {
  const box = Object.assign(vscode.window.createInputBox(), {
    title,
    prompt: "Paste the host's invite, or its link.",
    placeholder: "http://127.0.0.1:7654/#CODE",
  });
  let open = true;
  const offer = (copied: string): void => {
    const invite = parseInvite(copied);
    if (!invite || !open || box.value !== "") return;
    const value = inviteLink(invite);
    Object.assign(box, {
      value,
      valueSelection: [0, value.length],
      prompt: "This invite is from your clipboard.",
    });
  };
  vscode.env.clipboard.readText().then(offer, () => {});
  return new Promise<Invite | undefined>((resolve) => {
    box.onDidChangeValue(() => (box.validationMessage = undefined));
    box.onDidAccept(() => {
      const invite = parseInvite(box.value);
      if (invite) resolve(invite);
      else
        box.validationMessage =
          "An invite is a link, host:port and a code, or a code of 16 characters.";
    });
    box.onDidHide(() => resolve(undefined));
    void show(box);
  }).finally(() => {
    open = false;
    box.dispose();
  });
}

/** Takes a port, an address as Live Share copies it, or a whole new invite. */
async function askPort(invite: Invite, cause: string): Promise<Invite | undefined> {
  const amend = (typed: string): Invite | undefined => {
    const port = Number(/^(?:.*:)?\s*(\d+)[\s/]*$/.exec(typed.normalize("NFKC"))?.[1]);
    return parseInvite(typed) ?? (isPort(port) ? { ...invite, port } : undefined);
  };
  const typed = await ask({
    title: "Which port is the match forwarded to?",
    prompt: plainText(cause),
    value: String(invite.port),
    validateInput: (value) => (amend(value) ? undefined : "A port is a number from 1 to 65535."),
  });
  return typed === undefined ? undefined : amend(typed);
}
