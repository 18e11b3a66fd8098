import type { Compression } from "../../assets/picture-codec";
import type { Stage } from "../../protocol/frame";
import type { GuestMessage } from "../../protocol/guest-messages";
import type { GameInfo, LinkEvent } from "../../protocol/link-messages";
import type { FromPresenter } from "../../protocol/presenter-messages";
import type { RecordedRun } from "../../protocol/queries";
import type { PlayerInfo } from "../../protocol/record";
import type { MatchPlan } from "../../protocol/runtime-messages";
import type { GameProgram } from "../../protocol/sandbox-messages";
import { withoutKnown, type Assets } from "../../protocol/script";
import type { PlayedSound } from "../../protocol/sounds";
import type { Mode } from "../../runtime/mode";
import type { Platform } from "../../runtime/platform";
import { hasKey } from "../../simulation/input/actions";
import type { Session } from "../../simulation/session";
import { viewStride } from "../packets/view-packet";
import { Advice } from "./advice";
import { CodeSeat } from "./code-seat";
import type { FeedTools, Turn } from "./feed";
import { FrameFeed } from "./frame-feed";
import { MatchLog } from "./match-log";
import { Outbox, OWN_PANEL } from "./outbox";
import { programOf } from "./program";
import { CannotSend, RollbackFeed } from "./rollback-feed";
import { Seating } from "./seating";
import { FrameSeat } from "./seats";
import { ViewFeed } from "./view-feed";

export interface MatchOptions extends Pick<MatchPlan, "host"> {
  toRelay(batch: Uint8Array): void;
  /** Called when there may be ticks to run again. */
  wake?(): void;
  /** How the host's own pictures are packed, if not as those of guests are. */
  ownCompression?: Compression;
  /** Set in an exported page, whose guests have the game's code already, and whose host is not its author. They are offered this. */
  shipped?: GameProgram;
}

/** Falling behind by less than this is a timer's jitter, which the next call makes up for. */
const MIN_SKIPPED_TICKS = 3;
/** From the first number of presenters on, and down to the second, the host's panel draws from views too, which spares the game process. */
const [CROWD, FEW] = [50, 40];

/** A state that cannot be sent is tried again after this long, and then half as often each time, since a try may cost much. */
const FIRST_RETRY_MS = 2000;

/**
 * Hosts a game for several people: it runs ticks when `advance` is called, and has a feed send each person frames, views or records.
 *
 * A match has three clocks, all counted in ticks. The game's tick counts the updates that have run, so it stops
 * after an error and goes back to 0 at a restart. The match tick follows real time whatever the game does.
 * Each guest who runs the code has a tick of its own, which began at 0 when it joined.
 *
 * Say that the match is at tick 1000, and that the game was stopped for 100 of them, so its own tick is 900. Packets
 * then carry `matchTick` 1000 and `gameTickOffset` -100. A guest presses Left at its own tick 40, and that arrives
 * at match tick 1003. Its jitter buffer allows one tick more and sets `inputOffset` to 964, so the press is played
 * at match tick 40 + 964 = 1004. From a packet with `matchTick` 1008, the guest knows that its input before its own
 * tick 1008 - 964 = 44 is included, and predicts from there.
 */
export class MatchHost implements Mode {
  readonly historySeconds = 0;
  saveName = "";
  private readonly seating: Seating;
  private readonly outbox: Outbox;
  private readonly advice: Advice;
  private readonly tools: FeedTools;
  private readonly frames: FrameFeed;
  private readonly startMs: number;
  private session: Session | undefined;
  private log: MatchLog | undefined;
  /** What guests may run, and what then feeds them. Undefined while they get frames. */
  private shared: { program: GameProgram; feed: ViewFeed | RollbackFeed } | undefined;
  /** The assets that the relay has, and the program that the host's panel has been told to run. Null is for a panel that may still run one of a process that died. */
  private sentAssets: Assets | undefined;
  private ownProgram: GameProgram | undefined | null = null;
  private retry = { atMs: Infinity, gapMs: FIRST_RETRY_MS };
  private matchTick = 0;
  private runsEachTick = true;
  private infoJson = "";
  private isHeld = false;

  constructor(
    private readonly platform: Platform,
    private readonly options: MatchOptions,
  ) {
    const { members } = (this.seating = new Seating(
      (connection) => (connection === OWN_PANEL && options.ownCompression) || platform,
      platform.nowMs,
      options.host,
    ));
    const outbox = (this.outbox = new Outbox(platform.send, options.toRelay));
    const advice = (this.advice = new Advice(platform));
    const drawThrew: FeedTools["drawThrew"] = (viewer, error) =>
      advice.drawThrew(members.get(viewer!)?.name, error);
    this.tools = { platform, outbox, drawThrew, hasAuthor: !options.shipped };
    this.frames = new FrameFeed(this.tools);
    this.startMs = platform.nowMs();
  }

  /** Ticks a second. It is 0 while the game has stopped, is held, or has no one to play or watch it. */
  get rate(): number {
    const { session } = this;
    const runs = session?.isRunning && this.seating.hasPeople && !this.isHeld;
    return runs ? session.simulation.game.fps : 0;
  }

