import { inflateSync, strFromU8 } from "fflate";
import type { Screen } from "../../engine";
import { MAX_SOUNDS_PER_FRAME } from "../../protocol/limits";
import type { Origin } from "../../protocol/record";
import type { FromSandbox, GameProgram, ToSandbox } from "../../protocol/sandbox-messages";
import type { SoundEvent } from "../../protocol/sound-schemas";
import { matchPadId } from "../../runtime/couch";
import { afterBacklog, type Platform } from "../../runtime/platform";
import { Seat } from "../../runtime/seat";
import { TokenBucket } from "../../runtime/token-bucket";
import type { LoadedGame } from "../../simulation/loaded-game";
import { TICKS_TAG, type GuestNews } from "../packets/packet";
import { fromWire } from "../wire";
import { InputSender } from "./input-sender";
import { Drift, type GuestNetcode, type Shown } from "./netcode";
import type { Rollback } from "./rollback";
import { RollbackGuest } from "./rollback-guest";
import { SoundLedger } from "./sound-ledger";
import { ViewGuest } from "./view-guest";

export interface GuestPlatform extends Omit<Platform, "send" | "describe"> {
  send(message: FromSandbox): void;
}

/** A game that drifts more often than this plays better from frames. */
const [DRIFTS_IN_A_ROW, DRIFTS_PER_SECOND] = [5, 0.1];
/** So does one that takes this long, in so many frames in a row. */
const [SLOW_FRAME_MS, MAX_SLOW_FRAMES] = [100, 30];
/** And one whose `draw` throws for this long. It may do so on this machine alone. */
const MAX_UNDRAWN_SECONDS = 10;

/** What runs in a guest's sandbox: it takes pulls from the page and packets from the host, and gives frames and input. */
export class GuestRuntime {
  netcode: GuestNetcode | undefined;
  private readonly seat: Seat;
  private readonly drifts = new TokenBucket(DRIFTS_IN_A_ROW, DRIFTS_PER_SECOND);
  private readonly answerSoon: () => void;
  private program!: GameProgram;
  private loaded: { game: LoadedGame; ledger: SoundLedger } | undefined;
  /** It outlasts a drift, since a match is better taken over from a state that has drifted than not at all. */
  private rollback: Rollback | undefined;
  private sender: InputSender | undefined;
  /** Sounds from the host's frames. It has chosen the slots of their samples. */
  private passedOn: SoundEvent[] = [];
  private pulledTicks: number | undefined;
  private viewer: number | undefined;
  private saveName = "";
  private lastPull = 0;
  private slowFrames = 0;
  private undrawnTicks = 0;

  constructor(private readonly platform: GuestPlatform) {
    this.seat = new Seat(platform);
    this.answerSoon = afterBacklog(platform, () => this.guarded(() => this.answerPulls()));
  }

