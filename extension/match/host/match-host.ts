import type { Frame, Stage } from "../../protocol/frame";
import { CROWDED_FPS, MAX_FULL_RATE_GUESTS } from "../../protocol/limits";
import type { GameInfo, LinkEvent } from "../../protocol/link-messages";
import type { FromPresenter } from "../../protocol/presenter-messages";
import type { PlayerInfo } from "../../protocol/record";
import type { MatchPlan } from "../../protocol/runtime-messages";
import type { PlayedSound } from "../../protocol/sounds";
import type { Mode } from "../../runtime/mode";
import type { Platform } from "../../runtime/platform";
import type { Session } from "../../simulation/session";
import { BatchWriter, RELAY_ADDRESS } from "../batch";
import { viewStride } from "../view-packet";
import { jsonToWire, packToWire } from "../wire";
import { Seating } from "./seating";
import { FrameSeat, ViewSeat } from "./seats";

export interface MatchOptions extends Omit<MatchPlan, "linkPath"> {
  toRelay(batch: Uint8Array): void;
  /** Called when there may be ticks to run again. */
  wake?(): void;
}

/** Falling behind by less than this is a timer's jitter, which the next call makes up for. */
const MIN_SKIPPED_TICKS = 3;

/**
 * Hosts a game for several people: it runs ticks when `advance` is called, and sends each person frames or views.
 *
 * A match has three clocks, all counted in ticks. The game's tick counts the updates that have run, so it stops
 * after an error and goes back to 0 at a restart. The match tick follows real time whatever the game does.
 * Each view guest has a tick of its own, which began at 0 when it joined.
 *
 * Say that the match is at tick 1000, and that the game was stopped for 100 of them, so its own tick is 900. Views
 * then carry `matchTick` 1000 and `gameTickOffset` -100. A guest presses Left at its own tick 40, and that arrives
 * at match tick 1003. Its jitter buffer allows one tick more and sets `inputOffset` to 964, so the press is played
 * at match tick 40 + 964 = 1004. From a view with `matchTick` 1008, the guest knows that its input before its own
 * tick 1008 - 964 = 44 is included, and predicts from there.
 */
export class MatchHost implements Mode {
  readonly historySeconds = 0;
  private readonly seating: Seating;
  private readonly outgoing = new BatchWriter();
  private session: Session | undefined;
  private matchTick = 0;
  private readonly startMs: number;
  private sendsFrames = true;
  private infoJson = "";
  private stageJson = "";

  constructor(
    private readonly platform: Platform,
    private readonly options: MatchOptions,
  ) {
    this.seating = new Seating(platform.deflate, options.host);
    this.startMs = platform.nowMs();
  }

  /** Ticks a second. It is 0 while the game has stopped, or has no one to play or watch it. */
  get rate(): number {
    const { session } = this;
    return session?.isRunning && this.seating.hasPeople ? session.simulation.game.fps : 0;
  }

  /**
   * How many ticks may be run together next. While nobody takes frames, no one sees the ticks between
   * two views, and running them back to back, with warm caches, takes half the CPU.
   */
  get batch(): number {
    const stride = viewStride(this.rate);
    return this.sendsFrames ? 1 : stride - (this.matchTick % stride);
  }

  firstPlayers(): PlayerInfo[] {
    return [];
  }

  run(session: Session): void {
    this.session = session;
    this.play(session.simulation.effects.sounds);
    this.resetOwnPresenter();
    // Pulls that went unanswered while the game had stopped would otherwise stay in flight.
    for (const seat of this.seating.guests.values()) {
      if (seat instanceof FrameSeat) seat.credit ||= 1;
    }
    this.flush();
    this.options.wake?.();
  }

  suspend(): void {
    this.session?.suspend();
    this.flush();
  }

  /** A pull is answered by the next tick. */
  receive(message: FromPresenter): void {
    if (message.type === "ready") this.resetOwnPresenter();
    else if (message.type === "pull") this.seating.local?.takePull(message, this.platform.nowMs());
    else if (message.type === "answer") this.session?.answer(message.id, message.button);
  }

  requestClose(): void {
    this.session?.requestClose();
  }

  takeEvents(events: LinkEvent[]): void {
    const { seating } = this;
    const nowMs = this.platform.nowMs();
    for (const event of events) {
      if (event.type === "roster") {
        seating.replaceAll(event.members);
        for (const connection of seating.guests.keys()) this.resetGuest(connection);
      } else if (event.type === "member") {
        const connection = seating.put(event.member);
        if (connection !== undefined) this.resetGuest(connection);
      } else if (event.type === "gone") seating.remove(event.id);
      else {
        const seat = seating.guests.get(event.connection);
        if (!seat) continue;
        if (event.type === "congested") seat.congested = event.congested;
        else if (event.message.type === "ready") this.resetGuest(event.connection);
        else if (event.message.type === "pull") {
          if (seat instanceof FrameSeat) seat.takePull(event.message, nowMs);
        } else if (event.message.type === "steer" && seat instanceof ViewSeat) {
          seat.receiveInput(event.message, nowMs, this.matchTickAt(nowMs, 1));
        }
      }
    }
    if (this.rate === 0) this.flush();
  }

