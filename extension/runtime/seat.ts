import type { Compression } from "../assets/picture-codec";
import { PictureEncoder } from "../assets/picture-codec/encoder";
import type { Screen } from "../engine";
import { DEFAULT_CONTROLS, type Controls } from "../engine/input/key-names";
import type { Frame, Stage } from "../protocol/frame";
import type { Pull } from "../protocol/input-schemas";
import type { PlayedSound } from "../protocol/sounds";
import { withControls } from "../simulation/context/key-names";
import { InputQueue } from "../simulation/input/input-queue";
import { controlsLine } from "./controls-line";
import { Couch } from "./couch";
import { SoundSender } from "./sound-sender";

/** One presenter's place at a game: its input on the way in, and what it has been sent. */
export class Seat {
  readonly input = new InputQueue();
  readonly sounds = new SoundSender();
  couch = new Couch();
  /** Set for a bug report, which is drawn for the device that its player had. */
  recordedControls: Controls | undefined;
  encoder: PictureEncoder;
  private controls = DEFAULT_CONTROLS;
  private secondControls: Controls | undefined;
  private padControls: Controls = { device: "gamepad", mainKeys: {} };
  private lastPull = 0;
  private stageJson = "";
  private labelsJson = "";

  constructor(private readonly compression: Compression) {
    this.encoder = new PictureEncoder(compression);
  }

  /** For a presenter that has nothing yet. */
  reset(): void {
    this.encoder = new PictureEncoder(this.compression);
    this.stageJson = this.labelsJson = "";
    this.sounds.reset();
    this.lastPull = 0;
  }

  /** Returns whether the pull has changed what help texts say. */
  accept(
    { id, events, pads, want, mainKeys, secondKeys, padKeys = {}, device = "keyboard" }: Pull,
    nowMs: number = 0,
  ): boolean {
    this.lastPull = id;
    this.sounds.want = want ?? this.sounds.want;
    for (const event of events) this.input.push(event, nowMs);
    this.couch.accept(pads, nowMs);
    if (!mainKeys) return false;
    const named = (): string =>
      JSON.stringify([this.controls, this.secondControls, this.padControls]);
    const before = named();
    this.controls = { device, mainKeys };
    this.secondControls = secondKeys && { device: "keyboard", mainKeys: secondKeys };
    this.padControls = { device: "gamepad", mainKeys: padKeys };
    return named() !== before;
  }

  /** Calls `draw` so that the game names this player's keys, and those of the people beside them. `idOf` gives the player of a further pad. */
  withOwnKeys<Result>(draw: () => Result, idOf?: (pad: number) => number): Result {
    const { controls, secondControls = controls, padControls } = this;
    const further = (idOf ? this.couch.known : []).map(
      ({ number, isKeyboard }) =>
        [idOf!(number), isKeyboard ? secondControls : padControls] as const,
    );
    return withControls(this.recordedControls ?? controls, draw, new Map(further));
  }

  queueSound(sound: PlayedSound): void {
    this.sounds.queue(sound);
  }

  frame(
    screen: Screen | undefined,
    stage: Stage,
    tick: number,
    updateMs: number = 0,
    drawMs: number = 0,
  ): Frame {
    const frame: Frame = {
      type: "frame",
      pull: this.lastPull,
      tick,
      updateMs,
      drawMs,
      ...this.sounds.take(),
    };
    const picture = screen && this.encoder.encode(screen);
    if (picture) frame.picture = picture;
    const labelsJson = screen ? JSON.stringify(screen.labels) : this.labelsJson;
    if (labelsJson !== this.labelsJson) frame.labels = screen?.labels;
    this.labelsJson = labelsJson;
    const controls = controlsLine(stage, this.controls, this.secondControls);
    const ownStage = { ...stage, controls };
    const stageJson = JSON.stringify(ownStage);
    if (stageJson !== this.stageJson) frame.stage = ownStage;
    this.stageJson = stageJson;
    return frame;
  }
}
