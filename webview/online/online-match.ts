import { strToU8 } from "fflate";
import { store } from "../../extension/assets/picture-codec/stored";
import { every, type Clock } from "../../extension/match/clock";
import { describeEnd } from "../../extension/match/guest/end-reasons";
import type { Identity } from "../../extension/match/guest/match-client";
import { newRoomCode } from "../../extension/match/room/room-code";
import { SHARED_PROGRAM } from "../../extension/match/room/shared-program";
import { ASK_MS, BEAT_MS } from "../../extension/match/room/succession";
import type { ToRelay } from "../../extension/protocol/link-messages";
import type { FromPresenter, ToMatchPage } from "../../extension/protocol/presenter-messages";
import type { Program } from "../../extension/protocol/sandbox-messages";
import { keepToken } from "../browser/identity";
import type { ExportedPage } from "../export/exported-page";
import { fromBase64 } from "../export/launch";
import { MatchPage } from "../match/match-page";
import type { Presenter } from "../presenter";
import { Hosting, type Inheritance } from "./hosting";
import { Joining } from "./joining";
import type { Role, RoomParts, RoomView } from "./role";
import { Room } from "./room";
import { steadyClock } from "./steady-clock";
import { RING_MS, Switchboard } from "./switchboard";

/** While a page waits for a relay, it looks this often. */
const POLL_MS = 25;

export interface MatchHooks {
  show(view: RoomView): void;
  /** The match could not be begun or joined, or is over. The solo game has the page again. */
  onEnd(cause: string, mayWatch: boolean): void;
}

let clock: Clock | undefined;

/** One visit to a room, from the press of Host or Join until the player is out. The page's role may change on the way. */
export class OnlineMatch {
  private readonly parts: RoomParts;
  private role: Role | undefined;
  private readonly matchPage: MatchPage;
  /** The page's own program, unpacked once, although each new connection offers it again. */
  private unpacked: Omit<Program, "id"> | undefined;
  private takeFromPresenter!: (message: FromPresenter) => void;
  /** False while the page still shows the solo game. */
  private isShown = false;
  private readonly stopBeating: () => void;
  private readonly stopWaiting: () => void;
  private readonly ending = new AbortController();

  /** With no `code`, it begins a new match. */
  constructor(
    private readonly page: ExportedPage,
    private readonly presenter: Presenter,
    private readonly identity: Identity,
    code: string | undefined,
    private readonly hooks: MatchHooks,
  ) {
    const data = page.launch.data.online!;
    const room = new Room(data.relays, (clock ??= steadyClock()), code ?? newRoomCode());
    const { signal } = this.ending;
    this.parts = {
      clock,
      room,
      switchboard: new Switchboard(room, clock, data),
      present: (message) => signal.aborted || this.present(message),
      show: (view) => signal.aborted || hooks.show(view),
      keepToken: (token) => keepToken((identity.token = token), identity.name),
      end: (cause, mayWatch = false) => {
        if (signal.aborted) return;
        this.leave();
        hooks.onEnd(cause, mayWatch);
      },
    };
    this.matchPage = new MatchPage(
      (sent) => this.role?.takeFromPage(sent),
      (send) => {
        this.takeFromPresenter = send;
        return presenter;
      },
    );
    this.stopBeating = every(clock, BEAT_MS, () => this.beat());
    this.stopWaiting = this.waitForRelay(code === undefined);
    if (code) {
      this.join();
      // The sandbox starts while the link is being made.
      this.matchPage.receive({ type: "run", program: this.ownProgram(SHARED_PROGRAM.id) });
    }
    for (const name of ["online", "visibilitychange"])
      window.addEventListener(name, () => document.hidden || room.checkRelays(), { signal });
    window.addEventListener(
      "pagehide",
      () => {
        this.leave("closed");
        // The browser may bring this very page back.
        hooks.onEnd("You have left the match.", false);
      },
      { signal },
    );
  }

  execute(command: ToRelay): void {
    if (this.role instanceof Hosting) this.role.execute(command);
  }

  leave(parting: "left" | "closed" = "left"): void {
    this.ending.abort();
    this.stopBeating();
    this.stopWaiting();
    this.role?.leave(parting);
    this.parts.room.close(parting);
    this.matchPage.stop();
    if (!this.isShown) return;
    this.presenter.forgetGame();
    this.page.divert(undefined);
  }

  /** A room is opened only once a relay has taken a letter for it, or its code would lead nowhere. */
  private waitForRelay(isToHost: boolean): () => void {
    const { room, clock, end } = this.parts;
    const startMs = clock.nowMs();
    let askedMs = -Infinity;
    return every(clock, POLL_MS, () => {
      const nowMs = clock.nowMs();
      if (room.confirmedMs > -Infinity) {
        this.stopWaiting();
        if (isToHost) this.host(this.identity.name);
      } else if (this.isShown) this.stopWaiting();
      else if (room.hasNoRelay || (isToHost && nowMs - startMs > RING_MS))
        end(describeEnd("noRelay", ""));
      else if (isToHost && nowMs - askedMs > 2 * ASK_MS) {
        askedMs = nowMs;
        room.post({ type: "here", term: 0, isSure: true });
      }
    });
  }

  private host(start: string | Inheritance): void {
    this.role = new Hosting(this.parts, this.page, start, (host, term) =>
      this.join({ host, term }),
    );
  }

  private join(successor?: { host: string; term: number }): void {
    if (successor) {
      this.presenter.forgetGame();
      this.present({ type: "match", phase: "waiting", text: "Reconnecting…", watching: false });
    }
    const takeOver = (inheritance: Omit<Inheritance, "state">): void =>
      this.host({ ...inheritance, state: this.matchPage.handOver() });
    this.role = new Joining(this.parts, this.identity, takeOver, successor);
  }

  private beat(): void {
    const { role } = this;
    if (role instanceof Joining && role.isInLine) this.presenter.keepUp();
    role?.beat();
  }

  private present(message: ToMatchPage): void {
    if (!this.isShown) {
      this.isShown = true;
      this.presenter.forgetGame();
      this.page.divert(this.takeFromPresenter);
    }
    const offered = message.type === "run" && message.program;
    this.matchPage.receive(
      offered ? { type: "run", program: this.ownProgram(offered.id) } : message,
    );
  }

  /** Whatever is offered, a page runs only the code that it came with. */
  private ownProgram(id: number): Program {
    const { bundle, launch } = this.page;
    this.unpacked ??= {
      runtime: fromBase64(launch.data.worker),
      script: store(strToU8(bundle.code)),
      assets: bundle.assets!,
    };
    return { id, ...this.unpacked };
  }
}
