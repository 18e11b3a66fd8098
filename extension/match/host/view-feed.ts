import { packetSchema, viewStride } from "../packets/view-packet";
import type { CodeSeat } from "./code-seat";
import type { FeedTools, Turn } from "./feed";

/** Sends each guest what they can see. All views go out in one tick, and share its work. */
export class ViewFeed {
  private stageJson = "";

  constructor(private readonly tools: FeedTools) {}

  send(seats: [number, CodeSeat][], { session, stage, clocks, isDue }: Turn): void {
    if (seats.length === 0 || !isDue(0, viewStride(stage.fps))) return;
    const { outbox, drawThrew } = this.tools;
    const { game, world } = session.simulation;
    const schema = packetSchema(game.code.view!.schema);
    const { width, height } = world.size ?? game;
    const { matchTick, gameTickOffset } = clocks;
    const guestStage = { ...stage, dialog: null };
    const stageJson = JSON.stringify(guestStage);
    const isNewStage = stageJson !== this.stageJson;
    this.stageJson = stageJson;

    const sendOne = (connection: number, seat: CodeSeat, view: object): void => {
      const inputOffset = seat.jitterBuffer.offset;
      const typing = game.inputUse.typingOf(seat.viewer, world.tick);
      const packet = {
        matchTick,
        gameTickOffset,
        inputOffset,
        typing,
        width,
        height,
        tones: seat.takeTones(),
        view,
      };
      outbox.packet(connection, (out) => seat.writePacket(out, schema, packet));
    };
    const sendAll = (viewOf: (viewer: number | undefined) => object): void => {
      for (const [connection, seat] of seats) {
        const { viewer } = seat;
        if (!seat.isStarted)
          outbox.news(connection, {
            type: "start",
            origin: game.origin,
            saveName: stage.game,
            viewer,
          });
        seat.isStarted = true;
        seat.needsFrame ||= isNewStage;
        if (!seat.wantsView) continue;
        try {
          sendOne(connection, seat, viewOf(viewer));
        } catch (error) {
          drawThrew(viewer, error);
        }
        const { sounds } = seat;
        sounds.follow(world.loops, (player) => player === viewer);
        if (seat.needsFrame || sounds.hasQueued || sounds.hasOtherLoops) {
          outbox.news(connection, seat.frame(undefined, guestStage, world.tick));
        }
        seat.needsFrame = false;
      }
    };
    try {
      session.simulation.look(sendAll);
    } catch (error) {
      // What all views share has thrown, so nobody has a picture.
      session.fail(error);
    }
  }
}
