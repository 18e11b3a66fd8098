import type { Clip } from "../protocol/frame";
import type { FromPresenter } from "../protocol/presenter-messages";
import type { RecordedRun } from "../protocol/queries";
import type { PlayerInfo } from "../protocol/record";
import type { LoadedGame } from "../simulation/loaded-game";
import type { Session } from "../simulation/session";

/** How a session is played: by one person, or as a match. A mode decides when ticks run, and who sees them. */
export interface Mode {
  /** How far back the game can go. */
  readonly historySeconds: number;
  /** The name that the game's saved data is kept under. Pages keep their remaps under it too. */
  saveName: string;
  /** Who is there when the game starts. */
  firstPlayers(game: LoadedGame): PlayerInfo[];
  /** Takes over a session that has just started or reloaded. */
  run(session: Session): void;
  /** Suspends the session that it has, since there is no code that it could go on with. */
  suspend(): void;
  /** Takes a message from the presenter on this machine. */
  receive(message: FromPresenter): void;
  /** Called once the messages that arrived together have all been received. */
  answerPulls?(): void;
  requestClose(): void;
  /** The seconds that led up to the moment that is shown, where they can be drawn again. */
  clip?(): Clip | undefined;
  /** What Save Replay saves, where that is not the history. */
  readonly recording?: (session: Session) => RecordedRun;
}
