import type { Screen } from "../../engine";
import type { Frame, Stage } from "../../protocol/frame";
import type { InputChange } from "../../protocol/input-schemas";
import type { Loop, PlayedSound } from "../../protocol/sounds";

/** Where a guest's own clock is. */
export interface GuestTime {
  /** Its next tick, and how many have passed since the last picture. */
  tick: number;
  ticksPassed: number;
  /** Real time in ticks, which `tick` stays close to. */
  realTick: number;
}

/** What a guest shows in one frame. */
export interface Shown {
  tick: number;
  stage: Stage;
  sounds: PlayedSound[];
  /** Those that this guest hears. */
  loops: Loop[];
  /** Absent while there is nothing to draw yet. */
  draw?(): Screen;
}

/** One way in which a guest follows the host's game. It lasts until the host begins anew. */
export interface GuestNetcode {
  takePacket(bytes: Uint8Array, realTick: number): void;
  takeFrame?(frame: Frame): void;
  /** The player's input has changed in this tick of their own clock. */
  noteInput(at: number, change: InputChange): void;
  /** Throws a `Drift` if the guest's game is no longer the host's. */
  advance(time: GuestTime): Shown;
}

export class Drift extends Error {
  constructor(readonly tick: number) {
    super(`The game has drifted at tick ${tick}.`);
  }
}
