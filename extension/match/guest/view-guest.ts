import { clamp, ViewDecoder, type Screen, type ViewRules } from "../../engine";
import { SizeSchema, ToneSchema, type Stage } from "../../protocol/frame";
import { releaseAll } from "../../protocol/input-events";
import type { InputChange } from "../../protocol/input-schemas";
import { MAX_SOUNDS_PER_FRAME } from "../../protocol/limits";
import type { ToRuntime } from "../../protocol/runtime-messages";
import { parse } from "../../protocol/schemas";
import { afterBacklog, type Platform } from "../../runtime/platform";
import { Seat } from "../../runtime/seat";
import { currentDevice, nameKeys } from "../../simulation/context/key-names";
import { readOnlySavedData } from "../../simulation/context/saved-data";
import { callGame } from "../../simulation/game-call";
import type { LoadedGame } from "../../simulation/loaded-game";
import { drawStream } from "../../simulation/globals/seeded-random";
import { blankScreen, stageOf } from "../../simulation/simulation";
import { packetSchema, unpackTone, viewStride, type ViewPacket } from "../view-packet";
import { Interpolator } from "./interpolator";
import { Predictor } from "./predictor";

/** The guest's clock follows the display, but never differs from real time by more than this. */
const MAX_CLOCK_DRIFT_TICKS = 2;
/** Input that piles up in a stalled link must not look like a flood when it arrives. */
const MAX_UNANSWERED_INPUTS = 100;

/** A guest is sent its view alone, so it knows neither the players' input nor the host's saves. */
const NOT_IN_VIEWS = { players: [], saved: readOnlySavedData(new Map()) };

/** Draws a match from views: other things a little in the past, and one's own a little ahead. */
export class ViewGuest {
  private readonly rules: ViewRules<object, object>;
  private readonly seat: Seat;
  private readonly startMs: number;
  private decoder!: ViewDecoder<ViewPacket>;
  private interpolator!: Interpolator;
  private predictor!: Predictor;
  private stage: Stage;
  private screen: Screen | undefined;
  private latest: ViewPacket | undefined;
  private seen = 0;
  /** The next tick of the guest's own clock. */
  private tick = 0;
  private lastInputTick = -Infinity;
  private inputsSinceView = 0;
  private hidden = false;
  private pulledTicks: number | undefined;
  private readonly answerSoon: () => void;

  constructor(
    private readonly platform: Platform,
    private readonly game: LoadedGame,
  ) {
    this.rules = game.code.view!;
    this.seat = new Seat(platform.deflate);
    this.startMs = platform.nowMs();
    this.stage = { ...stageOf(game), seatsPads: false };
    this.answerSoon = afterBacklog(platform, () => this.answerPulls());
    this.restart();
  }

  /** Takes a message from the host or from the presenter. Whatever this throws ends the connection. */
  receive(message: ToRuntime): void {
    if (message.type === "view") this.takeView(message.bytes);
    else if (message.type === "frame" && message.stage) this.takeStage(message.stage);
    else if (message.type === "reset") this.restart();
    else if (message.type === "ready") this.resetPresenter();
    else if (message.type === "pull") {
      this.seat.accept(message, this.platform.nowMs());
      this.pulledTicks = (this.pulledTicks ?? 0) + message.ticks;
      this.answerSoon();
    }
  }

  /** The host starts its views anew. */
  private restart(): void {
    const { schema } = this.rules;
    this.decoder = new ViewDecoder(packetSchema(schema));
    this.interpolator = new Interpolator(schema, viewStride(this.game.fps));
    this.predictor = new Predictor(this.rules);
    this.latest = undefined;
    this.seen = 0;
    this.lastInputTick = -Infinity;
  }

  /** The presenter has loaded anew. */
  private resetPresenter(): void {
    this.seat.reset();
    this.platform.send({ type: "reset" });
    this.platform.send(this.seat.frame(undefined, this.stage, 0));
  }

  private takeStage(stage: Stage): void {
    // The host does not know this guest's keys, so the line of controls is filled in here.
    this.stage = { ...stage, fps: this.game.fps, controls: this.game.controls };
  }

