import type { Stage } from "../../protocol/frame";
import type { Platform } from "../../runtime/platform";
import type { Session } from "../../simulation/session";
import type { Clocks } from "../packets/packet";
import type { Outbox } from "./outbox";

/** What a feed, which serves one kind of presenter, has to work with. */
export interface FeedTools {
  platform: Platform;
  outbox: Outbox;
  /** Whether the host is someone who could mend the game. */
  hasAuthor: boolean;
  /** Reports that the picture for a player, or for a watcher, cannot be made. */
  drawThrew(viewer: number | undefined, error: unknown): void;
}

/** The ticks that have just run. */
export interface Turn {
  session: Session;
  /** What the stage is for everyone. */
  stage: Stage;
  clocks: Omit<Clocks, "inputOffset">;
  updateMs: number;
  /** Whether they include the turn of someone who is served every `stride` ticks. */
  isDue(turn: number, stride: number): boolean;
}
