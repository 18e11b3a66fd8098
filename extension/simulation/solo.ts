import { STALL_MS } from "../protocol/limits";
import type { PresenterMessage } from "../protocol/presenter-messages";
import type { PlayerInfo, TickRecord } from "../protocol/record";
import type { LoadedGame } from "./loaded-game";
import { takeAnswer, type Play } from "./play";
import { SOLO_PLAYER, soloPlayers } from "./players";
import { Seat } from "./seat";
import type { Session, Surroundings } from "./session";
import type { PlayedSound } from "./world";

/** One person's game, which runs as their presenter pulls. */
export class Solo implements Play {
  private readonly seat: Seat;
  private session: Session | undefined;
  private pulledTicks: number[] = [];
  private lastBatchMs = -Infinity;

  constructor(private readonly outside: Surroundings) {
    this.seat = new Seat(outside.deflate);
  }

  firstPlayers(game: LoadedGame): PlayerInfo[] {
    return soloPlayers(game.soloBots);
  }

  fillRecord(record: TickRecord): void {
    const change = this.seat.input.take();
    if (change) record.inputs = [[SOLO_PLAYER.id, change]];
  }

  hear(sound: PlayedSound): void {
    if ((sound.to ?? SOLO_PLAYER.id) === SOLO_PLAYER.id) this.seat.hear(sound);
  }

  restate(): void {
    this.seat.input.restate();
  }

  run(session: Session): void {
    this.session = session;
    session.standing = false;
    this.greet();
  }

  halt(): void {
    if (this.session) this.session.standing = true;
  }

  receive(message: PresenterMessage): void {
    if (message.type === "ready") this.greet();
    else if (message.type === "pull") {
      this.seat.accept(message);
      this.pulledTicks.push(message.ticks);
    } else if (message.type === "answer" && this.session) {
      if (takeAnswer(this.session, message.id, message.button)) this.advance(1);
    }
  }

  /** Answers all the pulls received so far with one frame. */
  answerPulls(): void {
    const pulled = this.pulledTicks;
    if (pulled.length === 0) return;
    this.pulledTicks = [];
    const nowMs = this.outside.nowMs();
    const stalled = nowMs - this.lastBatchMs > STALL_MS;
    this.lastBatchMs = nowMs;
    this.advance(stalled ? pulled[0] : pulled.reduce((sum, ticks) => sum + ticks));
  }

  requestClose(): void {
    if (this.session) this.session.next.close = true;
    this.advance(1);
  }

  private greet(): void {
    if (!this.session) return;
    this.seat.reset();
    this.pulledTicks = [];
    this.outside.send({ type: "reset" });
    this.present(this.session, 0);
  }

  private advance(ticks: number): void {
    const { session } = this;
    if (session && !session.standing) this.present(session, session.advance(ticks));
  }

  private present(session: Session, updateMs: number): void {
    const startMs = this.outside.nowMs();
    const screen = session.draw(SOLO_PLAYER.id);
    const { stage, world } = session.simulation;
    const measures = { tick: world.tick, updateMs, drawMs: this.outside.nowMs() - startMs };
    this.outside.send(this.seat.frame(screen, stage, measures));
  }
}