  /** Throws if the bytes are not a view. */
  private takeView(bytes: Uint8Array): void {
    // As a call of the game, this is watched for its time and its memory.
    const packet = this.callAt(0, () => this.decoder.decode(bytes));
    if (!parse(SizeSchema, packet)) throw new Error("The view has an impossible size.");
    this.seen++;
    this.inputsSinceView = 0;
    this.latest = packet;
    this.interpolator.add(packet, this.realTick());
    this.predictor.confirm(packet.view, packet.matchTick - packet.inputOffset);
    // Sounds that a hidden panel has missed are not played when it comes back.
    if (this.hidden || this.realTick() - this.tick > this.game.fps / 2) return this.releaseKeys();
    for (const packed of packet.tones.slice(0, MAX_SOUNDS_PER_FRAME)) {
      const tone = parse(ToneSchema, unpackTone(packed));
      if (tone) this.seat.queueSound(tone);
    }
  }

  /** Answers all the pulls received so far with one frame. */
  private answerPulls(): void {
    if (this.pulledTicks === undefined) return;
    const startMs = this.platform.nowMs();
    const real = Math.round(this.realTick());
    const pulled = this.tick + this.pulledTicks;
    const stalled = real - pulled > 4 * MAX_CLOCK_DRIFT_TICKS;
    const target = stalled
      ? real
      : clamp(pulled, real - MAX_CLOCK_DRIFT_TICKS, real + MAX_CLOCK_DRIFT_TICKS);
    const ticks = Math.max(0, target - this.tick);
    // After a stall the clock jumps. Only the ticks that were pulled take input.
    this.tick = Math.max(this.tick, target - Math.min(this.pulledTicks, this.game.fps));
    this.pulledTicks = undefined;
    this.hidden = false;
    while (this.tick < target) this.sendNextInput();

    const shown = this.interpolator.advance(ticks, this.realTick());
    const screen = shown && this.seat.withOwnKeys(() => this.draw(shown.view, shown.tick, ticks));
    const [tick, drawMs] = [Math.max(0, shown?.tick ?? 0), this.platform.nowMs() - startMs];
    this.platform.send(this.seat.frame(screen, this.stage, tick, 0, drawMs));
  }

  private callAt<Result>(tick: number, call: () => Result): Result {
    const { origin, fps } = this.game;
    return callGame(
      "draw",
      { origin, random: drawStream(tick), playedMs: (1000 * tick) / fps },
      call,
    );
  }

  private realTick(): number {
    return ((this.platform.nowMs() - this.startMs) * this.game.fps) / 1000;
  }

  private sendNextInput(): void {
    const at = this.tick++;
    // Each second the host is told all that is down, which also shows it that the guest is still there.
    const inFull = at - this.lastInputTick >= this.game.fps;
    if (!inFull && this.inputsSinceView >= MAX_UNANSWERED_INPUTS) return;
    const change = this.seat.input.take(inFull);
    if (change) this.send(at, change);
  }

  /** A panel that has stopped pulling holds no keys. */
  private releaseKeys(): void {
    if (this.hidden) return;
    this.hidden = true;
    this.tick = Math.max(this.tick, Math.floor(this.realTick()) - 1);
    this.send(this.tick++, releaseAll());
    this.lastInputTick = -Infinity;
  }

  private send(at: number, change: InputChange): void {
    this.lastInputTick = at;
    this.inputsSinceView++;
    this.predictor.input(at, change);
    this.platform.send({ type: "steer", at, seen: this.seen, change });
  }

  private draw(others: object, tick: number, ticksPassed: number): Screen {
    const { viewer } = this.latest!;
    const screen = (this.screen = blankScreen(this.latest!, this.screen));
    this.callAt(tick, () => {
      const view = this.predictor.apply(others, this.tick, ticksPassed);
      const context = {
        tick,
        viewer: viewer || undefined,
        nameKeys,
        device: currentDevice(),
        ...NOT_IN_VIEWS,
      };
      this.game.code.draw(view, screen, context);
    });
    return screen;
  }
}
