// The entry of an online game's Workers. The first message says whether this one runs a solo game, hosts a match or follows a match.
import { deflateSync } from "fflate";
import type { Deflate } from "../../extension/assets/picture-codec";
import { ChangeEncoder } from "../../extension/assets/picture-codec/change-encoder";
import { clockOf } from "../../extension/match/clock";
import { keepTicking } from "../../extension/match/host/keep-ticking";
import { MatchHost } from "../../extension/match/host/match-host";
import { SHARED_PROGRAM } from "../../extension/match/room/shared-program";
import type { Events } from "../../extension/protocol/link-messages";
import type { MatchPlan, ToRuntime } from "../../extension/protocol/runtime-messages";
import { Runtime } from "../../extension/runtime/runtime";
import { forbidTimers } from "../../extension/simulation/globals/game-globals";
import { exportPlatform, workerPlatform, type Post } from "./platform";
import { runGuest } from "./run-guest";
import { deliver, runSolo } from "./run-solo";

// A Worker's timers keep their pace while its tab is hidden.
const clock = clockOf<number>(setTimeout, clearTimeout, performance);
const deflate: Deflate = (bytes) => deflateSync(bytes, { level: 1 });
forbidTimers();

function runHost(
  { host, inherited }: MatchPlan,
  post: Post,
): (message: ToRuntime | Events) => void {
  const platform = {
    ...exportPlatform(post),
    deflate,
    trueColorEncoder: () => new ChangeEncoder(deflate),
  };
  const match = new MatchHost(platform, {
    host,
    ownCompression: workerPlatform,
    shipped: SHARED_PROGRAM,
    toRelay: (bytes) => post({ type: "batch", bytes }),
    wake: () => wake(),
  });
  const wake = keepTicking(match, clock);
  const runtime = new Runtime(platform, match, undefined, inherited);
  return (message) => {
    if (message.type !== "events") return deliver(message, runtime, post);
    match.takeEvents(message.events);
    wake();
  };
}

function begin({ data }: MessageEvent, port: Pick<MessagePort, "onmessage" | "postMessage">): void {
  const post: Post = (message, options) => port.postMessage(message, options);
  const { type, role } = data;
  const receive =
    type !== "start"
      ? runGuest(post)
      : role.match
        ? runHost(role.match, post)
        : runSolo(role, post);
  if (type !== "start") receive(data);
  port.onmessage = ({ data }) => receive(data);
}

onmessage = (event) => {
  // In a sandbox, the first message only brings the port that leads to the page.
  const [port] = event.ports;
  if (port) port.onmessage = (first) => begin(first, port);
  else begin(event, self as never);
};
