import type { Screen } from "../engine";
import type { Clip, Frame } from "../protocol/frame";
import type { Pull } from "../protocol/input-schemas";
import { HISTORY_SECONDS, STALL_MS } from "../protocol/limits";
import type { FromPresenter, TimeAction } from "../protocol/presenter-messages";
import type { PlayerInfo } from "../protocol/record";
import type { PlayedSound } from "../protocol/sounds";
import type { Version } from "../simulation/history/timeline";
import type { LoadedGame } from "../simulation/loaded-game";
import { padPlayer, SOLO_PLAYER, soloPlayers } from "../simulation/players";
import type { Session } from "../simulation/session";
import { hashBytes, hashColors } from "../simulation/state/hash-bytes";
import type { Mode } from "./mode";
import type { Platform } from "./platform";
import { drawClip } from "./recordings";
import { Seat } from "./seat";
import { SplitScreen } from "./split-screen";
import { chosenViewers, viewersOf } from "./viewers";

/** While input is played again, a frame is shown this often. */
const CATCH_UP_MS = 50;

/** What the rewind tools hear of a game. */
export interface SoloObserver {
  /** While this is set, `onTick` is called after each tick that is played, and may pause the game. */
  readonly watchesTicks: boolean;
  onSession(session: Session): void;
  onTick(): void;
  onFrame(frame: Frame): void;
  /** While this is set, it is given the drawing of each viewer's picture to carry out. */
  aroundDraw?: (draw: () => Screen | undefined) => Screen | undefined;
}

/** Plays recorded ticks in place of new ones, as Loop does. */
export interface Playback {
  step(): PlayedSound[];
  /** The game has to go on in the present. */
  stop(): void;
}

/** The game of one presenter, outside any match. It runs as that presenter pulls, and can be paused and moved through its past. */
export class Solo implements Mode {
  observer: SoloObserver | undefined;
  /** While this is set, playing drops no future, and the player's input is ignored. */
  playback: Playback | undefined;
  saveName = "";
  readonly seat: Seat;
  private readonly split = new SplitScreen();
  private session: Session | undefined;
  /** Whether the player has stopped time. This outlasts an error and a reload, but not a restart. */
  private paused = false;
  /** What has been asked for since the last frame: the ticks of each pull, and a tick to go to. */
  private pulledTicks: number[] = [];
  private seekTarget: number | undefined;
  /** The tick that threw while input was being played again. The rest of that input is played after the fix. */
  private stoppedAt: number | undefined;
  private lastBatchMs = -Infinity;
  private pictureHash = 0;
  private hasIgnoredInput = false;

  constructor(
    private readonly platform: Platform,
    readonly historySeconds: number = HISTORY_SECONDS,
  ) {
    this.seat = new Seat(platform);
  }

  /** Whether time stands still, because the player has stopped it or because the game has. */
  get isStill(): boolean {
    return this.paused || !this.session?.isRunning;
  }

  /** Pauses at a tick, and shows it. */
  pauseAt(tick: number): void {
    this.seekTarget = tick;
    this.answerPulls();
  }

  /** Sends a frame of the tick that is shown. */
  redraw(): void {
    if (this.session) this.present(this.session, 0);
  }

  firstPlayers(game: LoadedGame): PlayerInfo[] {
    return soloPlayers(game.soloBots);
  }

  run(session: Session): void {
    const isNew = session !== this.session;
    const mayHaveInput = isNew ? !session.isReplay : session.tick === this.stoppedAt && this.paused;
    const hasInput = mayHaveInput && session.timeline.end > session.tick;
    this.stoppedAt = undefined;
    if (isNew) this.paused = hasInput;
    this.session = session;
    if (isNew) this.observer?.onSession(session);
    this.play(session.simulation.effects.sounds);
    this.platform.send({ type: "withdraw", kind: "rewind" });
    this.resetPresenter(session);
    if (hasInput) this.catchUp(session, session.tick);
    else this.prepareSeeksLater(session, session.version);
  }

  suspend(): void {
    this.session?.suspend();
  }

  receive(message: FromPresenter): void {
    const { session } = this;
    if (message.type === "pull") this.takePull(message);
    else if (!session) return;
    else if (message.type === "ready") this.resetPresenter(session);
    else if (message.type === "seek") this.seekTarget = message.tick;
    else if (message.type === "time") this.control(session, message.action);
    else if (message.type === "answer" && session.answer(message.id, message.button)) {
      if (this.returnToPresent(session)) this.present(session, this.advance(session, 1));
    }
  }

