import globeIcon from "@vscode/codicons/src/icons/globe.svg";
import { formatRoomCode, parseRoomCode } from "../../extension/match/room/room-code";
import { enterAs } from "../browser/identity";
import { recall, remember } from "../browser/page";
import { button, element, iconButton } from "../dom";
import type { ExportedPage } from "../export/exported-page";
import type { Presenter } from "../presenter";
import { EntryCard, type Wish } from "./entry-card";
import { OnlineMatch } from "./online-match";
import type { RoomView } from "./role";
import { LINK_PREFIX, RoomCard } from "./room-card";

const LABEL = "Play Online";
const NO_WEBRTC = "This browser has no WebRTC, which playing online needs.";
const NO_CODE =
  "A room code has 12 letters and digits, such as K7M2-P9XQ-4TBC. Ask the host for theirs.";

/** The Play Online button of an exported page, and the cards that it opens. */
export class OnlineMenu {
  private readonly tool = iconButton(LABEL, globeIcon, () => this.open());
  private readonly caption = element("span", {}, LABEL);
  private readonly entry = new EntryCard(
    (wish) => this.enter(wish),
    () => this.close(),
  );
  private readonly roomCard = new RoomCard({
    execute: (command) => this.match?.execute(command),
    leave: () => {
      this.leave();
      this.close();
    },
    close: () => this.close(),
  });
  private match: OnlineMatch | undefined;
  /** Set once the page is in its room. */
  private view: RoomView | undefined;
  /** Takes away the notice of how the last match ended. */
  private dismiss: (() => void) | undefined;

  constructor(
    private readonly page: ExportedPage,
    private readonly presenter: Presenter,
  ) {
    this.tool.id = "online-button";
    this.tool.append(this.caption);
    presenter.toolbar.addFirst(this.tool);
    // A tab that is loaded again in the middle of a match has its way back.
    this.entry.code = recall("room", "sessionStorage") ?? "";
    window.addEventListener("hashchange", () => this.followLink());
    this.followLink();
  }

  /** An invite link only fills in the code. Nothing is sent until its reader presses Join. */
  private followLink(): void {
    const code = location.hash.startsWith(LINK_PREFIX) && parseRoomCode(location.hash);
    if (!code || this.match) return;
    this.entry.code = formatRoomCode(code);
    this.open();
  }

  private open(): void {
    this.presenter.showMenu(this.view ? this.roomCard.root : this.entry.prepare());
  }

  /** Closing the card gives up a connection that is still being made. */
  private close(): void {
    if (!this.view) this.leave();
    this.presenter.showMenu(undefined);
  }

  private enter({ name, typedCode, watch }: Wish): void {
    const code = typedCode === undefined ? undefined : parseRoomCode(typedCode);
    if (typedCode !== undefined && !code) return this.entry.showProblem(NO_CODE);
    if (!("RTCPeerConnection" in window)) return this.entry.showProblem(NO_WEBRTC);
    this.leave();
    this.entry.showProgress(code ? "Looking for the room…" : "Opening a room…");
    this.match = new OnlineMatch(this.page, this.presenter, enterAs(name, watch), code, {
      show: (view) => this.show(view),
      onEnd: (cause, mayWatch) => {
        this.match = undefined;
        this.tell(cause, mayWatch && (() => this.enter({ name, typedCode, watch: true })));
      },
    });
  }

  private show(view: RoomView): void {
    if (JSON.stringify(view) === JSON.stringify(this.view)) return;
    const isFirst = !this.view;
    this.view = view;
    this.roomCard.show(view);
    this.entry.code = formatRoomCode(view.code);
    remember("room", this.entry.code, "sessionStorage");
    document.body.dataset.online = view.isHost ? "host" : "guest";
    this.caption.textContent = `Online: ${view.members.filter(({ role }) => role !== "bot").length}`;
    if (isFirst) this.presenter.showMenu(view.isHost ? this.roomCard.root : undefined);
  }

  /** The solo game goes on, under a notice that names the cause. The card has the cause too, for when the notice is gone. */
  private tell(cause: string, watch: (() => void) | false): void {
    const wasIn = this.view !== undefined;
    this.leave();
    this.presenter.showMenu(undefined);
    this.entry.showProblem(cause);
    const again = (): void => {
      this.open();
      if (watch) watch();
    };
    this.dismiss = this.presenter.cards.tell(
      cause,
      button(watch ? "Watch" : wasIn ? "Play Again" : "Try Again", again),
    );
  }

  private leave(): void {
    this.match?.leave();
    this.dismiss?.();
    this.match = this.view = undefined;
    this.entry.showProblem("");
    this.caption.textContent = LABEL;
    delete document.body.dataset.online;
  }
}
