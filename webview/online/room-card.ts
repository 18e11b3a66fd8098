import { renderSVG } from "uqr";
import { isLoopback } from "../../extension/match/invite";
import { formatRoomCode } from "../../extension/match/room/room-code";
import type { ToRelay } from "../../extension/protocol/link-messages";
import { box, button, element, svgElement } from "../dom";
import { pageCard } from "../export/page-card";
import type { RoomView } from "./role";

/** An invite link has the code after this. A browser sends that part of an address to no server. */
export const LINK_PREFIX = "#room=";
const ONLY_HERE =
  "This page is on your own computer, so the link opens only there. Friends need the code, and their own copy of the page.";
const IN_FRAME = "Friends open this same page, press Play Online, and enter the code.";
const ROLES = { host: "host", player: "", bot: "bot", watcher: "watching" };
/** A QR code holds no more than this with room for error correction. */
const MAX_QR_LENGTH = 2000;

interface RoomActions {
  execute(command: ToRelay): void;
  leave(): void;
  close(): void;
}

/** The card of a page that is in a room: how to invite others, and who is there. */
export class RoomCard {
  readonly root: HTMLElement;
  private readonly code = element("input", {
    className: "code",
    ariaLabel: "Room code",
    readOnly: true,
  });
  private readonly link = element("input", { ariaLabel: "Invite link", readOnly: true });
  private readonly qr = element("div", {
    id: "qr",
    role: "img",
    ariaLabel: "The link as a QR code",
  });
  private readonly roster = element("ul", { id: "roster", ariaLabel: "Players" });
  private readonly note = element("p", { role: "status", className: "problem" });
  private readonly addBot: HTMLButtonElement;
  private readonly resume: HTMLButtonElement;

  constructor(private readonly actions: RoomActions) {
    this.addBot = button("Add Bot", () => actions.execute({ type: "addBot" }), "secondary");
    this.resume = button("Play", actions.close, "first");
    // A frame's own address is not the one that its player sees, and itch.io passes nothing on to it.
    const isFramed = window !== top;
    const isLocal = location.protocol === "file:" || isLoopback(location.hostname);
    const hint = isFramed ? IN_FRAME : isLocal ? ONLY_HERE : "";
    this.root = pageCard(
      "Your room",
      actions.close,
      box(
        "invite",
        box("ways", withCopy("Code", this.code), isFramed ? "" : withCopy("Link", this.link)),
        isFramed ? "" : this.qr,
      ),
      element("p", { className: "faint", hidden: !hint }, hint),
      this.roster,
      this.note,
      box("actions", this.addBot, button("Leave", actions.leave, "secondary"), this.resume),
    );
    this.root.id = "online";
  }

  show({ code, isHost, members, mayAddBot, note }: RoomView): void {
    this.showCode(formatRoomCode(code));
    this.addBot.hidden = !mayAddBot;
    this.note.textContent = note;
    this.resume.textContent = members.some(({ isOwn, role }) => isOwn && role === "watcher")
      ? "Watch"
      : "Play";
    const rows = members.map(({ id, name, role, isOwn, isAway }) => {
      const tags = [isOwn && "you", ROLES[role], isAway && "reconnecting"].filter(Boolean);
      const remove = button("Remove", () => this.actions.execute({ type: "remove", id }), "link");
      remove.title = `Remove ${name}`;
      const about = element("span", { className: "faint" }, tags.join(", "));
      return element("li", {}, element("bdi", {}, name), about, isHost && !isOwn ? remove : "");
    });
    this.roster.replaceChildren(...rows);
  }

  private showCode(code: string): void {
    if (code === this.code.value) return;
    this.code.value = code;
    const link = (this.link.value = location.href.replace(/#.*/, "") + LINK_PREFIX + code);
    this.qr.hidden = link.length > MAX_QR_LENGTH;
    if (!this.qr.hidden) this.qr.replaceChildren(svgElement(renderSVG(link, { border: 3 })));
  }
}

function withCopy(caption: string, field: HTMLInputElement): HTMLElement {
  const copy = button(
    "Copy",
    () => {
      field.select();
      // Unlike navigator.clipboard, this works in a frame and over plain HTTP.
      copy.textContent = document.execCommand("copy") ? "Copied" : "Copy";
    },
    "secondary",
  );
  field.onblur = () => (copy.textContent = "Copy");
  return box("actions", element("label", {}, caption, field), copy);
}
