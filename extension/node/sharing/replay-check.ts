import { setTimeout as sleep } from "node:timers/promises";
import type { Bundle } from "../../protocol/script";
import type { Fault } from "../../protocol/status";
import type { Supervisor } from "../../runtime/supervisor";
import { attemptJob, jobFault } from "../run-job";
import type { Replay } from "./replay-file";
import { describeReport, describeReportedCode } from "./reports";
import { describeChange, describeDivergence } from "./replays";

const DRAFT_CHECK_MS = 500;

/** Plays a panel's replay in a process of its own under each new code, and tells the viewer what is not as recorded. */
export class ReplayCheck {
  private current: AbortController | undefined;
  /** Where a report hangs. The panel stops before that tick, so only the other process can find it. */
  private hang: Fault | undefined;

  constructor(
    private readonly distFolder: string,
    private readonly supervisor: Supervisor,
    private readonly replay: Replay,
  ) {
    const { board } = supervisor;
    // The panel's own game has not failed, so it would not say that it goes on.
    supervisor.on("present", (message) => {
      const plays = message.type === "frame" && !message.time?.paused;
      if (plays && this.hang && board.status.fault === this.hang)
        board.update({ fault: undefined });
    });
  }

  async run(bundle: Bundle): Promise<void> {
    const { distFolder, replay, supervisor } = this;
    this.stop();
    const { signal } = (this.current = new AbortController());
    // A drag of a slider brings many drafts, and each check takes a process.
    if (bundle.isDraft) await sleep(DRAFT_CHECK_MS);
    if (signal.aborted) return;
    // A long report takes a while to play, and this much is known at once.
    if (replay.report) this.say(describeReportedCode(bundle, replay));
    const result = await attemptJob(distFolder, bundle, { recording: replay }, { signal });
    if (signal.aborted) return;
    if (!("title" in result)) {
      if (!replay.report) return this.say("");
      if (!replay.report.fault?.isHang || supervisor.board.status.fault) return;
      return supervisor.board.update({ fault: (this.hang = jobFault(result, bundle)) });
    }
    if (replay.report) return this.say(describeReport(bundle, replay, result).join(" "));
    const { divergence, failure } = result;
    const changed = describeChange(bundle, replay, result);
    if (divergence) this.say(`${changed} ${describeDivergence(divergence)}`.trim());
    // The panel shows what is thrown when it gets there.
    else this.say(changed && !failure ? `${changed} Its states are still the same.` : changed);
  }

  stop(): void {
    this.current?.abort();
  }

  private say(text: string): void {
    const { board } = this.supervisor;
    if (text) board.post({ kind: "replay", text });
    else board.withdraw("replay");
  }
}
