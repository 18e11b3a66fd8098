import * as vscode from "vscode";

const EXTENSION_ID = "ms-vsliveshare.vsliveshare";
const API_VERSION = "1.0.4753";
const HOST_ROLE = 1;

/** The part of Live Share's API that is used. Its own package may not be shipped. */
export interface LiveShareApi {
  readonly session: { readonly role: number; readonly id: string | null };
  readonly onDidChangeSession: vscode.Event<unknown>;
  /** Starts a session, or else finds the one that is running, and gives its link. */
  share(options?: { suppressNotification?: boolean }): Promise<vscode.Uri | null>;
  shareServer(server: {
    port: number;
    displayName: string;
    browseUrl: string;
  }): Promise<vscode.Disposable>;
}

export function isHosting({ session }: LiveShareApi): boolean {
  return session.role === HOST_ROLE;
}

/** Finds Live Share, if it is installed and grants its API. */
export class LiveShare {
  private api: LiveShareApi | undefined;

  constructor(private readonly ownId: string) {}

  get isInstalled(): boolean {
    return vscode.extensions.getExtension(EXTENSION_ID) !== undefined;
  }

  get isActive(): boolean {
    return vscode.extensions.getExtension(EXTENSION_ID)?.isActive === true;
  }

  /** Unless `activate` is set, a Live Share that is not yet active, and so has no session, is not activated. */
  async find(activate: boolean): Promise<LiveShareApi | undefined> {
    const extension = vscode.extensions.getExtension(EXTENSION_ID);
    if (this.api || !extension || !(activate || extension.isActive)) return this.api;
    try {
      const exported = await extension.activate();
      const api = (await exported.getApi(API_VERSION, this.ownId)) ?? undefined;
      return (this.api ??= api);
    } catch {
      // A Live Share that fails to start is no reason not to play.
      return undefined;
    }
  }
}
