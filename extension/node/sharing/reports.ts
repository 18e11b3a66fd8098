// What there is to say about a replay that an exported page or a test has written.
import { version } from "../../../package.json";
import type { JobResult } from "../../protocol/jobs";
import type { Bundle } from "../../protocol/script";
import { codeHash, type Replay } from "./replay-file";
import { isFromOtherVersion } from "./replays";

const OTHER_CAUSE = {
  page: "may use something that differs between browsers",
  test: "the test may have changed the state after its last tick",
};

/** Empty if the code is the same, or if the report does not name its code. */
export function describeReportedCode(bundle: Bundle, replay: Replay): string {
  const { game, report, recordedBy } = replay;
  if (!game.code || game.code === codeHash(bundle)) return "";
  if (isFromOtherVersion(replay) && bundle.sourceMap) {
    return (
      `This comes from Framepull ${recordedBy}, and ${version} builds games in another way. ` +
      "So it cannot tell whether the game's code is still the same."
    );
  }
  const since =
    report?.from === "page" ? "the export that this bug report comes from" : "the test ran";
  return `The game's code has changed since ${since}.`;
}

/** Says, sentence by sentence, how a report has played otherwise than it did for whoever wrote it. */
export function describeReport(bundle: Bundle, replay: Replay, result: JobResult): string[] {
  const { from, fault, check } = replay.report!;
  const code = describeReportedCode(bundle, replay);
  const who = from === "page" ? "the player" : "the test";
  const cause = isFromOtherVersion(replay)
    ? `It comes from Framepull ${replay.recordedBy}, and this is ${version}.`
    : `The game may not be deterministic, or ${OTHER_CAUSE[from]}.`;
  const isWhole = result.ticks === replay.records.length;
  const isGone = fault && isWhole && !result.failure;
  // Browsers word one error in different ways, so only the part of the game is compared.
  const isOther = fault && result.failure && result.failure.heading !== fault.heading;
  return [
    code,
    result.missesCheck && `At tick ${check!.tick}, the state is not the one that ${who} had.`,
    isGone && "The replay plays to its end with no error.",
    (result.missesCheck || isGone) && !code && cause,
    (isGone || isOther) && `The player saw “${fault.heading}: ${fault.message}”`,
  ].filter((sentence): sentence is string => !!sentence);
}
