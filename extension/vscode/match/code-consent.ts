import * as vscode from "vscode";
import { isHosting, type LiveShare, type LiveShareApi } from "./live-share";

const HOSTING = "You are hosting a Live Share session, so your guests can edit this game's files.";
const UNKNOWN =
  "Live Share does not tell Framepull whether you are hosting a session, whose guests could edit this game's files.";
const QUESTION = "Run its code as it changes? A yes lets your guests run any code on this machine";
/** Stands for whatever sessions a Live Share that denies its API may have. */
const UNKNOWN_SESSION = "unknown";
const [YES, NO] = ["Yes, Run It", "No"];

/** Asks, once for each hosted Live Share session, whether workspace code may run. */
export class CodeConsent {
  private asked:
    { session: string | null; answer: Promise<boolean>; allowed?: boolean } | undefined;
  private listener: vscode.Disposable | undefined;

  constructor(private readonly liveShare: LiveShare) {}

  /** Calls `onHeld` unless the answer is yes at once. */
  async check(onHeld: () => void): Promise<boolean> {
    const api = await this.liveShare.find(false);
    if (api ? !isHosting(api) : !this.liveShare.isActive) return true;
    if (api) {
      this.listener ??= api.onDidChangeSession(() => this.forgetIfOver(api));
      this.forgetIfOver(api);
    }
    this.asked ??= api
      ? { session: api.session.id, answer: ask(`${HOSTING} ${QUESTION} until the session ends.`) }
      : {
          session: UNKNOWN_SESSION,
          answer: ask(`${UNKNOWN} ${QUESTION} until this window closes.`),
        };
    const { asked } = this;
    if (!asked.allowed) onHeld();
    asked.allowed = await asked.answer;
    // An answer about a session that has ended says nothing about the next.
    return asked.allowed && (this.asked === asked || this.check(onHeld));
  }

  /** The user has asked to run a game, so anything short of a yes is open again. */
  reopen(): void {
    if (!this.asked?.allowed) this.asked = undefined;
  }

  dispose(): void {
    this.listener?.dispose();
  }

  private forgetIfOver(api: LiveShareApi): void {
    if (!isHosting(api) || api.session.id !== this.asked?.session) this.asked = undefined;
  }
}

/** Not a modal dialog, which a key press in the middle of typing would answer. */
async function ask(question: string): Promise<boolean> {
  return (await vscode.window.showWarningMessage(question, YES, NO)) === YES;
}
