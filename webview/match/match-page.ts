import type { FromPresenter, ToMatchPage } from "../../extension/protocol/presenter-messages";
import type { Recording } from "../../extension/protocol/record";
import type { Program } from "../../extension/protocol/sandbox-messages";
import { ClipRecorder } from "../../extension/runtime/clip-recorder";
import type { Presenter } from "../presenter";
import { Sandbox, type SandboxFailure, type SandboxNews } from "./sandbox";

const FAILURES: Record<SandboxFailure, string> = {
  hung: "The game's code stopped answering here, and was ended. The host draws your picture instead.",
  failed: "The game's code does not run properly here. The host draws your picture instead.",
};

/** Stands between a match and its presenter. Pulls go to the host, or to a sandbox while there is code to run. */
export class MatchPage {
  readonly presenter: Presenter;
  private running: { id: number; sandbox: Sandbox } | undefined;
  private readonly recorder: ClipRecorder | undefined;

  /** With `keepsClip`, it keeps what the sandbox has drawn for a screenshot or a GIF. */
  constructor(
    private readonly send: (message: FromPresenter) => void,
    makePresenter: (send: (message: FromPresenter) => void) => Presenter,
    keepsClip: boolean = false,
  ) {
    if (keepsClip) this.recorder = new ClipRecorder();
    this.presenter = makePresenter((message) =>
      message.type === "pull" && this.running ? this.running.sandbox.send(message) : send(message),
    );
  }

  receive(message: ToMatchPage): void {
    if (message.type === "run") return this.run(message.program);
    if (message.type === "packet") return this.running?.sandbox.send(message);
    if (message.type === "wantClip") return this.sendClip(message.lastOnly);
    if (message.type === "match" && message.phase === "over") this.stop();
    // Frames may still be on their way when the sandbox takes over.
    if (message.type !== "frame" || !this.running) this.presenter.receive(message);
  }

  /** Ends the sandbox, and resolves with its game, for a guest that takes over the match. */
  async handOver(): Promise<Recording | undefined> {
    const state = await this.running?.sandbox.handOver();
    this.stop();
    return state;
  }

  stop(): void {
    this.running?.sandbox.dispose();
    this.running = undefined;
  }

  private run(program: Program | undefined): void {
    // After a new connection or a restart, the code is the same. A sandbox that is still loading will ask for the state by itself.
    if (program && program.id === this.running?.id)
      return void (
        this.running.sandbox.isLoading || this.send({ type: "sync", program: program.id })
      );
    this.stop();
    if (!program) return this.send({ type: "sync" });
    const { id } = program;
    const sandbox = new Sandbox(
      program,
      (message) => this.takeFromSandbox(message, id),
      (failure) => {
        this.presenter.receive({ type: "chat", lines: [{ text: FAILURES[failure] }] });
        this.run(undefined);
      },
    );
    this.running = { id, sandbox };
  }

  private takeFromSandbox(message: SandboxNews, program: number): void {
    if (message.type === "sync") return this.send({ ...message, program });
    if (message.type === "input") return this.send(message);
    if (message.type === "frame") {
      this.recorder?.add(message);
      if (message.stage) this.send({ type: "caption", text: message.stage.caption });
    }
    this.presenter.receive(message);
  }

  /** With no sandbox the clip is empty, and the editor has the frames itself. */
  private sendClip(lastOnly: boolean): void {
    const { fps, stills, endTick } = (
      this.running && this.recorder ? this.recorder : new ClipRecorder()
    ).clip;
    this.send({ type: "clip", fps, endTick, stills: stills.slice(lastOnly ? -1 : 0) });
  }
}
