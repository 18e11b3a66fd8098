import { EventEmitter } from "eventemitter3";
import type { FromPresenter, ToPresenter } from "../protocol/presenter-messages";
import type { Queries } from "../protocol/queries";
import type { Recording } from "../protocol/record";
import { Requests } from "../protocol/requests";
import type { FromRuntime, Role, ToRuntime } from "../protocol/runtime-messages";
import { withoutKnown, type Bundle, type Failure, type Script } from "../protocol/script";
import type { Fault, Notice } from "../protocol/status";
import type { ToolView } from "../protocol/tools";
import { formatFault } from "./faults";
import type { Saves } from "./saves/saves";
import { StatusBoard } from "./status-board";

/** A child process or a Worker, with a runtime in it. */
export interface RuntimeProcess {
  send(message: ToRuntime): void;
  kill(): void;
  /** Resolves, with the cause, once it has ended and all its messages are in. */
  readonly ended: Promise<Failure>;
  /** While a debugger is attached, a call may take as long as it likes. */
  setDebuggerAttached?(attached: boolean): void;
}

/** All that differs between the places where a supervisor lives: Node and an exported page. */
export interface SupervisorPlatform {
  spawn(onMessage: (message: FromRuntime) => void): RuntimeProcess;
  saves: Saves;
  /** Only a game with source files needs these. */
  sourceMaps?: {
    /** Turns places in scripts, whose bundles are given by id, into places in source files. */
    locate(failure: Failure, bundles: ReadonlyMap<number, Bundle>): Fault;
    inline(bundle: Bundle): string | undefined;
  };
}

interface SupervisorEvents {
  /** A message for the presenter. */
  present: [ToPresenter];
  /** A message for the page of a match's host, which then draws for itself. */
  delegate: [Extract<FromRuntime, { type: "run" | "packet" }>];
  /** What a rewind tool shows. */
  view: [ToolView];
  /** What the game has logged. */
  log: [text: string];
  /** A fault or a notice, as text. */
  report: [text: string];
  /** The game has quit, or has been stopped. */
  end: [];
  /** The process was stuck, and is being ended so that newer code can run. */
  replaced: [];
}

/**
 * Code that the runtime has been given. It is "queued" until the runtime gets to it, and "loading" until
 * it is "running". Code that fails to load stays "loading", beside the older code that still runs.
 */
interface Code {
  id: number;
  bundle: Bundle;
  restart: boolean;
  replaysInput: boolean;
  /** Where its restart goes to, unless that is the start. */
  bookmark?: Bookmark;
  state: "queued" | "loading" | "running";
}

/** A moment of the game, and the code that can restore it. Unlike the history, it outlasts the game's process. */
interface Bookmark {
  recording: Recording;
  code: Code;
}

const GONE = "The game's process has ended, and its history with it.";

/** Notices about one run of a game, which a restart settles. */
const RUN_NOTICES = ["reload", "nan", "unreadable", "resume", "unread", "set", "letters"];

/** Owns a game's runtime and its saves, and keeps what is needed to go on if the runtime dies. */
export class Supervisor extends EventEmitter<SupervisorEvents> {
  readonly board = new StatusBoard((status) => this.emit("present", status));
  private readonly queries = new Requests<Queries>();
  private process: RuntimeProcess | undefined;
  /** Oldest first. At most one is running, and at most one is loading. */
  private codes: Code[] = [];
  /** The latest checkpoint of the running code, and the ticks since. */
  private recording: Recording | undefined;
  /** Set from a process's start until it has been given code. */
  private isFresh = true;
  private bookmark: Bookmark | undefined;
  private sentBundle: Bundle | undefined;
  private closeRequested = false;
  private debugging = false;
  /** What is shown while a call goes on and on, and no watchdog ends it. */
  private stuck: Fault | undefined;
  private disposed = false;

  constructor(
    private readonly platform: SupervisorPlatform,
    private readonly role: Role = {},
  ) {
    super();
    const { saves } = platform;
    saves.on("change", (changes) => this.process?.send({ type: "saved", changes }));
    saves.on("damaged", (text) => this.notify({ kind: "damaged", text }));
    saves.on("failing", (text) =>
      text ? this.notify({ kind: "save", text }) : this.board.forget("save"),
    );
    // The process starts up while the game is being built.
    this.spawn();
  }

  /** The code that the game runs. */
  get bundle(): Bundle | undefined {
    return this.running?.bundle;
  }

  /** Whether the newest code that it has been given is yet to run, or has failed to load. */
  get isBehind(): boolean {
    return this.codes.at(-1)?.bundle !== this.bundle;
  }

