import type { Frame, Stage } from "../../protocol/frame";
import { CROWDED_FPS, MAX_FULL_RATE_GUESTS } from "../../protocol/limits";
import { ParcelWriter, RELAY_ADDRESS } from "../../protocol/link-messages";
import type { GameInfo, LinkEvent, Member } from "../../protocol/link-messages";
import { jsonToWire, packToWire } from "../wire";
import type { PresenterMessage } from "../../protocol/presenter-messages";
import type { PlayerInfo, TickRecord } from "../../protocol/record";
import { takeAnswer, type Play } from "../../runtime/mode";
import type { Session, Surroundings } from "../../simulation/session";
import type { PlayedSound } from "../../simulation/played-sound";
import { FrameSeat, ViewSeat } from "./seats";
import { Seating } from "./seating";
import { viewStride } from "../view-packet";

export interface MatchOptions {
  /** The person at the host's own panel, if there is one. */
  host?: Member;
  /** Of a built-in game, which guests may have too. */
  fingerprint?: string;
  toRelay(parcels: Uint8Array): void;
}

/** Less than this is a timer's jitter, which the next call makes up for. */
const MIN_LOST_BEATS = 3;

/** A game for several people, which runs on a clock of its own and serves each of them. */
export class Match implements Play {
  private readonly seating: Seating;
  private readonly parcels = new ParcelWriter();
  private session: Session | undefined;
  /** The match's clock, in ticks. Like a guest's, it goes on through stalls and restarts. */
  private beat = 0;
  private readonly startMs: number;
  private nowMs = 0;
  private sendsFrames = true;
  private infoJson = "";
  private stageJson = "";

  constructor(
    private readonly outside: Surroundings,
    private readonly options: MatchOptions,
  ) {
    this.seating = new Seating(outside.deflate, options.host);
    this.startMs = outside.nowMs();
  }

  /** Ticks a second. It is 0 while the game stands still, or has no one to play or watch it. */
  get rate(): number {
    const { session } = this;
    return session && !session.standing && this.seating.hasPeople ? session.simulation.game.fps : 0;
  }

  /**
   * How many ticks may be run together next. While nobody takes frames, no one sees the ticks between
   * two views, and running them back to back, with warm caches, takes half the CPU.
   */
  get batch(): number {
    const stride = viewStride(this.rate);
    return this.sendsFrames ? 1 : stride - (this.beat % stride);
  }

  firstPlayers(): PlayerInfo[] {
    return [];
  }

  fillRecord(record: TickRecord): void {
    const { seating, nowMs } = this;
    const { players } = this.session!.simulation.world;
    seating.reconcile(players, record);
    const inputs: Required<TickRecord>["inputs"] = [];
    const take = (seat: FrameSeat | ViewSeat): void => {
      const change = seat.takeInput(nowMs, this.beat);
      if (change && seat.viewer !== undefined) inputs.push([seat.viewer, change]);
    };
    if (seating.local) take(seating.local);
    for (const seat of seating.guests.values()) take(seat);
    if (inputs.length > 0) record.inputs = inputs;
    this.beat++;
  }

  hear(sound: PlayedSound): void {
    const { seating } = this;
    if (sound.to !== undefined) return seating.seatOf(sound.to)?.hear(sound);
    seating.local?.hear(sound);
    for (const seat of seating.guests.values()) seat.hear(sound);
  }

  restate(): void {
    this.seating.changed = true;
    this.seating.local?.restate();
    for (const seat of this.seating.guests.values()) seat.restate();
  }

  run(session: Session): void {
    this.session = session;
    session.standing = false;
    this.greetHost();
    // Pulls that went unanswered while the game stood still would otherwise stay in flight.
    for (const seat of this.seating.guests.values())
      if (seat instanceof FrameSeat) seat.credit ||= 1;
    this.flush();
  }

  halt(): void {
    if (this.session) this.session.standing = true;
    this.flush();
  }

  receive(message: PresenterMessage): void {
    if (message.type === "ready") this.greetHost();
    else if (message.type === "pull") this.seating.local?.pulled(message, this.outside.nowMs());
    else if (message.type === "answer" && this.session) {
      takeAnswer(this.session, message.id, message.button);
    }
  }

  /** In a match, pulls are answered by the next tick. */
  answerPulls(): void {}

  requestClose(): void {
    if (this.session) this.session.next.close = true;
  }

  takeEvents(events: LinkEvent[]): void {
    const { seating } = this;
    const nowMs = this.outside.nowMs();
    for (const event of events) {
      if (event.type === "roster") {
        seating.replaceAll(event.members);
        for (const connection of seating.guests.keys()) this.greet(connection);
      } else if (event.type === "member") {
        const connection = seating.put(event.member);
        if (connection !== undefined) this.greet(connection);
      } else if (event.type === "gone") seating.remove(event.id);
      else {
        const seat = seating.guests.get(event.connection);
        if (!seat) continue;
        if (event.type === "congested") seat.congested = event.congested;
        else if (event.message.type === "ready") this.greet(event.connection);
        else if (event.message.type === "pull") {
          if (seat instanceof FrameSeat) seat.pulled(event.message, nowMs);
        } else if (seat instanceof ViewSeat)
          seat.steered(event.message, nowMs, this.beatAt(nowMs, 1));
      }
    }
    if (this.rate === 0) this.flush();
  }