  /**
   * How many ticks may be run together next. While all take views, no one sees the ticks between
   * two views, and running them back to back, with warm caches, takes half the CPU.
   */
  get batch(): number {
    const stride = viewStride(this.rate);
    return this.runsEachTick ? 1 : stride - (this.matchTick % stride);
  }

  firstPlayers(): PlayerInfo[] {
    return [];
  }

  run(session: Session): void {
    if (session !== this.session) this.log = new MatchLog(session);
    this.session = session;
    this.advice.forget();
    this.retry.gapMs = FIRST_RETRY_MS;
    this.share(session);
    this.play(session.simulation.effects.sounds);
    this.goOn();
  }

  /** A replay is watched as the host at first. */
  readonly recording = (): RecordedRun => ({
    ...this.log!.recording,
    viewer: this.options.host?.id ?? null,
  });

  suspend(): void {
    this.session?.suspend();
    this.flush();
  }

  /** A pull is answered by the next tick. */
  receive(message: FromPresenter): void {
    const { session } = this;
    if (message.type === "ready") {
      this.ownProgram = undefined;
      this.takeMessage(OWN_PANEL, { type: "sync" });
    } else if (message.type === "pull" || message.type === "input" || message.type === "sync")
      this.takeMessage(OWN_PANEL, message);
    else if (message.type === "answer") session?.answer(message.id, message.button);
    else if (message.type === "time" && message.action === "play" && session?.status === "failed") {
      session.skipFailure();
      this.goOn();
    }
  }

  requestClose(): void {
    this.session?.requestClose();
  }

  takeEvents(events: LinkEvent[]): void {
    const { seating, session } = this;
    const nowMs = this.platform.nowMs();
    for (const event of events) {
      if (event.type === "guest") this.takeMessage(event.connection, event.message, nowMs);
      else if (event.type === "hold") this.isHeld = event.isHeld;
      else if (event.type === "congested") {
        const seat = seating.seats.get(event.connection);
        if (seat) seat.congested = event.congested;
      } else {
        for (const connection of this.changeRoster(event)) this.reset(connection);
        if (session && this.tools.hasAuthor)
          this.advice.noteLag(
            session.simulation.game,
            seating.members.values(),
            this.shared !== undefined,
          );
      }
    }
    if (this.rate === 0) this.flush();
  }

  /** Runs the ticks that are due, and feeds those whose turn it is. */
  advance(ticks: number): void {
    const { session, seating, shared } = this;
    if (!session) return;
    const nowMs = this.platform.nowMs();
    const firstTick = (this.matchTick = this.matchTickAt(nowMs, ticks));
    const framed: [number, FrameSeat][] = [];
    const running: [number, CodeSeat][] = [];
    for (const entry of seating.seats) {
      if (entry[1] instanceof FrameSeat) framed.push(entry as [number, FrameSeat]);
      else if (entry[1].program === shared?.program.id) running.push(entry as [number, CodeSeat]);
    }

    const { sounds, updateMs } = session.advance(
      ticks,
      (record, inFull) => {
        const { game, world } = session.simulation;
        const [seats, seatsPads] = [game.players, !game.code.view];
        seating.fillRecord(record, {
          players: world.players,
          seats,
          seatsPads,
          nowMs,
          matchTick: this.matchTick,
          inFull,
        });
        // The relay cannot know which actions the game has, so it lets any well-formed name through.
        for (const [, change] of record.inputs ?? [])
          if (change.keys) change.keys = change.keys.filter((key) => hasKey(key, game.actions));
      },
      (record) => {
        this.matchTick++;
        if (shared?.feed instanceof RollbackFeed) shared.feed.noteTick(running, session, record);
      },
    );
    this.play(sounds);

    const { matchTick, stage } = this;
    const turn: Turn = {
      session,
      stage,
      updateMs,
      clocks: { matchTick, gameTickOffset: session.tick - matchTick },
      isDue: (own, stride) =>
        Math.floor((matchTick + own) / stride) > Math.floor((firstTick + own) / stride),
    };
    this.frames.send(framed, turn);
    if (session.isRunning) this.orFrames(() => shared?.feed.send(running, turn));
    if (session.isRunning && nowMs >= this.retry.atMs) this.share(session);
    this.runsEachTick = !(shared?.feed instanceof ViewFeed) || framed.some(([, { away }]) => !away);
    this.delegateOwnPicture(stage);
    this.flush();
  }

  /** What the stage is for everyone. A view shows one player, so no second one can share a screen with them. */
  private get stage(): Stage {
    const { stage, game } = this.session!.simulation;
    return {
      ...stage,
      game: this.saveName,
      typing: "off",
      seatsPads: stage.seatsPads && !game.code.view,
    };
  }

  /** Returns the connections that must begin anew. */
  private changeRoster(
    event: Extract<LinkEvent, { type: "roster" | "member" | "gone" }>,
  ): number[] {
    const { seating } = this;
    if (event.type === "member") return [seating.put(event.member) ?? []].flat();
    if (event.type === "gone") seating.remove(event.id);
    else seating.replaceAll(event.members);
    return event.type === "gone"
      ? []
      : [...seating.seats.keys()].filter((each) => each !== OWN_PANEL);
  }

