import type { Compression } from "../assets/picture-codec";
import type { Simulation } from "../simulation/simulation";
import { ClipRecorder } from "./clip-recorder";
import { Seat } from "./seat";
import { SplitScreen } from "./split-screen";

/** Makes a clip of a game that no presenter shows. */
export class Filmer extends ClipRecorder {
  private readonly seat: Seat;
  private readonly split = new SplitScreen();

  constructor(compression: Compression) {
    super();
    this.seat = new Seat(compression);
  }

  /** Draws the game for whoever watches it, and adds that picture. */
  shoot(simulation: Simulation): void {
    const screen = this.split.draw(simulation, (viewer) => simulation.draw(viewer));
    this.add(this.seat.frame(screen, simulation.stage, simulation.world.tick));
  }
}
