import { randomInt } from "node:crypto";
import { EventEmitter } from "node:events";
import type { Bundle, Failure, GameMessage, MatchPlan, Script } from "../protocol/runtime-messages";
import type { Fault, HostMessage, Notice } from "../protocol/status";
import type { PresenterMessage } from "../protocol/presenter-messages";
import type { Queries } from "../protocol/queries";
import type { Recording } from "../protocol/record";
import { GameProcess } from "../node/game-process";
import { PendingQueries } from "./queries";
import type { GameSaves } from "../node/saves/game-saves";
import { formatFault, inlineMap, toFault } from "../node/source-places";
import { StatusBoard } from "./status-board";

interface SupervisorEvents {
  /** A message for the presenter. */
  present: [HostMessage];
  /** What the game has logged. */
  log: [text: string];
  /** A fault or a notice, as text. */
  report: [text: string];
  /** The game has quit, or has been stopped. */
  end: [];
  inspecting: [port: number];
  /** The game's process has died, and with it any debugger's connection. */
  died: [];
  /** The process was stuck under a debugger, and is being ended so that newer code can run. */
  replaced: [];
}

/** What a game is run for, if not for one person to play. */
export interface Role {
  /** The match that it is served to. */
  match?: MatchPlan;
  /** The replay that it shows. */
  replay?: Recording;
}

/** Notices about one run of a game, which a restart settles. */
const RUN_NOTICES = ["init", "nan", "strays", "resume"];

/** Owns a game's process and its saves, and keeps what is needed to go on if the process dies. */
export class Supervisor extends EventEmitter<SupervisorEvents> {
  readonly board = new StatusBoard((status) => this.emit("present", status));
  private readonly queries = new PendingQueries();
  private process: GameProcess | undefined;
  /** The bundles that the process may be running, by script id. */
  private readonly bundles = new Map<number, Bundle>();
  private newestId = 0;
  /** The newest script that this process has been sent. */
  private sentId = 0;
  /** The newest script that the process has begun to load. */
  private begunId = 0;
  /** A restart that the process has not begun is owed to the next one. */
  private restartId = 0;
  private runningId = 0;
  private recording: Recording | undefined;
  private closeRequested = false;
  private debugging = false;
  /** What is shown while a call under a debugger goes on and on. */
  private stuck: Fault | undefined;
  private disposed = false;

  constructor(
    private readonly distFolder: string,
    private readonly saves: GameSaves,
    private readonly role: Role = {},
  ) {
    super();
    saves.on("change", (changes) => this.process?.send({ type: "saved", changes }));
    saves.on("damaged", (text) => this.tell({ kind: "damaged", text }));
    saves.on("failing", (text) =>
      text ? this.tell({ kind: "save", text }) : this.board.forget("save"),
    );
    // The process starts up while the game is being built.
    this.spawn();
  }

  /** Starts the game, or swaps its code while it keeps its state. */
  load(bundle: Bundle, restart: boolean = false): void {
    if (this.disposed) return;
    this.bundles.set(++this.newestId, bundle);
    if (restart || this.board.status.ended) {
      this.restartId = this.newestId;
      this.closeRequested = false;
    }
    this.sendNewest();
    this.replaceIfStuck();
  }

  /** Loads the newest code once more. */
  reload(restart: boolean): void {
    const bundle = this.bundles.get(this.newestId);
    if (bundle) this.load(bundle, restart);
  }

  /** Asks the game to close. It cannot refuse twice. */
  stop(): void {
    const canAnswer = this.runningId > 0 && !this.board.status.fault;
    if (this.closeRequested || !this.process || !canAnswer) return this.end();
    this.closeRequested = true;
    this.process.send({ type: "close" });
  }

  receive(message: PresenterMessage): void {
    if (message.type === "restart") return this.reload(true);
    if (message.type === "dismiss") return this.board.dismiss(message.notice);
    if (message.type === "ready") this.emit("present", this.board.status);
    this.process?.send({ type: "presenter", message });
  }

  /** The code that the game runs. */
  get bundle(): Bundle | undefined {
    return this.bundles.get(this.runningId);
  }

  ask<Name extends keyof Queries>(
    name: Name,
    ...args: Parameters<Queries[Name]>
  ): Promise<ReturnType<Queries[Name]>> {
    return this.queries.ask(this.process, name, args);
  }

  /** Opens or closes the inspector port. From the next load on, the code carries its source map. */
  setDebugging(debugging: boolean): void {
    this.debugging = debugging;
    if (!debugging) this.process?.setDebuggerAttached(false);
    else if (!this.process && !this.disposed) this.spawn();
    this.process?.send({ type: "inspect", open: debugging });
  }

