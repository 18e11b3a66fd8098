import { renderSVG } from "uqr";
import { inviteLink } from "../../match/invite";
import { escapeHtml } from "../../node/inline-page";
import { stepsOf, type Route } from "./routes";

/** The commands that the page links to, by their words there. */
export const INVITE_COMMANDS = {
  "Copy Invite": "framepull.copyInvite",
  "Use a Tunnel": "framepull.useTunnel",
  "Open to My Network": "framepull.openToNetwork",
};

const STYLE = `body { max-width: 40em; margin: auto; padding: 0 20px; line-height: 1.5 }
code { display: block; margin: 4px 0 10px; padding: 4px 8px; overflow-x: auto; white-space: pre; user-select: all }
svg { display: block; width: min(280px, 100%) }
.code { font: 1.6em var(--vscode-editor-font-family); user-select: all }
.code span + span { margin-left: 0.5em }
a { margin-right: 1.5em; white-space: nowrap }`;

/** A page to hold up to a colleague's phone. `codeNote` says whether guests receive the game's code. */
export function invitePage(title: string, route: Route, codeNote: string): string {
  const { invite, audience, isDirect } = route;
  const groups = invite.code.replace(/.{4}/g, "<span>$&</span>");
  const links = Object.entries(INVITE_COMMANDS).map(([words, command]) => {
    const isChange = route.hasOtherNetworks && words === "Open to My Network";
    return `<a href="command:${command}">${isChange ? "Change Network" : words}</a>`;
  });
  const qr = isDirect
    ? `<div role="img" aria-label="The link as a QR code">${renderSVG(inviteLink(invite), { border: 4 })}</div>`
    : "<p>A phone cannot open this link. Use a tunnel or your network, and a QR code appears here.</p>";
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>${STYLE}</style>
<h1>Come and play ${escapeHtml(title)}</h1>
${qr}
<ol>${stepsOf(route)
    .map((step) => `<li>${escapeHtml(step).replace(/\n +(.*)/, "<code>$1</code>")}</li>`)
    .join("")}</ol>
<p>The link holds the match's code:<br><span class="code">${groups}</span></p>
<p>${escapeHtml(`${audience} ${codeNote}`)}</p>
<p>${links.join(" ")}</p>
</html>`;
}
