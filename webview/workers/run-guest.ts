import { GuestRuntime } from "../../extension/match/sandbox/guest-runtime";
import type { ToSandbox } from "../../extension/protocol/sandbox-messages";
import { handOver, workerPlatform, type Post } from "./platform";

/** Follows a host's game. Returns the function that takes the page's messages. */
export function runGuest(post: Post): (message: ToSandbox) => void {
  const runtime = new GuestRuntime({
    ...workerPlatform,
    send: (message) => post(message, handOver(message)),
  });
  return (message) => runtime.receive(message);
}