  /** Says that a call under a debugger does not end, or with undefined that it has. */
  setStuck(fault: Fault | undefined): void {
    if (fault || this.board.status.fault === this.stuck) this.board.setFault(fault);
    this.stuck = fault && this.board.status.fault;
    this.replaceIfStuck();
  }

  /** Resolves once the process is gone and its saves are on disk. */
  async dispose(): Promise<void> {
    this.disposed = true;
    this.process?.kill();
    await this.process?.ended;
    await this.saves.close();
  }

  /** A process that is stuck never gets to read the fix or the restart that it has been sent. */
  private replaceIfStuck(): void {
    const [begun, newest] = [this.begunId, this.newestId].map((id) => this.bundles.get(id));
    if (!this.stuck || (begun === newest && this.restartId <= this.begunId)) return;
    this.emit("replaced");
    this.process?.kill();
  }

  private spawn(): GameProcess {
    const process = new GameProcess(
      this.distFolder,
      (message) => this.handle(message),
      this.role.match !== undefined,
    );
    void process.ended.then((failure) => this.onDeath(failure));
    if (this.role.match) process.send({ type: "match", plan: this.role.match });
    this.sentId = 0;
    return (this.process = process);
  }

  private sendNewest(): void {
    if (this.disposed) return;
    const process = this.process ?? this.spawn();
    const id = this.newestId;
    if (this.sentId === id) return;
    const isFirst = this.sentId === 0;
    const restart = this.restartId > Math.max(this.begunId, this.sentId);
    if (restart) this.recording = undefined;
    const { recording } = this;
    process.send({
      type: "load",
      script: this.script(id),
      restart,
      replay: restart || !this.runningId || isFirst ? this.role.replay : undefined,
      seed: randomInt(2 ** 32),
      developing: this.bundles.get(id)?.sourceMap !== undefined,
      resume:
        isFirst && recording ? { ...recording, script: this.script(this.runningId) } : undefined,
    });
    this.sentId = id;
    // A process that dies of its first script must not be started again for it.
    if (isFirst) this.begin(id);
  }

  private script(id: number): Script {
    const { code, sourceMap } = this.bundles.get(id)!;
    if (!this.debugging || !sourceMap) return { id, code };
    return { id, code, inlineMap: inlineMap(sourceMap) };
  }

  private begin(id: number): void {
    if (id <= this.begunId) return;
    if (this.restartId > this.begunId && this.restartId <= id) {
      this.recording = undefined;
      this.board.forget(...RUN_NOTICES);
    }
    this.begunId = id;
    for (const old of this.bundles.keys()) {
      if (old < id && old !== this.runningId) this.bundles.delete(old);
    }
  }

  private handle(message: GameMessage): void {
    switch (message.type) {
      case "frame":
      case "reset":
        return void this.emit("present", message);
      case "log":
        return void this.emit("log", message.text);
      case "inspecting":
        // Until the port is open a hang must still be stopped, since no debugger could reach it.
        this.process?.setDebuggerAttached(this.debugging);
        return void this.emit("inspecting", message.port);
      case "openSaves":
        if (message.isOtherGame) this.board.forget(...RUN_NOTICES);
        return void this.openSaves(message.id);
      case "save":
        return this.saves.write(message.changes);
      case "quit":
        return this.end();
      case "notice":
        return this.tell(message.notice);
      case "withdraw":
        return this.board.forget(message.kind);
      case "failure":
        return this.fail(message);
      case "recovered":
        return this.board.setFault(undefined);
      case "reply":
        return this.queries.settle(message);
      case "loading":
        return this.begin(message.id);
      case "running":
        this.runningId = message.id;
        this.board.setEnded(false);
        return this.board.setFault(undefined);
      case "progress":
        if (message.start) this.recording = { start: message.start, records: [] };
        return void this.recording?.records.push(...message.records);
    }
  }

  private async openSaves(id: string | undefined): Promise<void> {
    const { process } = this;
    process?.send({ type: "savesOpened", id, entries: await this.saves.open(id) });
  }

  private tell(notice: Notice): void {
    this.emit("report", notice.text);
    this.board.post(notice);
  }

  private fail(failure: Failure): void {
    const fault = { ...toFault(failure, this.bundles), fatal: !this.process };
    this.emit("report", formatFault(fault));
    this.board.setFault(fault);
  }

  private onDeath(failure: Failure): void {
    this.process = undefined;
    this.queries.abandon();
    if (this.disposed) return;
    this.debugging = false;
    this.board.forget("resume");
    this.emit("died");
    // The fix was saved while the old code still hung.
    const hasFix = this.newestId > this.begunId;
    if (!this.stuck || !hasFix) this.fail(failure);
    this.stuck = undefined;
    if (hasFix) this.sendNewest();
  }

  private end(): void {
    this.board.setEnded(true);
    this.emit("end");
  }
}
