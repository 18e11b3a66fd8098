import { connect } from "node:net";
import { createInterface } from "node:readline";
import { clearTimeout, setTimeout } from "node:timers";
import type { MatchPlan } from "../../protocol/runtime-messages";
import type { Platform } from "../../runtime/platform";
import { clockOf } from "../clock";
import { keepTicking } from "../host/keep-ticking";
import { MatchHost } from "../host/match-host";

/** Makes the mode that hosts a match, with its link to the relay and the timer that runs its ticks. */
export function hostMatch(platform: Platform, { linkPath, ...plan }: MatchPlan): MatchHost {
  const link = connect(linkPath!);
  const match = new MatchHost(platform, {
    ...plan,
    toRelay: (bytes) => link.write(bytes),
    wake: () => wake(),
  });
  const wake = keepTicking(match, clockOf(setTimeout, clearTimeout, performance));

  // The supervisor ends the match when the relay is gone.
  link.on("error", () => link.destroy());
  createInterface({ input: link })
    .on("error", () => link.destroy())
    .on("line", (line) => {
      match.takeEvents(JSON.parse(line));
      wake();
    });
  return match;
}
