// The entry of the relay process.
import { readRuntime } from "../match/node/own-code";
import { SocketRelay } from "../match/node/socket-relay";
import { inlinePage, SANDBOX_POLICY } from "../node/inline-page";
import type { FromRelay, ToRelay } from "../protocol/link-messages";
import { endWithOwner } from "./lifeline";

/** Time for the guests to be told that the match has ended. */
const EXIT_MS = 1500;

const report = (message: FromRelay): void => void process.send!(message, () => {});
const relay = new SocketRelay(JSON.parse(process.argv[2]), readRuntime(__dirname), report);

function end(): void {
  relay.close();
  if (process.connected) process.disconnect();
  setTimeout(() => process.exit(), EXIT_MS).unref();
}

endWithOwner(2 * EXIT_MS);
process.on("message", (command: ToRelay) =>
  command.type === "close" ? end() : relay.execute(command),
);
// The channel closes when the host dies.
for (const event of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"]) process.on(event, end);

const allow = { ...SANDBOX_POLICY, directives: `${SANDBOX_POLICY.directives}; connect-src 'self'` };
inlinePage(__dirname, { script: "guest.js", allow })
  .then((page) => relay.open(page))
  .catch(({ message }: Error) => process.send!({ type: "problem", text: message }, end));
