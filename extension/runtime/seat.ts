import { PictureEncoder, type Deflate } from "../assets/picture-codec";
import type { Screen } from "../engine";
import { fillKeyNames } from "../engine/input/key-names";
import type { Frame, SamplesEvent, Stage } from "../protocol/frame";
import type { Pull } from "../protocol/input-schemas";
import { MAX_CAPTION_LENGTH, MAX_SOUNDS_PER_FRAME, SAMPLE_SLOTS } from "../protocol/limits";
import type { PlayedSamples, PlayedSound } from "../protocol/sounds";
import { DEFAULT_CONTROLS, withControls } from "../simulation/context/key-names";
import { InputQueue } from "../simulation/input/input-queue";
import { Couch } from "./couch";

/** One presenter's place at a game: its input on the way in, and what it has been sent. */
export class Seat {
  readonly input = new InputQueue();
  couch = new Couch();
  private controls = DEFAULT_CONTROLS;
  private lastPull = 0;
  private sounds: PlayedSound[] = [];
  private encoder: PictureEncoder;
  private stageJson = "";
  private labelsJson = "";
  private slots: Int16Array[] = [];
  private nextSlot = 0;

  constructor(protected readonly deflate: Deflate) {
    this.encoder = new PictureEncoder(deflate);
  }

  /** For a presenter that has nothing yet. */
  reset(): void {
    this.encoder = new PictureEncoder(this.deflate);
    this.stageJson = this.labelsJson = "";
    this.slots = [];
    this.nextSlot = this.lastPull = 0;
  }

  /** Returns whether the pull has changed what help texts say. */
  accept({ id, events, pads, mainKeys, device = "keyboard" }: Pull, nowMs: number = 0): boolean {
    this.lastPull = id;
    for (const event of events) this.input.push(event, nowMs);
    this.couch.accept(pads, nowMs);
    if (!mainKeys || JSON.stringify({ device, mainKeys }) === JSON.stringify(this.controls))
      return false;
    this.controls = { device, mainKeys };
    return true;
  }

  /** Calls `draw` so that the game names this player's keys. */
  withOwnKeys<Result>(draw: () => Result): Result {
    return withControls(this.controls, draw);
  }

  queueSound(sound: PlayedSound): void {
    if (this.sounds.push(sound) > MAX_SOUNDS_PER_FRAME) this.sounds.shift();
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
      sounds: this.sounds.map((sound) => (sound.type === "tone" ? sound : this.toEvent(sound))),
    };
    this.sounds = [];
    const picture = screen && this.encoder.encode(screen);
    if (picture) frame.picture = picture;
    const labelsJson = screen ? JSON.stringify(screen.labels) : this.labelsJson;
    if (labelsJson !== this.labelsJson) frame.labels = screen?.labels;
    this.labelsJson = labelsJson;
    // Names can make the line longer than a guest accepts.
    const controls = fillKeyNames(stage.controls, this.controls.mainKeys).slice(
      0,
      MAX_CAPTION_LENGTH,
    );
    const ownStage = { ...stage, controls };
    const stageJson = JSON.stringify(ownStage);
    if (stageJson !== this.stageJson) frame.stage = ownStage;
    this.stageJson = stageJson;
    return frame;
  }

  private toEvent({ pcm, ...rest }: PlayedSamples): SamplesEvent {
    const known = this.slots.findIndex(
      (held) => held.length === pcm.length && held.every((value, i) => value === pcm[i]),
    );
    if (known >= 0) return { ...rest, slot: known };
    const slot = this.nextSlot++ % SAMPLE_SLOTS;
    this.slots[slot] = pcm;
    return { ...rest, slot, pcm: new Uint8Array(pcm.buffer) };
  }
}