  /** Answers all the pulls, or seeks, received so far with one frame. */
  answerPulls(): void {
    const { session, pulledTicks: pulled, seekTarget } = this;
    this.pulledTicks = [];
    this.seekTarget = undefined;
    if (!session) return;
    if (seekTarget !== undefined) {
      this.paused = true;
      session.seek(seekTarget);
      return this.present(session, 0, seekTarget);
    }
    if (pulled.length === 0 || !session.isRunning) return;
    const nowMs = this.platform.nowMs();
    const stalled = nowMs - this.lastBatchMs > STALL_MS;
    this.lastBatchMs = nowMs;
    const ticks = stalled ? pulled[0] : pulled.reduce((sum, count) => sum + count);
    const step = this.observer?.watchesTicks ? 1 : ticks;
    let updateMs = 0;
    for (let ran = 0; ran < ticks && !this.isStill; ran += step) {
      updateMs = this.advance(session, step);
      this.observer?.onTick();
    }
    this.present(session, updateMs);
  }

  requestClose(): void {
    const { session } = this;
    if (session?.isReplay) return this.platform.send({ type: "quit" });
    if (!session || !this.returnToPresent(session)) return;
    session.requestClose();
    this.present(session, this.advance(session, 1));
  }

  clip(): Clip | undefined {
    const { session, seat, platform } = this;
    return session && seat.withOwnKeys(() => drawClip(session, platform));
  }

  private takePull(pull: Pull): void {
    const remapped = this.seat.accept(pull, this.platform.nowMs());
    // The past is drawn with the new names too, so it no longer looks as it did.
    if (remapped) this.session?.timeline.forgetPictures(0);
    // A pull with no tick only says which keys a paused player has.
    if (pull.ticks > 0 || remapped) this.pulledTicks.push(pull.ticks);
  }

  private control(session: Session, action: TimeAction): void {
    // A drag of the slider that is still waiting comes first.
    if (this.seekTarget !== undefined) this.answerPulls();
    const { isStill } = this;
    if (action === "undoNan") session.undoNan();
    if (action === "undoNan" || action === "play" || (action === "toggle" && isStill))
      this.resume(session);
    else this.paused = true;
    if (action === "back") session.seek(session.tick - 1);
    if (action === "forward") this.stepForward(session);
    this.present(session, 0, action === "back" ? session.tick : undefined);
  }

  /** Playing on from the past drops the future. A replay plays its future instead. */
  private resume(session: Session): void {
    if (session.status === "suspended") return;
    session.recover();
    this.paused = false;
    if (this.playback) return;
    if (!session.isReplay) session.dropFuture();
    else if (session.tick === session.timeline.end) session.seek(0);
  }

  private stepForward(session: Session): void {
    if (session.tick < session.timeline.end) session.stepRecorded();
    else if (!session.isReplay) {
      session.recover();
      this.advance(session, 1);
    }
  }

  /**
   * Readies the game for a tick that must not wait for a pull, as for an answer or a request to close.
   * It has to run in the present, since a tick in the past would drop the future. False if none can run.
   */
  private returnToPresent(session: Session): boolean {
    if (!session.isRunning) return false;
    this.playback?.stop();
    this.seekTarget = undefined;
    if (session.tick < session.timeline.end) session.seek(session.timeline.end);
    // New code may throw on the way there.
    if (session.isRunning) this.resume(session);
    else this.present(session, 0);
    return session.isRunning;
  }

  /** Returns the time that a tick took. */
  private advance(session: Session, ticks: number): number {
    if (this.playback) {
      for (let i = 0; i < ticks && this.playback && session.isRunning; i++) {
        this.seat.input.take();
        this.hasIgnoredInput = true;
        this.play(this.playback.step());
      }
      return 0;
    }
    if (session.isReplay) {
      const { end } = session.timeline;
      for (let i = 0; i < ticks && session.tick < end && session.isRunning; i++) {
        this.play(session.stepRecorded());
      }
      this.paused = session.tick === end;
      return 0;
    }
    const nowMs = this.platform.nowMs();
    const { sounds, updateMs } = session.advance(ticks, (record, inFull) => {
      const change = this.seat.input.take(inFull || this.hasIgnoredInput);
      this.hasIgnoredInput = false;
      if (change) record.inputs = [[SOLO_PLAYER.id, change]];
      const { game, world } = session.simulation;
      const bots = (): PlayerInfo[] => soloPlayers(game.soloBots).slice(1);
      const tick = { players: world.players, seats: game.players, nowMs, inFull, bots };
      this.seat.couch.fillRecord(record, tick, (pad) =>
        padPlayer(pad, world.players, game.soloBots),
      );
    });
    this.play(sounds);
    return updateMs;
  }

  private play(sounds: PlayedSound[]): void {
    if (this.paused) return;
    for (const sound of sounds)
      if (sound.to === undefined || this.hears(sound.to)) this.seat.queueSound(sound);
  }

  /** All the people of a solo game share its loudspeaker. A replay that is watched as one player has that player's sounds. */
  private hears(player: number): boolean {
    const { simulation } = this.session!;
    return chosenViewers.has(simulation.game.origin)
      ? viewersOf(simulation).includes(player)
      : simulation.world.players.get(player)?.isBot === false;
  }

