// The entry of the relay process.
import { inlinePage } from "../node/inline-page";
import { Relay, type RelayOrder, type RelayReport } from "../match/relay/relay";

/** Time for the farewells to go out. */
const EXIT_MS = 1500;

const report = (message: RelayReport): void => void process.send!(message, () => {});
const relay = new Relay(JSON.parse(process.argv[2]), report);

function end(): void {
  relay.close();
  if (process.connected) process.disconnect();
  setTimeout(() => process.exit(), EXIT_MS).unref();
}

process.on("message", (order: RelayOrder) => relay.obey(order));
// The host closes the channel to end the match, and so does its death.
for (const event of ["disconnect", "SIGINT", "SIGTERM", "SIGHUP"]) process.on(event, end);

inlinePage(__dirname, { script: "guest.js", allow: { directives: "connect-src 'self'" } })
  .then((page) => relay.open(page))
  .catch(({ message }: Error) => process.send!({ type: "trouble", text: message }, end));
