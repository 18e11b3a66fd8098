// The entry of the page that a match's invite link opens.
import {
  MatchClient,
  type ClientEvent,
  type Identity,
} from "../../extension/match/guest/match-client";
import { parseInvite, routeTo, type Invite } from "../../extension/match/invite";
import { MAX_NAME_LENGTH } from "../../extension/protocol/limits";
import { box, button, element } from "../dom";
import { hideImeKeys } from "../input/ime";
import { PagePads } from "../input/page-pads";
import { keepAboveKeyboard } from "../input/screen-keyboard";
import { MatchPage } from "../match/match-page";
import { pressOnCard, topCard } from "../widgets/card-buttons";
import { enterAs, keepToken, recallName } from "./identity";
import { presentInBrowser } from "./page";
import { browserPlatform } from "./platform";

const NO_CODE =
  "This link has no code. Open the whole link from the host's invite, with the part after #.";

function join(invite: Invite, identity: Identity): void {
  document.body.replaceChildren();
  const page = new MatchPage(
    (message) => client.takeFromPage(message),
    (send) => presentInBrowser(false, send),
  );
  // Whoever opens a page runs its code anyway, so there is nothing to ask.
  const policy = { own: new Map(), mayRun: () => true };
  const take = (event: ClientEvent): void =>
    event.type === "welcome" ? keepToken(event.token, identity.name) : page.receive(event);
  const client = new MatchClient(browserPlatform, routeTo(invite), identity, take, policy);
  client.connect();
}

function askName(invite: Invite): HTMLElement[] {
  const name = element("input", {
    id: "name",
    maxLength: MAX_NAME_LENGTH,
    value: recallName(),
  });
  const pads = new PagePads((key) => {
    document.body.dataset.device = "gamepad";
    if (name.isConnected) pressOnCard(topCard()!, key);
    return true;
  });
  pads.watch(true);
  const enter = (watch: boolean): void => {
    pads.watch(false);
    join(invite, enterAs(name.value, watch));
  };
  name.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    // The game's own listener is about to be added, and must not get this press.
    event.stopPropagation();
    enter(false);
  };
  queueMicrotask(() => name.focus());
  return [
    element("label", {}, "Your name", name),
    box(
      "actions",
      button("Play", () => enter(false)),
      button("Watch", () => enter(true), "secondary"),
    ),
  ];
}

hideImeKeys();
keepAboveKeyboard();
const invite = parseInvite(`${location.origin}/${location.hash}`);
const content = invite ? askName(invite) : [element("p", {}, NO_CODE)];
document.body.append(
  box("cover", box("card", element("h2", {}, "Join a Framepull match"), ...content)),
);
// A new invite for the same port differs only in its code, which does not load the page again.
window.addEventListener("hashchange", () => location.reload());
