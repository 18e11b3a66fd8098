import type { GameQueries } from "../protocol/queries";
import type { Recording, SavedEntries } from "../protocol/record";
import type { Load, ToRuntime } from "../protocol/runtime-messages";
import { withKnown, type Hashed } from "../protocol/script";
import { isEditOf, type LoadedGame } from "../simulation/loaded-game";
import { applyChanges } from "../simulation/saved-changes";
import { Session, type SessionOptions } from "../simulation/session";
import { reportCheck } from "../simulation/state/report-check";
import { toFailure } from "./faults";
import type { Mode } from "./mode";
import { afterBacklog, type Platform } from "./platform";
import { recordedRun } from "./recordings";
import { UnreadSaves } from "./saves/unread-saves";

/** Whose saved data the game has. New code waits here until that has arrived. */
type SavesState =
  | { state: "none" }
  | { state: "requested"; id: string | undefined; onOpened?(): void }
  | { state: "open"; id: string | undefined };

/** Messages in, frames out: it loads a game's code, and keeps a session of it going in some mode. */
export class Runtime {
  readonly queries: GameQueries = {
    recording: () => (this.mode.recording ?? recordedRun)(this.requireSession()),
    reportCheck: () => reportCheck(this.requireSession().simulation),
    clip: () => this.mode.clip?.(),
    mapsInView: () => this.session?.simulation.mapsInView ?? {},
    ping() {},
  };
  private session: Session | undefined;
  /** A run whose input is to be played again. It waits for code that can start. */
  private again: Recording | undefined;
  private saves: SavesState = { state: "none" };
  private readonly saved = new Map<string, string>();
  private readonly unread: UnreadSaves;
  /** Those of the last script, which the next comes without. */
  private lastScript: Hashed = {};
  /** The script that is being started, until the supervisor has been told that it runs. */
  private startingId: number | undefined;
  private readonly answerSoon: () => void;

  /** With `replay`, the game shows that in place of being played. With `inherited`, it goes on from another host's game. */
  constructor(
    private readonly platform: Platform,
    private readonly mode: Mode,
    private readonly replay?: Recording,
    private inherited?: Recording,
  ) {
    this.answerSoon = afterBacklog(platform, () => mode.answerPulls?.());
    this.unread = new UnreadSaves(platform, this.saved);
  }

  receive(message: ToRuntime): void {
    switch (message.type) {
      case "load":
        return this.load(message);
      case "savesOpened":
        this.mode.saveName = message.name ?? "";
        return this.takeSaves(message.id, message.entries);
      case "saved":
        applyChanges(this.saved, message.changes);
        return this.session?.savedChanged();
      case "close":
        return this.mode.requestClose();
      case "ready":
      case "pull":
      case "time":
      case "seek":
      case "answer":
      case "input":
      case "sync":
        this.mode.receive(message);
        return this.answerSoon();
    }
  }

  /** Stops the game for an error that no tick threw, such as one in loading it or in a promise. */
  fail(error: unknown): void {
    this.mode.suspend();
    this.report(error);
  }

  private load(load: Load): void {
    const { platform } = this;
    platform.send({ type: "script", id: load.script.id, state: "loading" });
    if (this.saves.state === "requested") this.saves.onOpened = undefined;
    const script = (this.lastScript = withKnown(load.script, this.lastScript));
    if (load.replaysInput) this.again = this.session?.recorder.log.fromStart ?? this.again;
    else if (load.restart) this.again = undefined;
    if (load.restart) this.session = this.inherited = undefined;
    if (load.resume) this.resume(load, load.resume);
    let game: LoadedGame;
    try {
      const previous = this.session?.version.game;
      const origin = (previous ?? this.again ?? this.replay ?? this.inherited ?? load).origin;
      game = platform.loadScript(script, origin, previous);
    } catch (error) {
      return this.fail(error);
    }
    const { id } = game;
    const isOtherGame = !!this.session && !isEditOf(this.session.version.game, game);
    if (this.saves.state === "none" || this.saves.id !== id || isOtherGame) {
      // The old code must not go on to write into the saved data of the new.
      this.mode.suspend();
      if (isOtherGame) this.session = this.again = undefined;
      this.saves = { state: "requested", id };
      platform.send({ type: "openSaves", id, isOtherGame });
    }
    if (this.saves.state === "requested") this.saves.onOpened = () => this.run(game, load);
    else this.run(game, load);
  }

  private takeSaves(id: string | undefined, entries: SavedEntries): void {
    const { saves } = this;
    if (saves.state !== "requested" || saves.id !== id) return;
    this.saves = { state: "open", id };
    this.saved.clear();
    applyChanges(this.saved, entries);
    this.session?.savedChanged();
    saves.onOpened?.();
  }

  private run(game: LoadedGame, load: Load): void {
    const { mode, replay, again, inherited } = this;
    const options = this.optionsFor(load);
    if (!this.session) this.unread.clear();
    this.unread.watch(game, load.reloadable);
    try {
      this.startingId = load.script.id;
      if (this.session) this.session.reload(game, load.isDraft);
      else if (again) this.session = Session.again(options, game, again);
      else if (replay) this.session = Session.replay(options, game, replay);
      else if (inherited) this.session = Session.inherit(options, game, inherited);
      else this.session = Session.start(options, game, mode.firstPlayers(game));
      this.again = undefined;
      this.confirmStart();
      mode.run(this.session);
    } catch (error) {
      this.startingId = undefined;
      this.fail(error);
    }
  }

  private resume(load: Load, from: NonNullable<Load["resume"]>): void {
    const { loadScript, describe, send } = this.platform;
    try {
      this.session = Session.resume(
        this.optionsFor(load),
        loadScript(from.script, from.origin),
        from,
      );
      this.session.savedChanged();
    } catch (error) {
      const cause = toFailure(error, describe).message.replace(/^Error: /, "");
      send({
        type: "notice",
        notice: { kind: "resume", text: `The game has started anew. ${cause}` },
      });
    }
  }

  private optionsFor({ reloadable }: Load): SessionOptions {
    const { platform, saved, mode } = this;
    return {
      // A session says nothing until its new code works, and what it says then belongs to that code.
      send: (message) => {
        this.confirmStart();
        if (message.type === "save") message.changes = this.unread.withCopies(message.changes);
        platform.send(message);
      },
      fail: (error) => this.report(error, true),
      nowMs: platform.nowMs,
      saved,
      inputListener: platform.inputListener,
      reloader: reloadable ? platform.reloader : undefined,
      historySeconds: mode.historySeconds,
    };
  }

  private confirmStart(): void {
    const id = this.startingId;
    this.startingId = undefined;
    if (id !== undefined) this.platform.send({ type: "script", id, state: "running" });
  }

  private report(error: unknown, maySkip?: true): void {
    this.platform.send({ ...toFailure(error, this.platform.describe), maySkip });
  }

  requireSession(): Session {
    if (!this.session) throw new Error("The game has not started.");
    return this.session;
  }
}