  private takeMessage(
    connection: number,
    message: GuestMessage,
    nowMs: number = this.platform.nowMs(),
  ): void {
    const { seating } = this;
    const seat = seating.seats.get(connection);
    if (message.type === "input" && seat instanceof CodeSeat)
      seat.receiveInput(message, nowMs, this.matchTickAt(nowMs, 1));
    else if (message.type === "pull" && seat instanceof FrameSeat) seat.takePull(message, nowMs);
    else if (message.type === "sync" && seat) {
      const { driftedAt, program } = message;
      if (driftedAt === undefined) seating.reseat(connection, seat.viewer, program);
      else this.advice.drifted(seating.members.get(seat.viewer!)?.name ?? "A watcher", driftedAt);
      this.reset(connection);
    }
  }

  /** Offers guests the game's code, if it asks for that. */
  private share(session: Session): void {
    const { game } = session.simulation;
    this.shared = undefined;
    this.retry.atMs = Infinity;
    this.orFrames(() => {
      if (game.netcode === "frames") return;
      const feed = new (game.netcode === "views" ? ViewFeed : RollbackFeed)(this.tools);
      if (feed instanceof RollbackFeed) feed.packState(session);
      this.shared = {
        feed,
        program: this.options.shipped ?? programOf(game, this.platform.deflate),
      };
      this.advice.framesNoLonger();
    });
    this.offer();
  }

  /** Where the work finds that guests cannot run the game, they get frames until they can. */
  private orFrames(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof CannotSend)) return this.session!.fail(error);
      this.advice.framesInstead(error.message);
      this.retry = { atMs: this.platform.nowMs() + this.retry.gapMs, gapMs: 2 * this.retry.gapMs };
      this.shared = undefined;
      this.offer();
    }
  }

  private offer(): void {
    const program = this.shared?.program;
    const sent = program && withoutKnown(program, { assets: this.sentAssets });
    this.sentAssets = program?.assets;
    this.outbox.tellRelay({ type: "program", program: sent });
  }

  /** Only a frame has a message box, and only the game process stops at breakpoints. */
  private delegateOwnPicture({ dialog }: Stage): void {
    const { shared, seating, session, ownProgram } = this;
    const isCrowded =
      seating.seats.size >= (ownProgram ? FEW : CROWD) && seating.seats.has(OWN_PANEL);
    const delegates =
      isCrowded &&
      shared?.feed instanceof ViewFeed &&
      !dialog &&
      !session!.simulation.game.plainCopy;
    const program = delegates ? shared.program : undefined;
    if (program !== ownProgram)
      this.platform.send({ type: "run", program: (this.ownProgram = program) });
  }

  /** The game has started, or goes on after new code or an error. */
  private goOn(): void {
    for (const [connection, seat] of this.seating.seats) {
      if (seat instanceof CodeSeat || connection === OWN_PANEL) this.reset(connection);
      // Pulls that went unanswered while the game had stopped would otherwise stay in flight.
      else seat.credit ||= 1;
    }
    this.flush();
    this.options.wake?.();
  }

  /** A seat that runs the code gets its start from its feed. */
  private reset(connection: number): void {
    const { session, outbox } = this;
    const seat = this.seating.seats.get(connection)!;
    seat.reset();
    if (seat instanceof CodeSeat || (connection === OWN_PANEL && !session)) return;
    outbox.present(connection, { type: "reset" });
    if (connection === OWN_PANEL)
      outbox.present(connection, this.frames.frameFor(seat, session!.simulation, this.stage, 0));
  }

  private play(sounds: PlayedSound[]): void {
    const { seating } = this;
    const makesOwn = this.shared?.feed instanceof RollbackFeed;
    for (const sound of sounds) {
      for (const seat of sound.to === undefined
        ? seating.seats.values()
        : [seating.seatOf(sound.to)])
        if (!(makesOwn && seat instanceof CodeSeat)) seat?.queueSound(sound);
    }
  }

  /** The match tick to go on from, if `ticks` are due now. It skips the time in which the game ran none. */
  private matchTickAt(nowMs: number, ticks: number): number {
    const fps = this.session?.simulation.game.fps ?? 0;
    const due = Math.round(((nowMs - this.startMs) * fps) / 1000) - ticks;
    return due - this.matchTick >= MIN_SKIPPED_TICKS ? due : this.matchTick;
  }

  private flush(): void {
    if (this.session) {
      const { isRunning, simulation } = this.session;
      const { title, players, code, netcode } = simulation.game;
      const game: GameInfo = {
        title,
        players,
        padPlayers: this.seating.padPlayers,
        hasBot: Boolean(code.bot),
        netcode: this.shared ? netcode : "frames",
        stopped: !isRunning,
      };
      const infoJson = JSON.stringify(game);
      if (infoJson !== this.infoJson) this.outbox.tellRelay({ type: "game", game });
      this.infoJson = infoJson;
    }
    this.outbox.flush();
  }
}
