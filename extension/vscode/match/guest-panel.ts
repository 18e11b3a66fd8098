import * as v from "valibot";
import * as vscode from "vscode";
import { placeOf, type Invite } from "../../match/invite";
import { JoinedMatch } from "../../match/node/joined-match";
import { ownFiles } from "../../match/node/own-code";
import type { FromPresenter } from "../../protocol/presenter-messages";
import { plainText } from "../plain-text";
import { PresenterPanel } from "../presenter-panel";

/** All that is needed to join again after a window reload. */
export const GuestPlanSchema = v.object({
  link: v.string(),
  name: v.string(),
  watch: v.boolean(),
  token: v.optional(v.string()),
});
export type GuestPlan = v.InferOutput<typeof GuestPlanSchema>;

/** What is remembered of the match that was joined last. */
interface LastMatch {
  code: string;
  token?: string;
  mayRun?: boolean;
}

const LAST_MATCH = "lastMatch";
const [YES, NO] = ["Run It", "No, Send Pictures"];

/** A guest that is not yet connected. With no token of its own it offers that of the last match, to get its score back. */
export async function prepareGuest(
  context: vscode.ExtensionContext,
  invite: Invite,
  { name, watch, token }: Omit<GuestPlan, "link">,
): Promise<JoinedMatch> {
  const { globalState } = context;
  const last = globalState.get<LastMatch>(LAST_MATCH);
  const known: LastMatch = last?.code === invite.code ? { ...last } : { code: invite.code };
  const keep = (news: Partial<LastMatch>): void =>
    void globalState.update(LAST_MATCH, Object.assign(known, news));
  let hasAsked = false;

  // Not a modal dialog, which a key press in the middle of play would answer.
  const ask = async (): Promise<void> => {
    const question =
      `The match at ${placeOf(invite)} offers its game's code, so that your keys answer at once. ` +
      "It would run in a sandbox, with no access to your files, your editor or the network. Run it?";
    const answer = await vscode.window.showInformationMessage(plainText(question), YES, NO);
    // Whoever has only closed the question is asked again when they next join.
    if (!answer) return;
    keep({ mayRun: answer === YES });
    guest.client.reconsider();
  };
  const mayRun = (): boolean | undefined => {
    if (known.mayRun === undefined && !hasAsked) void ask();
    hasAsked = true;
    return known.mayRun;
  };

  const own = await ownFiles(context.asAbsolutePath("dist"));
  const guest = new JoinedMatch(
    invite,
    { name, watch, token: token ?? known.token },
    { own, mayRun },
  );
  return guest.on("welcome", ({ token }) => keep({ token }));
}

/** Someone else's match, in one tab. */
export class GuestPanel extends PresenterPanel {
  constructor(
    panel: vscode.WebviewPanel,
    extension: vscode.Uri,
    plan: GuestPlan | null,
    private readonly guest: JoinedMatch,
  ) {
    super(panel, extension, { isMatch: true, restore: plan });
    guest.on("present", (message) => this.present(message));
  }

  stop(): void {
    this.closeWhenKeysAreUp();
  }

  restart(): void {
    throw new Error("Only the host can restart a match.");
  }

  protected receive(message: FromPresenter): void {
    this.guest.receive(message);
  }

  protected async end(): Promise<void> {
    this.guest.dispose();
  }
}
