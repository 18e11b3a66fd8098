import { ViewDecoder, type Screen } from "../../engine";
import type { Frame, Stage } from "../../protocol/frame";
import type { InputChange } from "../../protocol/input-schemas";
import type { Loop, PlayedSound } from "../../protocol/sounds";
import { namingFor } from "../../simulation/context/key-names";
import { readOnlySavedData } from "../../simulation/context/saved-data";
import { callGame } from "../../simulation/game-call";
import { drawStream } from "../../simulation/globals/seeded-random";
import type { LoadedGame } from "../../simulation/loaded-game";
import { blankScreen, stageOf } from "../../simulation/simulation";
import { packetSchema, unpackTone, viewStride, type ViewPacket } from "../packets/view-packet";
import { Interpolator } from "./interpolator";
import type { GuestNetcode, GuestTime, Shown } from "./netcode";
import { Predictor } from "./predictor";

/** A guest is sent its view alone, so it knows neither the players' input nor the host's saves. */
const NOT_IN_VIEWS = { players: [], saved: readOnlySavedData() };

/** Draws a match from views: other things a little in the past, and one's own a little ahead. */
export class ViewGuest implements GuestNetcode {
  private readonly decoder: ViewDecoder<ViewPacket>;
  private readonly interpolator: Interpolator;
  private readonly predictor: Predictor;
  private stage: Stage;
  private screen: Screen | undefined;
  private latest: ViewPacket | undefined;
  private sounds: PlayedSound[] = [];
  private loops: Loop[] = [];

  constructor(
    private readonly game: LoadedGame,
    private readonly viewer: number | undefined,
  ) {
    const rules = game.code.view!;
    this.decoder = new ViewDecoder(packetSchema(rules.schema));
    this.interpolator = new Interpolator(rules.schema, viewStride(game.fps));
    this.predictor = new Predictor(rules, game.inputUse);
    this.stage = { ...stageOf(game), seatsPads: false };
  }

  takePacket(bytes: Uint8Array, realTick: number): void {
    const packet = (this.latest = this.decoder.decode(bytes));
    this.interpolator.add(packet, realTick);
    this.predictor.confirm(packet.view, packet.matchTick - packet.inputOffset);
    this.sounds.push(...packet.tones.map(unpackTone));
  }

  takeFrame({ stage, loops }: Frame): void {
    const sourceOf = ({ sound }: Loop): Loop["source"] =>
      this.loops.find((each) => each.sound === sound)?.source;
    if (loops)
      this.loops = loops.map((loop) => ({ ...loop, source: loop.source ?? sourceOf(loop) }));
    // The host does not know this guest's keys, so the line of controls is filled in here.
    if (stage) this.stage = { ...stage, controls: this.game.controls };
  }

  noteInput(at: number, change: InputChange): void {
    this.predictor.input(at, change);
  }

  advance(time: GuestTime): Shown {
    const shown = this.interpolator.advance(time.ticksPassed, time.realTick);
    return {
      tick: Math.max(0, shown?.tick ?? 0),
      stage: { ...this.stage, typing: this.latest?.typing ?? "off" },
      sounds: this.sounds.splice(0),
      loops: this.loops,
      draw: shown && (() => this.draw(shown.view, shown.tick, time)),
    };
  }

  private draw(others: object, tick: number, time: GuestTime): Screen {
    const { origin, fps, code } = this.game;
    const playedMs = (1000 * tick) / fps;
    const screen = (this.screen = blankScreen(this.latest!, this.screen, playedMs));
    const context = {
      tick,
      viewer: this.viewer,
      ...namingFor(this.game.actions, this.viewer),
      ...NOT_IN_VIEWS,
    };
    callGame("draw", { origin, random: drawStream(tick), playedMs }, () =>
      code.draw(this.predictor.apply(others, time.tick, time.ticksPassed), screen, context),
    );
    return screen;
  }
}
