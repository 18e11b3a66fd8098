import * as vscode from "vscode";
import { inviteLink, type Invite } from "../../match/invite";
import { showError } from "../plain-text";
import { isHosting, type LiveShareApi } from "./live-share";

/** Keeps a match's port shared for as long as a Live Share session is hosted. */
export class PortSharing {
  /** The link to the session in which the port is shared. */
  sessionLink: string | undefined;
  private shared: { session: string | null; server: vscode.Disposable } | undefined;
  private readonly listener: vscode.Disposable;
  private work = Promise.resolve(false);
  private disposed = false;

  /** `onShared` is called when a session that began later has got the port. */
  constructor(
    private readonly api: LiveShareApi,
    private readonly invite: Invite,
    onShared: () => void,
  ) {
    this.listener = api.onDidChangeSession(async () => (await this.update()) && onShared());
  }

  /** Resolves with whether the port has just been shared. */
  update(): Promise<boolean> {
    const report = ({ message }: Error): boolean => {
      showError(`Live Share could not share port ${this.invite.port}: ${message}`);
      return false;
    };
    return (this.work = this.work.then(() => this.follow()).catch(report));
  }

  dispose(): void {
    this.disposed = true;
    this.listener.dispose();
    void this.update();
  }

  private async follow(): Promise<boolean> {
    const { api, invite } = this;
    const wanted = !this.disposed && isHosting(api);
    const session = api.session.id;
    if (wanted && this.shared?.session === session) return false;
    const stale = this.shared;
    this.shared = this.sessionLink = undefined;
    stale?.server.dispose();
    if (!wanted) return false;
    const server = await api.shareServer({
      port: invite.port,
      displayName: "Framepull match",
      browseUrl: inviteLink({ ...invite, host: "localhost" }),
    });
    this.shared = { session, server };
    // Outside a session, this call would start one.
    if (isHosting(api))
      this.sessionLink = (await api.share({ suppressNotification: true }))?.toString(true);
    return !this.disposed;
  }
}
