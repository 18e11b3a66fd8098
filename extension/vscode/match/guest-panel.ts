import * as v from "valibot";
import * as vscode from "vscode";
import type { Invite } from "../../match/invite";
import { JoinedMatch } from "../../match/node/joined-match";
import type { FromPresenter } from "../../protocol/presenter-messages";
import { PresenterPanel } from "../presenter-panel";

/** All that is needed to join again after a window reload. */
export const GuestPlanSchema = v.object({ link: v.string(), name: v.string(), watch: v.boolean() });
export type GuestPlan = v.InferOutput<typeof GuestPlanSchema>;

const TOKEN_KEY = "matchToken";

/** A guest that is not yet connected. It offers the token of the last match, to get its score back. */
export async function prepareGuest(
  context: vscode.ExtensionContext,
  invite: Invite,
  { name, watch }: Omit<GuestPlan, "link">,
): Promise<JoinedMatch> {
  const { globalState } = context;
  const last = globalState.get<{ code: string; token: string }>(TOKEN_KEY);
  const token = last?.code === invite.code ? last.token : undefined;
  const guest = await JoinedMatch.prepare(context.asAbsolutePath("dist"), invite, {
    name,
    watch,
    token,
  });
  return guest.on(
    "welcome",
    ({ token }) => void globalState.update(TOKEN_KEY, { code: invite.code, token }),
  );
}

/** Someone else's match, in one tab. */
export class GuestPanel extends PresenterPanel {
  constructor(
    panel: vscode.WebviewPanel,
    extension: vscode.Uri,
    plan: GuestPlan,
    private readonly guest: JoinedMatch,
  ) {
    super(panel, extension, plan);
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

  protected end(): Promise<void> {
    return this.guest.dispose();
  }
}