  receive(message: ToSandbox): void {
    if (message.type === "load") {
      this.program = message;
      this.platform.send({ type: "sync" });
    } else if (message.type === "packet") this.guarded(() => this.takePacket(message.bytes));
    else if (message.type === "handOver") this.handOver();
    else {
      this.seat.accept(message, this.platform.nowMs());
      this.sender?.notePads(message.pads);
      this.lastPull = message.id;
      this.pulledTicks = (this.pulledTicks ?? 0) + message.ticks;
      this.answerSoon();
    }
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.netcode = undefined;
      const mends = error instanceof Drift && this.drifts.take(this.platform.nowMs());
      this.platform.send(mends ? { type: "sync", driftedAt: error.tick } : { type: "failed" });
    }
  }

  private handOver(): void {
    try {
      const { origin } = this.loaded!.game;
      this.platform.send({ type: "state", origin, start: this.rollback!.confirmedState() });
    } catch {
      this.platform.send({ type: "failed" });
    }
  }

  private takePacket(bytes: Uint8Array): void {
    if (bytes[0] === TICKS_TAG) {
      if (!this.netcode) return;
      this.netcode.takePacket(bytes.subarray(1), this.sender!.realTick);
      return this.sender!.notePacket();
    }
    const news = fromWire(bytes) as GuestNews;
    if (news.type === "start") return this.start(news);
    this.netcode?.takeFrame?.(news);
    this.passedOn = [...this.passedOn, ...news.sounds].slice(-MAX_SOUNDS_PER_FRAME);
  }

  private start({ origin, viewer, state, saveName }: Extract<GuestNews, { type: "start" }>): void {
    const { platform, seat } = this;
    const { game, ledger } = this.load(origin);
    [this.viewer, this.saveName] = [viewer, saveName];
    this.netcode = state
      ? new RollbackGuest(game, viewer, state, ledger)
      : new ViewGuest(game, viewer);
    this.rollback = this.netcode instanceof RollbackGuest ? this.netcode.rollback : undefined;
    this.sender ??= new InputSender(seat.input, game.fps, platform.nowMs, (input) => {
      if (Object.keys(input.change).length > 0) this.netcode?.noteInput(input.at, input.change);
      platform.send(input);
    });
    this.sender.restart();
    seat.reset();
    platform.send({ type: "reset" });
  }

  /** A restart has another seed, from which the script may draw as it loads. */
  private load(origin: Origin): { game: LoadedGame; ledger: SoundLedger } {
    const { id, script, assets } = this.program;
    const last = this.loaded?.game.origin;
    if (last?.seed === origin.seed && last.startMs === origin.startMs) return this.loaded!;
    const game = this.platform.loadScript(
      { id, code: strFromU8(inflateSync(script)), assets },
      origin,
    );
    return (this.loaded = { game, ledger: new SoundLedger(game.fps) });
  }

  /** Answers all the pulls received so far with one frame. */
  private answerPulls(): void {
    const { netcode, sender, seat, platform, pulledTicks, lastPull: pull } = this;
    if (pulledTicks === undefined) return;
    this.pulledTicks = undefined;
    const wasHidden = sender?.isHidden;
    const time = sender?.advance(pulledTicks);
    // The page takes a pull that goes unanswered for a hang.
    if (!netcode)
      return platform.send({ type: "frame", pull, tick: 0, sounds: [], updateMs: 0, drawMs: 0 });

    const startMs = platform.nowMs();
    const shown = netcode.advance(time!);
    const drawnAtMs = platform.nowMs();
    const screen = this.draw(shown);
    const endMs = platform.nowMs();
    this.slowFrames = endMs - startMs > SLOW_FRAME_MS ? this.slowFrames + 1 : 0;
    this.undrawnTicks = shown.draw && !screen ? this.undrawnTicks + pulledTicks : 0;
    if (
      this.slowFrames > MAX_SLOW_FRAMES ||
      this.undrawnTicks > MAX_UNDRAWN_SECONDS * shown.stage.fps
    )
      throw new Error("The game does not run here.");

    // Sounds that a hidden page has missed are not played when it comes back.
    for (const sound of shown.sounds)
      if (!wasHidden || sound.type === "stop") seat.queueSound(sound);
    seat.sounds.follow(shown.loops, () => true, this.loaded!.game.assets);
    const frame = seat.frame(
      screen,
      { ...shown.stage, game: this.saveName },
      shown.tick,
      drawnAtMs - startMs,
      endMs - drawnAtMs,
    );
    const passedOn = this.passedOn
      .splice(0)
      .map((sound) => (wasHidden ? { ...sound, volume: 0 } : sound));
    const sounds = [...frame.sounds, ...passedOn].slice(-MAX_SOUNDS_PER_FRAME);
    platform.send({ ...frame, pull, sounds } as FromSandbox);
  }

  /** What `draw` throws at a wrong guess is of no account. If it goes on, the host meets it too, and tells the author. */
  private draw({ draw }: Shown): Screen | undefined {
    try {
      return draw && this.seat.withOwnKeys(draw, (pad) => matchPadId(this.viewer!, pad));
    } catch {
      return undefined;
    }
  }
}
