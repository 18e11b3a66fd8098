import { palette, type Screen } from "../../engine";
import type { Frame, Stage } from "../../protocol/frame";
import {
  CROWDED_FPS,
  MAX_FULL_RATE_GUESTS,
  MAX_GUEST_SOUND_PART_BYTES,
} from "../../protocol/limits";
import { matchPadId } from "../../runtime/couch";
import { blankScreen, type Simulation } from "../../simulation/simulation";
import type { FeedTools, Turn } from "./feed";
import { OWN_PANEL } from "./outbox";
import type { FrameSeat } from "./seats";

/** Draws the pictures of those who do not draw their own. */
export class FrameFeed {
  private apology: Screen | undefined;

  constructor(private readonly tools: FeedTools) {}

  /** Guests take turns across the ticks. */
  send(seats: [number, FrameSeat][], turn: Turn): void {
    const { stage } = turn;
    const guests = seats.filter(([connection]) => connection !== OWN_PANEL).length;
    const stride = guests > MAX_FULL_RATE_GUESTS ? Math.ceil(stage.fps / CROWDED_FPS) : 1;
    const guestStage = { ...stage, dialog: null, pullRate: Math.ceil(stage.fps / stride) };
    for (const [connection, seat] of seats) {
      const isOwn = connection === OWN_PANEL;
      if (seat.credit === 0 || seat.congested || !(isOwn || turn.isDue(connection, stride)))
        continue;
      if (!isOwn) seat.sounds.maxPartBytes = MAX_GUEST_SOUND_PART_BYTES;
      const frame = this.frameFor(
        seat,
        turn.session.simulation,
        isOwn ? stage : guestStage,
        turn.updateMs,
      );
      this.tools.outbox.present(connection, frame);
    }
  }

  frameFor(seat: FrameSeat, simulation: Simulation, stage: Stage, updateMs: number): Frame {
    const { nowMs } = this.tools.platform;
    const { game, world } = simulation;
    const { viewer } = seat;
    const startMs = nowMs();
    // A game may count on its viewer having joined, which happens in the next tick.
    const isSeated = viewer === undefined || world.players.has(viewer);
    const screen = isSeated
      ? seat.withOwnKeys(
          () => this.draw(simulation, viewer),
          (pad) => matchPadId(viewer!, pad),
        )
      : undefined;
    const typing = game.inputUse.typingOf(viewer, world.tick);
    seat.credit--;
    seat.sounds.follow(world.loops, (player) => player === viewer, game.assets);
    return seat.frame(screen, { ...stage, typing }, world.tick, updateMs, nowMs() - startMs);
  }

  private draw(simulation: Simulation, viewer: number | undefined): Screen {
    try {
      return simulation.draw(viewer);
    } catch (error) {
      this.tools.drawThrew(viewer, error);
      const screen = (this.apology = blankScreen(
        simulation.world.size ?? simulation.game,
        this.apology,
      ));
      const text = "The game cannot draw this picture.";
      screen.label(text, screen.width / 2, screen.height / 2, palette.white, { align: "center" });
      return screen;
    }
  }
}