  /** Runs the ticks that are due, and sends a frame or a view to those whose turn it is. */
  advance(ticks: number): void {
    const { session, seating } = this;
    if (!session) return;
    this.nowMs = this.outside.nowMs();
    const firstBeat = (this.beat = this.beatAt(this.nowMs, ticks));
    const updateMs = session.advance(ticks);
    const isDue = (turn: number, stride: number): boolean =>
      Math.floor((this.beat + turn) / stride) > Math.floor((firstBeat + turn) / stride);

    const frameGuests: [number, FrameSeat][] = [];
    const viewGuests: [number, ViewSeat][] = [];
    const { stage } = session.simulation;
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

    if (seating.local?.credit) this.outside.send(this.frameFor(seating.local, stage, updateMs));
    const stride =
      frameGuests.length > MAX_FULL_RATE_GUESTS ? Math.ceil(stage.fps / CROWDED_FPS) : 1;
    const frameStage = { ...guestStage, pullRate: Math.ceil(stage.fps / stride) };
    for (const [connection, seat] of frameGuests) {
      if (seat.credit === 0 || seat.congested || !isDue(connection, stride)) continue;
      this.parcels.add(connection, packToWire(this.frameFor(seat, frameStage, updateMs)));
    }
    this.sendViews(session, viewGuests, guestStage);
    this.flush();
  }

  /** The beat of the next tick, if `ticks` are due now. Beats in which no tick ran are skipped. */
  private beatAt(nowMs: number, ticks: number): number {
    const fps = this.session?.simulation.game.fps ?? 0;
    const due = Math.round(((nowMs - this.startMs) * fps) / 1000) - ticks;
    return due - this.beat >= MIN_LOST_BEATS ? due : this.beat;
  }

  private frameFor(seat: FrameSeat, stage: Stage, updateMs: number): Frame {
    const session = this.session!;
    const { world } = session.simulation;
    const startMs = this.outside.nowMs();
    // A game may count on its viewer having joined, which happens in the next tick.
    const seated = seat.viewer === undefined || world.players.has(seat.viewer);
    const screen = seated ? seat.withOwnKeys(() => session.draw(seat.viewer)) : undefined;
    seat.credit--;
    return seat.frame(screen, stage, {
      tick: world.tick,
      updateMs,
      drawMs: this.outside.nowMs() - startMs,
    });
  }

  private sendViews(session: Session, guests: [number, ViewSeat][], stage: Stage): void {
    const { simulation } = session;
    const { game, world } = simulation;
    const schema = game.code.view?.schema;
    if (!schema || guests.length === 0 || session.standing) return;
    const { width, height } = world.size ?? game;
    const moment = { beat: this.beat, tickShift: world.tick - this.beat, width, height };
    try {
      simulation.look((viewOf) => {
        for (const [connection, seat] of guests) {
          if (seat.needsFrame) {
            const frame = seat.frame(undefined, stage, {
              tick: world.tick,
              updateMs: 0,
              drawMs: 0,
            });
            this.parcels.add(connection, packToWire(frame));
            seat.needsFrame = false;
          }
          const view = viewOf(seat.viewer);
          this.parcels.write(connection, (out) => seat.writeView(out, schema, moment, view));
        }
      });
    } catch (error) {
      // An encoder that threw is out of step with its guest.
      for (const [connection] of guests) this.greet(connection);
      session.fail(error);
    }
  }

  private greet(connection: number): void {
    const seat = this.seating.guests.get(connection)!;
    seat.reset();
    this.parcels.add(connection, jsonToWire({ type: "reset" }));
  }

  private greetHost(): void {
    const { local } = this.seating;
    if (!local || !this.session) return;
    local.reset();
    this.outside.send({ type: "reset" });
    this.outside.send(this.frameFor(local, this.session.simulation.stage, 0));
  }

  private flush(): void {
    if (this.session) {
      const { standing, simulation } = this.session;
      const { title, players, code } = simulation.game;
      const fingerprint = code.view && this.options.fingerprint;
      const info: GameInfo = { title, players, hasBot: Boolean(code.bot), fingerprint, standing };
      const infoJson = JSON.stringify(info);
      if (infoJson !== this.infoJson) this.parcels.add(RELAY_ADDRESS, jsonToWire(info));
      this.infoJson = infoJson;
    }
    const bytes = this.parcels.take();
    if (bytes.length > 0) this.options.toRelay(bytes);
  }
}
