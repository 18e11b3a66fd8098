import path from "node:path";
import { ensureCoturn } from "../../setup/system-packages.mjs";
import { until } from "../support/wait.mjs";
import { COTURN, TURN_USER } from "./addresses.mjs";

/** Starts coturn as a STUN and TURN server, with its files in `folder`. It ends with the namespace. */
export async function startCoturn(namespace, folder) {
  const args = [
    ...["-n", "--no-cli", "--no-tls", "--no-dtls", "--relay-threads=0", "--log-file=stdout"],
    ...[`--listening-ip=${COTURN}`, `--relay-ip=${COTURN}`],
    ...["--lt-cred-mech", "--realm=test", `--user=${TURN_USER.username}:${TURN_USER.credential}`],
    ...[`--pidfile=${path.join(folder, "coturn.pid")}`, `--db=${path.join(folder, "coturn.db")}`],
  ];
  namespace.spawn(ensureCoturn(), args, { stdio: "ignore" });
  await until(() => namespace.run("ss --no-header --udp --listening sport = 3478"));
}
