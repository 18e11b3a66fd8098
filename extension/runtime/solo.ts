import type { Clip } from "./clip-recorder";
import type { Frame } from "../protocol/frame";
import type { Pull } from "../protocol/input-schemas";
import { HISTORY_SECONDS, STALL_MS } from "../protocol/limits";
import type { PresenterMessage, TimeAction } from "../protocol/presenter-messages";
import type { PlayerInfo, TickRecord } from "../protocol/record";
import type { LoadedGame } from "../simulation/loaded-game";
import { takeAnswer, type Play } from "./mode";
import { SOLO_PLAYER, soloPlayers } from "../simulation/players";
import { drawClip } from "./recordings";
import { Rewinder } from "../simulation/history/rewind";
import { Seat } from "./seat";
import type { Session, Surroundings } from "../simulation/session";
import { hashBytes } from "../simulation/state/hash";
import type { PlayedSound } from "../simulation/played-sound";

/** One person's game. It runs as their presenter pulls, and can be paused and moved through its past. */
export class Solo implements Play {
  readonly historySeconds = HISTORY_SECONDS;
  private readonly seat: Seat;
  private session: Session | undefined;
  private rewinder!: Rewinder;
  private paused = false;
  /** Set while the newest code has failed to load, so that there is nothing to play on with. */
  private halted = false;
  private pulledTicks: number[] = [];
  private soughtTick: number | undefined;
  private lastBatchMs = -Infinity;
  private pictureHash = 0;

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
    if (!this.paused && (sound.to ?? SOLO_PLAYER.id) === SOLO_PLAYER.id) this.seat.hear(sound);
  }

  restate(): void {
    this.seat.input.restate();
  }

  /** A reload leaves a paused game paused. A restart does not. */
  run(session: Session): void {
    if (session !== this.session) this.paused = false;
    this.session = session;
    this.rewinder = new Rewinder(session, this.outside);
    this.halted = session.standing = false;
    this.outside.send({ type: "withdraw", kind: "rewind" });
    this.greet();
    this.prepareFuture(this.rewinder);
  }

  halt(): void {
    this.halted = true;
    if (this.session) this.session.standing = true;
  }

  receive(message: PresenterMessage): void {
    const { session } = this;
    if (message.type === "pull") this.takePull(message);
    else if (!session) return;
    else if (message.type === "ready") this.greet();
    else if (message.type === "seek") this.soughtTick = message.tick;
    else if (message.type === "time") this.control(session, message.action);
    else if (message.type === "answer" && takeAnswer(session, message.id, message.button))
      this.wake(session);
  }

  /** Answers all the pulls, or seeks, received so far with one frame. */
  answerPulls(): void {
    const { session, pulledTicks: pulled, soughtTick } = this;
    this.pulledTicks = [];
    this.soughtTick = undefined;
    if (!session) return;
    if (soughtTick !== undefined) {
      this.paused = true;
      this.rewinder.seek(soughtTick);
      return this.present(session, 0, soughtTick);
    }
    if (pulled.length === 0 || session.standing) return;
    const nowMs = this.outside.nowMs();
    const stalled = nowMs - this.lastBatchMs > STALL_MS;
    this.lastBatchMs = nowMs;
    const ticks = stalled ? pulled[0] : pulled.reduce((sum, count) => sum + count);
    this.present(session, this.paused ? 0 : this.advance(session, ticks));
  }

  requestClose(): void {
    const { session } = this;
    if (!session) return;
    if (session.isReplay) return this.outside.send({ type: "quit" });
    session.next.close = true;
    this.wake(session);
    // A game that has failed before it could answer must not close by surprise once it is mended.
    if (session.standing) delete session.next.close;
  }

  clip(): Clip | undefined {
    const { session, seat, rewinder, outside } = this;
    return session && seat.withOwnKeys(() => drawClip(session, rewinder, outside.deflate));
  }

  private takePull(pull: Pull): void {
    const remapped = this.seat.accept(pull, this.outside.nowMs());
    // The past is drawn with the new names too, so it no longer looks as it did.
    if (remapped) this.session?.timeline.forgetPictures(0);
    // A pull with no tick only says which keys a paused player has.
    if (pull.ticks > 0 || remapped) this.pulledTicks.push(pull.ticks);
  }

  private control(session: Session, action: TimeAction): void {
    // A drag of the slider that is still waiting comes first.
    if (this.soughtTick !== undefined) this.answerPulls();
    const stands = this.paused || session.standing;
    if (action === "play" || (action === "toggle" && stands)) this.resume(session);
    else this.paused = true;
    if (action === "back") this.rewinder.seek(session.tick - 1);
    if (action === "forward") this.stepForward(session);
    this.present(session, 0, action === "back" ? session.tick : undefined);
  }

  /** Playing on from the past drops the future. A replay plays its future instead. */
  private resume(session: Session): void {
    if (this.halted) return;
    if (!session.isReplay) session.dropFuture();
    else if (session.tick === session.timeline.end) this.rewinder.seek(0);
    this.paused = false;
    this.recover(session);
  }

  private recover(session: Session): void {
    if (session.standing) this.outside.send({ type: "recovered" });
    session.standing = false;
  }

  private stepForward(session: Session): void {
    if (session.tick < session.timeline.end) this.rewinder.step();
    else if (!this.halted && !session.isReplay) {
      this.recover(session);
      session.advance(1);
    }
  }

  /**
   * Runs a tick at once, for a request or an answer that must not wait for a pull. It runs in the
   * present, since a tick in the past would drop the future.
   */
  private wake(session: Session): void {
    if (session.standing) return;
    this.soughtTick = undefined;
    if (session.tick < session.timeline.end) this.rewinder.seek(session.timeline.end);
    // New code may throw on the way there.
    if (session.standing) return this.present(session, 0);
    this.resume(session);
    this.present(session, session.advance(1));
  }

  private advance(session: Session, ticks: number): number {
    if (!session.isReplay) return session.advance(ticks);
    const { end } = session.timeline;
    for (let i = 0; i < ticks && session.tick < end && !session.standing; i++) {
      for (const sound of this.rewinder.step().sounds) this.hear(sound);
    }
    this.paused = session.tick === end;
    return 0;
  }

  private prepareFuture(rewinder: Rewinder): void {
    if (
      rewinder === this.rewinder &&
      (this.paused || this.session?.isReplay) &&
      rewinder.prepare()
    ) {
      this.outside.soon(() => this.prepareFuture(rewinder));
    }
  }

  private greet(): void {
    this.seat.reset();
    this.pulledTicks = [];
    this.outside.send({ type: "reset" });
    this.present(this.session!, 0);
  }

  /** `sought` is the tick that was asked for, if the frame answers a seek. */
  private present(session: Session, updateMs: number, sought?: number): void {
    const startMs = this.outside.nowMs();
    const screen = this.seat.withOwnKeys(() => session.draw(SOLO_PLAYER.id, sought !== undefined));
    const { tick, timeline, isReplay } = session;
    const { stage } = session.simulation;
    if (isReplay || tick < timeline.end) stage.dialog = null;
    if (isReplay) stage.caption = `Replay: ${stage.caption}`;
    const frame = this.seat.frame(screen, stage, {
      tick,
      updateMs,
      drawMs: this.outside.nowMs() - startMs,
    });
    frame.time = {
      first: timeline.first,
      end: timeline.end,
      paused: this.paused,
      isReplay,
      sought,
    };
    if (screen) this.checkPicture(session, frame);
    this.outside.send(frame);
  }

  /** Equal states do not prove equal pictures, so the past is compared with what was really shown. */
  private checkPicture({ timeline, tick, isReplay }: Session, { picture }: Frame): void {
    if (picture) this.pictureHash = hashBytes(picture.data);
    if (isReplay) return;
    const shown = timeline.pictures.get(tick);
    if (shown === undefined || !this.paused)
      return void timeline.pictures.set(tick, this.pictureHash);
    if (shown === this.pictureHash || this.rewinder.flawed) return;
    const text =
      "The game is not deterministic: this is not the picture that it showed at this moment. " +
      "Does it read the clock, or a module-level variable that changes?";
    this.outside.send({ type: "notice", notice: { kind: "rewind", text } });
  }
}