  /** Runs a session's input up to its end, showing where it has got to, and then plays on. It stops if the author goes elsewhere. */
  private catchUp(session: Session, reached: number): void {
    const { platform } = this;
    const { timeline } = session;
    if (session !== this.session || session.tick !== reached || !this.paused) return;
    const untilMs = platform.nowMs() + CATCH_UP_MS;
    do {
      session.seek(Math.min(timeline.nextDue, timeline.end));
      session.recorder.reportOnTheWay(session.simulation);
    } while (
      session.isRunning &&
      session.tick === timeline.latest.tick &&
      session.tick < timeline.end &&
      platform.nowMs() < untilMs
    );
    const { tick, isRunning } = session;
    if (isRunning && tick < timeline.end && tick > reached)
      platform.soon(() => this.catchUp(session, tick));
    else if (isRunning) {
      session.dropFuture();
      session.recorder.mark({ simulation: session.simulation, version: session.version });
      this.paused = false;
    } else this.stoppedAt = tick;
    this.present(session, 0);
  }

  /** While a slider is dragged, the next version is already waiting. The second turn lets it come first. */
  private prepareSeeksLater(session: Session, version: Version): void {
    const { soon } = this.platform;
    if (version.isDraft) soon(() => soon(() => this.prepareSeeks(session, version)));
    else this.prepareSeeks(session, version);
  }

  /** Uses idle time to work out the future under new code, until newer code or another session comes. */
  private prepareSeeks(session: Session, version: Version): void {
    const isCurrent = session === this.session && version === session.version;
    if (isCurrent && (this.paused || session.isReplay) && session.prepareFuture()) {
      this.platform.soon(() => this.prepareSeeks(session, version));
    }
  }

  /** Sends all anew, to a presenter that has just loaded or whose game has new code. */
  private resetPresenter(session: Session): void {
    this.seat.reset();
    this.pulledTicks = [];
    this.platform.send({ type: "reset" });
    this.present(session, 0);
  }

  /** `seekTarget` is the tick that was asked for, if the frame answers a seek. */
  private present(session: Session, updateMs: number, seekTarget?: number): void {
    const startMs = this.platform.nowMs();
    const screen = this.split.draw(session.simulation, (viewer) => {
      const draw = (): Screen | undefined => session.draw(viewer, seekTarget !== undefined);
      return this.seat.withOwnKeys(
        () => (this.observer?.aroundDraw ? this.observer.aroundDraw(draw) : draw()),
        (pad) =>
          padPlayer(pad, session.simulation.world.players, session.simulation.game.soloBots).id,
      );
    });
    const { tick, timeline, isReplay } = session;
    const { stage, world, game } = session.simulation;
    this.seat.sounds.follow(world.loops, (player) => this.hears(player), game.assets);
    if (isReplay || tick < timeline.end) stage.dialog = null;
    stage.isFull &&= ![...world.players.values()].some(({ isBot }) => isBot);
    stage.game = this.saveName;
    if (isReplay) stage.caption = `Replay: ${stage.caption}`;
    const frame = this.seat.frame(screen, stage, tick, updateMs, this.platform.nowMs() - startMs);
    frame.time = {
      first: timeline.first,
      end: timeline.end,
      paused: this.paused,
      isReplay,
      seekTarget,
    };
    if (this.playback) frame.time.keepsFuture = true;
    if (screen) this.checkPicture(session, frame, screen);
    else frame.time.isUndrawn = true;
    this.observer?.onFrame(frame);
    this.platform.send(frame);
  }

  /** Equal states do not prove equal pictures, so the past is compared with what was really shown. */
  private checkPicture(
    { timeline, tick, isReplay, recorder: { determinism }, simulation }: Session,
    { picture }: Frame,
    { pixels }: Screen,
  ): void {
    // With a palette the data is far shorter than the pixels. Without one, it depends on the picture before.
    if (picture) this.pictureHash = picture.colors ? hashBytes(picture.data) : hashColors(pixels);
    if (isReplay) return;
    const shown = timeline.pictures.get(tick);
    if (shown === undefined || !this.paused)
      return void timeline.pictures.set(tick, this.pictureHash);
    // What draw keeps for itself, such as a count of frames, does not go back with the game.
    const hasCaches = !simulation.game.scope.caches.isEmpty;
    if (shown === this.pictureHash || determinism.hasFailed || hasCaches) return;
    if (!determinism.repeatsAt(tick, simulation)) return;
    const text =
      "The game is not deterministic: this is not the picture that it showed at this moment. " +
      "Does draw change a variable that update changes too?";
    this.platform.send({ type: "notice", notice: { kind: "rewind", text } });
  }
}
