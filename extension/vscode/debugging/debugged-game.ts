import * as vscode from "vscode";
import type { Place } from "../../protocol/status";
import { MAX_CALL_MS } from "../../protocol/limits";
import { ANSWER_QUERY, type Queries, type Query, type Reply } from "../../protocol/queries";
import { TOO_SLOW } from "../../runtime/fatal-messages";
import type { GamePanel } from "../game-panel";
import { showError } from "../plain-text";
import { showSource } from "../show-source";

const POLL_MS = 100;

/** The parts of the Debug Adapter Protocol that are read here. */
interface DapMessage {
  type: "request" | "response" | "event";
  command?: string;
  event?: string;
  body?: {
    threadId?: number;
    reason?: string;
    preserveFocusHint?: boolean;
    stackFrames?: DapFrame[];
  };
}

interface DapFrame {
  line: number;
  column: number;
  source?: { path?: string; sourceReference?: number; presentationHint?: string };
}

/** Follows the debugger's session with a game's process: where it stops, and where it never does. */
export class DebuggedGame implements vscode.DebugAdapterTracker {
  private state: "running" | "stopping" | "stopped" = "running";
  private threadId = 0;
  private isAtBreakpoint = false;
  /** How long the process has run without answering. Undefined while no question is open. */
  private silentMs: number | undefined;
  private isStuck = false;
  private readonly timer = setInterval(() => this.checkPulse(), POLL_MS);

  constructor(
    private readonly session: vscode.DebugSession,
    private readonly game: GamePanel,
    private readonly onConfigured: () => void,
  ) {}

  onWillReceiveMessage({ command }: DapMessage): void {
    if (command === "continue") this.game.panel.reveal();
  }

  onDidSendMessage({ type, command, event, body = {} }: DapMessage): void {
    if (type === "response" && command === "configurationDone") this.onConfigured();
    if (event === "thread") this.threadId = body.threadId!;
    if (event === "continued") {
      this.state = "running";
      if (this.isStuck) this.reportStuck([]);
    }
    if (event === "stopped") {
      // VS Code would focus the source, and the keys of someone who is playing would be typed into it.
      body.preserveFocusHint = true;
      this.state = "stopping";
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

  /** Does what VS Code does at a stop, but leaves the focus where it is. */
  private async showStop(frames: DapFrame[]): Promise<void> {
    const { commands, workspace } = vscode;
    const { game } = this;
    const places = frames.flatMap(toPlace);
    if (this.isStuck) this.reportStuck(places);
    // Left to itself, VS Code would open a file that is not yet showing on top of the game.
    if (places[0]) await showSource(places[0], game.panel.viewColumn, true);
    await commands.executeCommand("workbench.action.debug.focusProcess");
    const openDebug = workspace.getConfiguration("debug").get("openDebug");
    if (this.isAtBreakpoint && openDebug === "openOnDebugBreak") {
      await commands.executeCommand("workbench.debug.action.focusVariablesView", {
        preserveFocus: true,
      });
    }
  }

  /** The watchdog is off under a debugger, since it cannot tell a loop from a breakpoint. This can. */
  private checkPulse(): void {
    const { supervisor } = this.game;
    if (this.silentMs === undefined) {
      this.silentMs = 0;
      const onAnswer = (): void => {
        this.silentMs = undefined;
        if (this.isStuck) supervisor.setStuck(undefined);
        this.isStuck = false;
      };
      supervisor.ask("ping").then(onAnswer, onAnswer);
    } else if (this.state === "running" && !this.isStuck) {
      this.silentMs += POLL_MS;
      if (this.silentMs < MAX_CALL_MS) return;
      this.isStuck = true;
      this.reportStuck([]);
      this.session.customRequest("pause", { threadId: this.threadId }).then(undefined, () => {});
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
function toPlace({ source, line, column }: DapFrame): Place[] {
  const isOwn =
    source?.path && !source.sourceReference && source.presentationHint !== "deemphasize";
  return isOwn ? [{ file: source.path!, line, column }] : [];
}
