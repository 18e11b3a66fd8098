import type { Clip } from "./clip-recorder";
import type { PresenterMessage } from "../protocol/presenter-messages";
import type { Audience, Session } from "../simulation/session";

/** An audience as the process around it sees it. */
export interface Play extends Audience {
  /** Shows a session that has started or reloaded, and sets it going. */
  run(session: Session): void;
  /** There is no session for now, or it has been stopped from outside. */
  halt(): void;
  /** Takes a message from the local presenter. */
  receive(message: PresenterMessage): void;
  /** Called once the messages that arrived together have all been received. */
  answerPulls(): void;
  requestClose(): void;
  /** The seconds that led up to the moment that is shown, where they can be drawn again. */
  clip?(): Clip | undefined;
}

/** Puts the answer to the open message box in the next record. False if that box is gone. */
export function takeAnswer(session: Session, id: number, button: number | null): boolean {
  const { dialog } = session.simulation.stage;
  if (dialog?.id !== id) return false;
  session.next.answer = { id, button: dialog.buttons[button ?? -1] ?? null };
  return true;
}
