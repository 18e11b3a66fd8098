import type { FromPresenter } from "../../extension/protocol/presenter-messages";
import type { Heard } from "../../extension/protocol/report";
import type { Bundle } from "../../extension/protocol/script";
import { presentInBrowser } from "../browser/page";
import type { Presenter } from "../presenter";
import { BrowserSaves } from "./browser-saves";
import { BugReport } from "./bug-report";
import { InputLog } from "./input-log";
import { fromBase64, startThread, type Launch } from "./launch";
import { SaveMenu } from "./save-menu";
import { PageGame, workerOn } from "./supervise";

/** The page is built after this long, even if its Worker has not started. */
const OVERDUE_MS = 500;

/** An exported page with its solo game, which runs in a Worker. */
export class ExportedPage {
  readonly bundle: Bundle;
  /** Resolves once the page has been built. */
  readonly presenter: Promise<Presenter>;
  /** Set when a match has changed the saved data. The solo game then starts again, as after Load Save. */
  hasStaleSaves = false;
  private readonly saves: BrowserSaves;
  private readonly game: PageGame;
  private readonly inputLog = new InputLog();
  private match: ((message: FromPresenter) => void) | undefined;

  constructor(readonly launch: Launch) {
    const { code, assets, placeKeys, rewind } = launch.data;
    const threads = [launch.thread];
    this.bundle = {
      code,
      assets: Object.fromEntries(assets.map(([hash, base64]) => [hash, fromBase64(base64)])),
    };
    this.saves = new BrowserSaves(placeKeys);
    this.game = new PageGame(this.bundle, { noRewind: !rewind }, this.saves, () =>
      workerOn<Heard>(threads.pop() ?? startThread(), launch.workerCode, (message) => {
        if (message.type === "heard") this.inputLog.take(message);
        return message.type === "heard";
      }),
    );
    // A Worker cannot start while the page's thread is busy. Once it has, it loads the game while the page is being built.
    const overdue = new Promise((resolve) => setTimeout(resolve, OVERDUE_MS));
    this.presenter = Promise.race([launch.thread.started, overdue]).then(() => this.build());
  }

  /** The name that the game's saved data is kept under. */
  get saveName(): string {
    return this.saves.name;
  }

  /** Gives the presenter's messages to a match, while the solo game waits. With undefined, the solo game goes on. */
  divert(match: ((message: FromPresenter) => void) | undefined): void {
    this.match = match;
    if (match) return;
    this.saves.sync();
    if (this.hasStaleSaves) this.game.supervisor.reload(true);
    this.hasStaleSaves = false;
    this.game.supervisor.receive({ type: "ready" });
  }

  private build(): Presenter {
    const { inputLog, saves } = this;
    const { supervisor } = this.game;
    const { code, rewind, about } = this.launch.data;
    const presenter = presentInBrowser(
      true,
      (message) => {
        if (this.match) return this.match(message);
        inputLog.noteControls(message);
        supervisor.receive(message);
      },
      rewind ? "browser" : "player",
    );
    new BugReport(presenter, supervisor, inputLog, about);
    new SaveMenu(presenter, saves, {
      title: document.title,
      mentionsSaves: /\bsaved\b/.test(code),
      restart: () => supervisor.reload(true),
    });
    supervisor.on("present", (message) => this.match || presenter.receive(message));
    return presenter;
  }
}