  get hasBookmark(): boolean {
    return this.bookmark !== undefined;
  }

  /** From now on a restart goes on from this moment of the running code, or with undefined from the start. */
  setBookmark(recording: Recording | undefined): void {
    this.bookmark = recording && { recording, code: { ...this.running!, bookmark: undefined } };
  }

  /** Starts the game, or swaps its code while it keeps its state. */
  load(
    bundle: Bundle,
    restart: boolean = false,
    replaysInput: boolean = false,
    fromStart: boolean = replaysInput,
  ): void {
    if (this.disposed) return;
    restart ||= this.board.status.ended;
    if (restart) this.closeRequested = false;
    const code: Code = {
      id: (this.codes.at(-1)?.id ?? 0) + 1,
      bundle,
      restart,
      replaysInput,
      bookmark: restart && !fromStart ? this.bookmark : undefined,
      state: "queued",
    };
    this.codes.push(code);
    this.send(code);
    this.replaceIfStuck();
  }

  /** Loads the newest code once more. */
  reload(restart: boolean, replaysInput?: boolean, fromStart?: boolean): void {
    const newest = this.codes.at(-1);
    if (newest) this.load(newest.bundle, restart, replaysInput, fromStart);
  }

  /** Asks the game to close. It cannot refuse twice. */
  stop(): void {
    const canAnswer = this.running && !this.board.status.fault;
    if (this.closeRequested || !this.process || !canAnswer) return this.end();
    this.closeRequested = true;
    this.process.send({ type: "close" });
  }

  receive(message: FromPresenter): void {
    if (message.type === "restart") return this.reload(true, false, message.fromStart);
    if (message.type === "replayInput") return this.reload(true, true);
    if (message.type === "dismiss") return this.board.dismiss(message.notice);
    if (message.type === "ready") this.emit("present", this.board.status);
    this.process?.send(message);
  }

  ask<Name extends keyof Queries>(
    name: Name,
    ...args: Parameters<Queries[Name]>
  ): Promise<Awaited<ReturnType<Queries[Name]>>> {
    return this.process
      ? this.queries.ask(this.process, name, args)
      : Promise.reject(new Error(GONE));
  }

  /**
   * Opens the inspector's port and resolves with it, or rejects if the process dies first. From the next
   * load on, the code carries its source map.
   */
  async openInspector(): Promise<number> {
    this.debugging = true;
    if (!this.process && !this.disposed) this.spawn();
    const port = await this.ask("openInspector");
    // Until the port is open a hang must still be stopped, since no debugger could reach it.
    this.process?.setDebuggerAttached?.(this.debugging);
    return port;
  }

  closeInspector(): void {
    this.debugging = false;
    this.process?.setDebuggerAttached?.(false);
    this.ask("closeInspector").catch(() => {});
  }

  /** Says that a call does not end, or with undefined that it has. */
  setStuck(fault: Fault | undefined): void {
    if (fault || this.board.status.fault === this.stuck) this.board.update({ fault });
    this.stuck = fault && this.board.status.fault;
    this.replaceIfStuck();
  }

  /** Resolves once the process is gone and its saves are stored. */
  async dispose(): Promise<void> {
    this.disposed = true;
    this.process?.kill();
    await this.process?.ended;
    await this.platform.saves.close();
  }

  private get running(): Code | undefined {
    return this.codes.find(({ state }) => state === "running");
  }

  private get queued(): Code[] {
    return this.codes.filter(({ state }) => state === "queued");
  }

  private spawn(): RuntimeProcess {
    const process = this.platform.spawn((message) => this.handle(message));
    void process.ended.then((failure) => this.onDeath(failure));
    process.send({ type: "start", role: this.role });
    this.isFresh = true;
    this.sentBundle = undefined;
    return (this.process = process);
  }

  private send(code: Code): void {
    const process = this.process ?? this.spawn();
    const { isFresh, running, recording } = this;
    const { restart, replaysInput, bundle } = code;
    const canResume = isFresh && !restart && running && recording;
    const from = canResume ? { recording, code: running } : code.bookmark;
    process.send({
      type: "load",
      script: withoutKnown(this.scriptOf(code), this.sentBundle),
      restart,
      replaysInput,
      origin: { seed: Math.floor(Math.random() * 2 ** 32), startMs: Date.now() },
      reloadable: bundle.sourceMap !== undefined,
      isDraft: bundle.isDraft,
      resume: from && { ...from.recording, script: this.scriptOf(from.code) },
    });
    this.isFresh = false;
    this.sentBundle = bundle;
    // Code that kills a fresh process must not count as queued, or it would get one process after another.
    if (isFresh) this.markCode(code.id, "loading");
  }

