import { setImmediate } from "node:timers";
import type { GameMessage, MatchPlan, SupervisorMessage } from "../protocol/runtime-messages";
import type { Query, Reply } from "../protocol/queries";
import { applyChanges, type SavedEntries } from "../protocol/record";
import { isEditOf, type LoadedGame } from "../simulation/loaded-game";
import type { Play } from "./mode";
import { Session, type Surroundings } from "../simulation/session";
import { Solo } from "./solo";
import { loadScript } from "../node/load-script";
import { toFailure } from "../node/failure";
import { MatchRunner } from "../match/node/run-match";
import { answerQuery } from "../processes/game/answer-query";
import { afterBacklog, deflate, nowMs } from "../processes/game/platform";

type Load = Extract<SupervisorMessage, { type: "load" }>;

/** Keeps a session going under the supervisor's orders. */
export class GameHost {
  private readonly outside: Surroundings;
  private play: Play;
  private matchRunner: MatchRunner | undefined;
  private session: Session | undefined;
  /** The script that is loading, until it is known to run. */
  private loadingId: number | undefined;
  /** Whose saved data the game has, or has asked for. */
  private saves: { id: string | undefined; opened: boolean } | undefined;
  /** The newest code, while it waits for its saved data. */
  private waiting: { game: LoadedGame; load: Load } | undefined;
  private readonly answerSoon = afterBacklog(() => this.play.answerPulls());

  constructor(private readonly send: (message: GameMessage) => void) {
    this.outside = {
      send: (message) => {
        // The supervisor must know which script a recording belongs to.
        if (message.type === "progress") this.announce();
        send(message);
      },
      fail: (error) => send(toFailure(error)),
      nowMs,
      soon: setImmediate,
      deflate,
      saved: new Map(),
      developing: false,
    };
    this.play = new Solo(this.outside);
  }

  receive(message: SupervisorMessage): void {
    switch (message.type) {
      case "match":
        return this.hostMatch(message.plan);
      case "load":
        return this.load(message);
      case "query":
        return this.send(this.answer(message));
      case "close":
        return this.play.requestClose();
      case "savesOpened":
        return this.takeSaves(message.id, message.entries);
      case "saved":
        applyChanges(this.outside.saved, message.changes);
        return this.session?.savedChanged();
      case "presenter":
        this.play.receive(message.message);
        return this.answerSoon();
    }
  }

  answer(query: Query): Reply {
    return answerQuery(query, this.session, this.play);
  }

  fail(error: unknown): void {
    this.play.halt();
    this.outside.fail(error);
  }

  private hostMatch(plan: MatchPlan): void {
    this.matchRunner = new MatchRunner(this.outside, plan);
    this.play = this.matchRunner.match;
  }

  private load(load: Load): void {
    this.send({ type: "loading", id: load.script.id });
    this.outside.developing = load.developing;
    this.waiting = undefined;
    if (load.restart) this.session = undefined;
    if (load.resume) this.resume(load.resume);
    let game: LoadedGame;
    try {
      game = loadScript(load.script);
    } catch (error) {
      return this.fail(error);
    }
    const { id } = game;
    const isOtherGame = !!this.session && !isEditOf(this.session.version.game, game);
    if (isOtherGame) this.session = undefined;
    if (!this.saves || this.saves.id !== id || isOtherGame) {
      this.saves = { id, opened: false };
      // The old code must not go on to write into the saved data of the new.
      this.play.halt();
      this.send({ type: "openSaves", id, isOtherGame });
    }
    if (this.saves.opened) this.run(game, load);
    else this.waiting = { game, load };
  }

  private takeSaves(id: string | undefined, entries: SavedEntries): void {
    const { saves, waiting, outside } = this;
    if (!saves || saves.id !== id) return;
    saves.opened = true;
    outside.saved.clear();
    applyChanges(outside.saved, entries);
    this.session?.savedChanged();
    this.waiting = undefined;
    if (waiting) this.run(waiting.game, waiting.load);
  }

  private run(game: LoadedGame, { script, seed, replay }: Load): void {
    try {
      this.loadingId = script.id;
      if (this.session) this.session.reload(game);
      else if (replay) this.session = Session.replay(this.outside, this.play, game, replay);
      else this.session = Session.start(this.outside, this.play, game, seed);
      this.announce();
      this.play.run(this.session);
      this.matchRunner?.wake();
    } catch (error) {
      this.loadingId = undefined;
      this.fail(error);
    }
  }

  private announce(): void {
    if (this.loadingId !== undefined) this.send({ type: "running", id: this.loadingId });
    this.loadingId = undefined;
  }

  private resume(resume: NonNullable<Load["resume"]>): void {
    try {
      this.session = Session.resume(this.outside, this.play, loadScript(resume.script), resume);
    } catch (error) {
      const text = `The game has started anew. ${toFailure(error).message.replace(/^Error: /, "")}`;
      this.send({ type: "notice", notice: { kind: "resume", text } });
    }
  }
}
