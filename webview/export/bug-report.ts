import bugIcon from "@vscode/codicons/src/icons/bug.svg";
import { REPLAY_EXTENSION, REPLAY_HEADER } from "../../extension/protocol/replay-header";
import type { Report } from "../../extension/protocol/report";
import type { Supervisor } from "../../extension/runtime/supervisor";
import { button, iconButton } from "../dom";
import type { Presenter } from "../presenter";
import type { InputLog } from "./input-log";
import { download, showCard } from "./page-card";

const LABEL = "Save Bug Report";
const HOLDS = "holds your input and your saved game";
const TOO_LONG =
  "This game has run for longer than a report can hold, so none was saved. Reload the page to begin a new one.";
/** A game that takes longer than this to answer may hang, and its report does without the state's hash. */
const CHECK_MS = 1000;

/** Lets the player of an exported page download the run as a replay, for the game's author. */
export class BugReport {
  /** `about` has the fields of a replay file that name the game and the version of Framepull. */
  constructor(
    private readonly presenter: Presenter,
    private readonly supervisor: Supervisor,
    private readonly log: InputLog,
    private readonly about: { game: { title: string } },
  ) {
    const save = (): void => void this.save();
    presenter.toolbar.add(iconButton(LABEL, bugIcon, save));
    presenter.cards.faultAction = {
      hint: `A bug report ${HOLDS}, so that the game's author can see this happen. Nothing is sent anywhere.`,
      button: button(LABEL, save, "secondary"),
    };
  }

  private async save(): Promise<void> {
    const { presenter, supervisor, log, about } = this;
    const close = button("Close", () => presenter.showMenu(undefined));
    const show = (text: string, ...actions: HTMLElement[]): void =>
      showCard(presenter, "Bug report", text, "", close, ...actions);
    if (log.isFull) return show(TOO_LONG);
    // The game waits while a card is open.
    show("Saving…");
    const check = await new Promise<Report["check"] | void>((resolve) => {
      setTimeout(resolve, CHECK_MS);
      supervisor.ask("reportCheck").then(resolve, () => resolve());
    });
    const { fault } = supervisor.board.status;
    const report: Report = {
      from: "page",
      fault: fault && { heading: fault.heading, message: fault.message, isHang: fault.fatal },
      check: check ?? undefined,
      controls: log.controls,
    };
    const json = new Blob([log.toJson({ ...REPLAY_HEADER, ...about, report })]);
    const packed = json.stream().pipeThrough(new CompressionStream("gzip"));
    const bytes = await new Response(packed).arrayBuffer();
    const name = `${about.game.title} bug report.${REPLAY_EXTENSION}`;
    const offer = (): void => download(name, bytes, "application/octet-stream");
    offer();
    show(
      `Send “${name}” from your downloads to the game's author. It ${HOLDS}, with any text that you typed. Nothing has been sent anywhere.`,
      // A phone may refuse a download that does not follow a tap at once.
      button("Download Again", offer, "secondary"),
    );
  }
}