  private scriptOf({ id, bundle }: Code): Script {
    const inlineMap = this.debugging ? this.platform.sourceMaps?.inline(bundle) : undefined;
    return { id, code: bundle.code, assets: bundle.assets, outlines: bundle.outlines, inlineMap };
  }

  private markCode(id: number, state: "loading" | "running"): void {
    const code = this.codes.find((other) => other.id === id)!;
    if (code.state === "queued" && code.restart) {
      this.recording = undefined;
      this.board.forget(...RUN_NOTICES);
    }
    const keepsRunning = (other: Code): boolean => state === "loading" && other.state === "running";
    this.codes = this.codes.filter((other) => other.id >= id || keepsRunning(other));
    code.state = state;
    if (state === "running") this.board.update({ ended: false, fault: undefined });
  }

  /** A process that is stuck never gets to read the fix or the restart that it has been sent. */
  private replaceIfStuck(): void {
    const current = this.codes.findLast(({ state }) => state !== "queued");
    const isNews = ({ bundle, restart }: Code): boolean => restart || bundle !== current?.bundle;
    if (!this.stuck || !this.queued.some(isNews)) return;
    this.emit("replaced");
    this.process?.kill();
  }

  private handle(message: FromRuntime): void {
    switch (message.type) {
      case "frame":
      case "reset":
        return void this.emit("present", message);
      case "run":
      case "packet":
        return void this.emit("delegate", message);
      case "view":
        return void this.emit("view", message);
      case "log":
        return void this.emit("log", message.text);
      case "script":
        return this.markCode(message.id, message.state);
      case "openSaves":
        if (message.isOtherGame) {
          this.board.forget(...RUN_NOTICES);
          this.bookmark = undefined;
        }
        return void this.openSaves(message.id);
      case "save":
        return this.platform.saves.write(message.changes);
      case "quit":
        return this.end();
      case "notice":
        return this.notify(message.notice);
      case "withdraw":
        return this.board.forget(message.kind);
      case "failure":
        return this.fail(message);
      case "recovered":
        return this.board.update({ fault: undefined });
      case "reply":
        return this.queries.settle(message);
      case "progress":
        if (message.start) this.recording = message as Recording;
        else this.recording?.records.push(...message.records);
    }
  }

  private async openSaves(id: string | undefined): Promise<void> {
    const { process, platform } = this;
    if (!process) return;
    const entries = await platform.saves.open(id);
    process.send({ type: "savesOpened", id, entries, name: platform.saves.name });
  }

  private notify(notice: Notice): void {
    this.emit("report", notice.text);
    this.board.post(notice);
  }

  private fail(failure: Failure): void {
    const bundles = new Map(this.codes.map(({ id, bundle }) => [id, bundle]));
    const { heading, message, places } =
      this.platform.sourceMaps?.locate(failure, bundles) ?? failure;
    if (failure.noticeKind) {
      const [place] = places.map(({ file, line }) => ` (${file.split(/[\\/]/).pop()}:${line})`);
      return this.notify({ kind: failure.noticeKind, text: `${heading} ${message}${place ?? ""}` });
    }
    const fault = { heading, message, places, fatal: !this.process, maySkip: failure.maySkip };
    this.emit("report", formatFault(fault));
    this.board.update({ fault });
  }

  private onDeath(failure: Failure): void {
    this.process = undefined;
    this.queries.abandon(GONE);
    if (this.disposed) return;
    this.debugging = false;
    // The next process starts with no notices of its own, and would never withdraw these.
    const standing = this.board.status.notices.find(({ kind }) => kind === "reload");
    this.board.forget("resume", "reload", "unreadable");
    if (standing) {
      const text = `This notice stood when the game was stopped, and cannot be checked again:\n\n${standing.text}`;
      this.notify({ kind: "resume", text, offersRestart: true });
    }
    // A fix may have been saved while the old code still hung.
    const { queued } = this;
    const fix = queued.at(-1);
    if (!this.stuck || !fix) this.fail(failure);
    this.stuck = undefined;
    if (!fix) return;
    fix.bookmark = queued.findLast(({ restart }) => restart)?.bookmark;
    fix.restart = queued.some(({ restart }) => restart);
    this.send(fix);
  }

  private end(): void {
    this.board.update({ ended: true });
    this.emit("end");
  }
}
