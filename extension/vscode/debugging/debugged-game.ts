import type { DebugProtocol } from "@vscode/debugprotocol";
import * as vscode from "vscode";
import { ANSWER_QUERY, type Queries, type Query } from "../../protocol/queries";
import type { Reply } from "../../protocol/requests";
import type { Place } from "../../protocol/status";
import { TOO_SLOW } from "../../runtime/faults";
import { StallDetector } from "../../runtime/stall-detector";
import { Supervisor } from "../../runtime/supervisor";
import { showError } from "../plain-text";
import { showSource } from "../show-source";
import { AuthorView, isOwnFile } from "./author-view";

const POLL_MS = 100;

type Message = Partial<DebugProtocol.Response & DebugProtocol.Event>;

/** What is needed of the game's panel. */
interface Debuggee {
  panel: vscode.WebviewPanel;
  supervisor: Supervisor;
  debuggerStopped: vscode.EventEmitter<void>;
}

/** Follows the debugger's session with a game's process: where it stops, and where it never does. */
export class DebuggedGame implements vscode.DebugAdapterTracker {
  private state: "running" | "stopping" | "stopped" = "running";
  private threadId = 0;
  private isAtBreakpoint = false;
  private readonly stalls: StallDetector;
  // The watchdog is off under a debugger, since it cannot tell a loop from a breakpoint. This can.
  private readonly timer = setInterval(() => this.poll(), POLL_MS);
  private wantsPause = false;
  private readonly view: AuthorView;

  constructor(
    private readonly session: vscode.DebugSession,
    private readonly game: Debuggee,
    private readonly onConfigured: () => void,
  ) {
    this.view = new AuthorView(() => game.supervisor.bundle);
    this.stalls = new StallDetector(game.supervisor, () => {
      this.reportStuck([]);
      this.wantsPause = true;
    });
  }

  onWillReceiveMessage(request: DebugProtocol.Request): void {
    this.view.editRequest(request);
    if (request.command === "continue") this.game.panel.reveal();
  }

  onDidSendMessage(message: Message): void {
    const { type, command, event, body = {} } = message;
    if (type === "response") this.view.editResponse(message as DebugProtocol.Response);
    if (type === "response" && command === "configurationDone") this.onConfigured();
    if (event === "thread") this.threadId = body.threadId;
    if (event === "continued") {
      this.state = "running";
      if (this.stalls.isStalled) this.reportStuck([]);
    }
    if (event === "stopped") {
      // VS Code would focus the source, and the keys of someone who is playing would be typed into it.
      body.preserveFocusHint = true;
      this.state = "stopping";
      this.view.forgetStop();
      this.wantsPause = false;
      this.isAtBreakpoint = body.reason === "breakpoint";
    }
    if (command === "stackTrace" && this.state === "stopping") {
      this.state = "stopped";
      this.game.debuggerStopped.fire();
      this.showStop(body.stackFrames ?? []).catch(showError);
    }
  }

  /** Browses the state. A process that has stopped answers no messages, so then the debugger asks it. */
  browse(...args: Parameters<Queries["state"]>): Promise<ReturnType<Queries["state"]>> {
    const evaluate = async (): Promise<ReturnType<Queries["state"]>> => {
      const query: Query = { type: "query", id: 0, name: "state", args };
      const expression = `globalThis.${ANSWER_QUERY}(${JSON.stringify(query)})`;
      const { result } = await this.session.customRequest("evaluate", {
        expression,
        context: "clipboard",
      });
      const reply: Reply = JSON.parse(Buffer.from(result.slice(1, -1), "base64").toString());
      if ("error" in reply) throw new Error(reply.error);
      return reply.value as ReturnType<Queries["state"]>;
    };
    if (this.state === "stopped") return evaluate();
    let listener: vscode.Disposable;
    return new Promise<ReturnType<Queries["state"]>>((resolve, reject) => {
      listener = this.game.debuggerStopped.event(() => evaluate().then(resolve, reject));
      this.game.supervisor.ask("state", ...args).then(resolve, reject);
    }).finally(() => listener.dispose());
  }

  dispose(): void {
    clearInterval(this.timer);
  }

  private poll(): void {
    if (this.state !== "running") return;
    this.stalls.poll(POLL_MS);
    this.wantsPause &&= this.stalls.isStalled;
    // V8 ignores a pause that comes while the loop is inside the engine, so it is asked again and again.
    if (this.wantsPause)
      this.session.customRequest("pause", { threadId: this.threadId }).then(undefined, () => {});
  }

  /** Does what VS Code does at a stop, but leaves the focus where it is. */
  private async showStop(frames: DebugProtocol.StackFrame[]): Promise<void> {
    const { commands, workspace } = vscode;
    const { game } = this;
    const places = frames.flatMap(toPlace);
    if (this.stalls.isStalled) this.reportStuck(places);
    // Left to itself, VS Code would open a file that is not yet showing on top of the game.
    if (places[0]) await showSource(places[0], game.panel.viewColumn, true);
    // With null, this focuses the session that has stopped. With no argument, newer versions of
    // VS Code focus its parent, which has no frames or variables.
    await commands.executeCommand("workbench.action.debug.focusProcess", null);
    const openDebug = workspace.getConfiguration("debug").get("openDebug");
    if (this.isAtBreakpoint && openDebug === "openOnDebugBreak") {
      await commands.executeCommand("workbench.debug.action.focusVariablesView", {
        preserveFocus: true,
      });
    }
  }

  private reportStuck(places: Place[]): void {
    const [heading, advice] =
      this.state === "running"
        ? ["The game is still in one call", "Pause the debugger to see where it is, or save a fix."]
        : ["The debugger has paused the game", "If it only needs more time, press Continue."];
    this.game.supervisor.setStuck({ heading, message: `${TOO_SLOW} ${advice}`, places });
  }
}

/** Nothing for a frame that is not in one of the game's own files. */
function toPlace({ source, line, column }: DebugProtocol.StackFrame): Place[] {
  return isOwnFile(source) ? [{ file: source!.path!, line, column }] : [];
}