  /** Runs the ticks that are due, and sends a frame or a view to those whose turn it is. */
  advance(ticks: number): void {
    const { session, seating } = this;
    if (!session) return;
    const nowMs = this.platform.nowMs();
    const firstTick = (this.matchTick = this.matchTickAt(nowMs, ticks));
    const { sounds, updateMs } = session.advance(ticks, (record, inFull) => {
      const { game, world } = session.simulation;
      const matchTick = this.matchTick++;
      seating.fillRecord(record, {
        players: world.players,
        seats: game.players,
        nowMs,
        matchTick,
        inFull,
      });
    });
    this.play(sounds);
    /** Whether these ticks include the turn of someone who is served every `stride` ticks. */
    const isDue = (turn: number, stride: number): boolean =>
      Math.floor((this.matchTick + turn) / stride) > Math.floor((firstTick + turn) / stride);

    const frameGuests: [number, FrameSeat][] = [];
    const viewGuests: [number, ViewSeat][] = [];
    const { stage } = this;
    // Frame guests take turns across the ticks. Views all go out in one, and share its work.
    const viewsDue = isDue(0, viewStride(stage.fps));
    const guestStage = { ...stage, dialog: null };
    const stageJson = JSON.stringify(guestStage);
    for (const [connection, seat] of seating.guests) {
      if (seat instanceof FrameSeat) frameGuests.push([connection, seat]);
      else {
        seat.needsFrame ||= stageJson !== this.stageJson;
        if (viewsDue && seat.wantsView) viewGuests.push([connection, seat]);
      }
    }
    this.stageJson = stageJson;
    this.sendsFrames = frameGuests.length > 0 || seating.local?.away === false;

    if (seating.local?.credit) this.platform.send(this.frameFor(seating.local, stage, updateMs));
    const stride =
      frameGuests.length > MAX_FULL_RATE_GUESTS ? Math.ceil(stage.fps / CROWDED_FPS) : 1;
    const frameStage = { ...guestStage, pullRate: Math.ceil(stage.fps / stride) };
    for (const [connection, seat] of frameGuests) {
      if (seat.credit === 0 || seat.congested || !isDue(connection, stride)) continue;
      this.outgoing.add(connection, packToWire(this.frameFor(seat, frameStage, updateMs)));
    }
    this.sendViews(session, viewGuests, guestStage);
    this.flush();
  }

  /** What the stage is for everyone. A view shows one player, so no second one can share a screen with them. */
  private get stage(): Stage {
    const { stage, game } = this.session!.simulation;
    return { ...stage, typing: "off", seatsPads: stage.seatsPads && !game.code.view };
  }

  private play(sounds: PlayedSound[]): void {
    const { seating } = this;
    for (const sound of sounds) {
      if (sound.to !== undefined) seating.seatOf(sound.to)?.queueSound(sound);
      else for (const seat of seating.all()) seat.queueSound(sound);
    }
  }

  /** The match tick to go on from, if `ticks` are due now. It skips the time in which the game ran none. */
  private matchTickAt(nowMs: number, ticks: number): number {
    const fps = this.session?.simulation.game.fps ?? 0;
    const due = Math.round(((nowMs - this.startMs) * fps) / 1000) - ticks;
    return due - this.matchTick >= MIN_SKIPPED_TICKS ? due : this.matchTick;
  }

  private frameFor(seat: FrameSeat, stage: Stage, updateMs: number): Frame {
    const session = this.session!;
    const { game, world } = session.simulation;
    const typing = game.inputUse.typingOf(seat.viewer, world.tick);
    const startMs = this.platform.nowMs();
    // A game may count on its viewer having joined, which happens in the next tick.
    const seated = seat.viewer === undefined || world.players.has(seat.viewer);
    const screen = seated ? seat.withOwnKeys(() => session.draw(seat.viewer)) : undefined;
    seat.credit--;
    return seat.frame(
      screen,
      { ...stage, typing },
      world.tick,
      updateMs,
      this.platform.nowMs() - startMs,
    );
  }

  private sendViews(session: Session, guests: [number, ViewSeat][], stage: Stage): void {
    const { simulation } = session;
    const { game, world } = simulation;
    const schema = game.code.view?.schema;
    if (!schema || guests.length === 0 || !session.isRunning) return;
    const { width, height } = world.size ?? game;
    const header = {
      matchTick: this.matchTick,
      gameTickOffset: world.tick - this.matchTick,
      width,
      height,
    };
    try {
      simulation.look((viewOf) => {
        for (const [connection, seat] of guests) {
          if (seat.needsFrame) {
            const frame = seat.frame(undefined, stage, world.tick);
            this.outgoing.add(connection, packToWire(frame));
            seat.needsFrame = false;
          }
          const view = viewOf(seat.viewer);
          this.outgoing.write(connection, (out) => seat.writeView(out, schema, header, view));
        }
      });
    } catch (error) {
      // An encoder that threw is out of step with its guest.
      for (const [connection] of guests) this.resetGuest(connection);
      session.fail(error);
    }
  }

  private resetGuest(connection: number): void {
    const seat = this.seating.guests.get(connection)!;
    seat.reset();
    this.outgoing.add(connection, jsonToWire({ type: "reset" }));
  }

  private resetOwnPresenter(): void {
    const { local } = this.seating;
    if (!local || !this.session) return;
    local.reset();
    this.platform.send({ type: "reset" });
    this.platform.send(this.frameFor(local, this.stage, 0));
  }

  private flush(): void {
    if (this.session) {
      const { isRunning, simulation } = this.session;
      const { title, players, code } = simulation.game;
      const fingerprint = code.view && this.options.fingerprint;
      const info: GameInfo = {
        title,
        players,
        padPlayers: this.seating.padPlayers,
        hasBot: Boolean(code.bot),
        fingerprint,
        stopped: !isRunning,
      };
      const infoJson = JSON.stringify(info);
      if (infoJson !== this.infoJson) this.outgoing.add(RELAY_ADDRESS, jsonToWire(info));
      this.infoJson = infoJson;
    }
    const bytes = this.outgoing.take();
    if (bytes.length > 0) this.options.toRelay(bytes);
  }
}
