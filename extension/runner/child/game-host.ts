import { setImmediate } from "node:timers";
import { deflateRawSync } from "node:zlib";
import type { GameMessage, SupervisorMessage } from "../../protocol/game-messages";
import { applyChanges } from "../../protocol/record";
import { Session, type Surroundings } from "../../simulation/session";
import { loadScript } from "../load-script";
import { toFailure } from "./failure";

type Load = Extract<SupervisorMessage, { type: "load" }>;

/** Keeps a session going under the supervisor's orders. */
export class GameHost {
  private readonly outside: Surroundings;
  private session: Session | undefined;
  /** The script whose recording has not yet been announced. */
  private loadingId: number | undefined;
  private pullsWaiting = false;

  constructor(private readonly send: (message: GameMessage) => void) {
    this.outside = {
      send: (message) => {
        if (message.type === "progress" && this.loadingId !== undefined) {
          send({ type: "running", id: this.loadingId });
          this.loadingId = undefined;
        }
        send(message);
      },
      fail: (error) => this.fail(error),
      nowMs: () => performance.now(),
      deflate: (bytes) => new Uint8Array(deflateRawSync(bytes, { level: 1 })),
      saved: new Map(),
    };
  }

  receive(message: SupervisorMessage): void {
    switch (message.type) {
      case "load":
        return this.load(message);
      case "close":
        return this.session?.requestClose();
      case "saved":
        applyChanges(this.outside.saved, message.changes);
        return this.session?.savedChanged();
      case "presenter":
        this.session?.receive(message.message);
        return this.answerSoon();
    }
  }

  fail(error: unknown): void {
    this.session?.halt();
    this.send(toFailure(error));
  }

  /** Waits for the other messages that have already arrived, so a backlog costs one draw. */
  private answerSoon(): void {
    if (this.pullsWaiting) return;
    this.pullsWaiting = true;
    setImmediate(() => {
      this.pullsWaiting = false;
      this.session?.answerPulls();
    });
  }

  private load({ script, restart, seed, developing, resume }: Load): void {
    this.send({ type: "loading", id: script.id });
    if (restart) this.session = undefined;
    if (resume) this.resume(resume);
    try {
      const game = loadScript(script);
      this.loadingId = script.id;
      if (this.session) this.session.reload(game);
      else this.session = Session.start(this.outside, game, seed, developing);
      this.session.run();
    } catch (error) {
      this.fail(error);
    }
    this.loadingId = undefined;
  }

  private resume(resume: NonNullable<Load["resume"]>): void {
    try {
      this.session = Session.resume(this.outside, loadScript(resume.script), resume);
    } catch (error) {
      const text = `The game has started anew. ${toFailure(error).message.replace(/^Error: /, "")}`;
      this.send({ type: "notice", notice: { kind: "resume", text } });
    }
  }
}
