import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { listNetworks } from "./networks";

const ATTEMPTS = 5;

async function bind(server: Server, host: string, port: number): Promise<string | undefined> {
  try {
    await once(server.listen({ host, port }), "listening");
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code ?? "failed";
  }
}

/**
 * Listens on `host`, or else on both loopback addresses, since "localhost" may mean either. A port
 * that is busy gives way to a free one.
 */
export async function listen(
  createServer: () => Server,
  host: string | undefined,
  wantedPort: number,
): Promise<{ servers: Server[]; port: number }> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const first = createServer();
    const problem = await bind(first, host || "127.0.0.1", attempt === 0 ? wantedPort : 0);
    if (problem === "EADDRINUSE" || problem === "EACCES") continue;
    if (problem)
      throw new Error(
        `Cannot listen on ${host}: it is not an address of this machine (${problem}).`,
      );
    const { port } = first.address() as AddressInfo;
    if (host) return { servers: [first], port };

    const second = createServer();
    const problem6 = await bind(second, "::1", port);
    if (problem6 !== "EADDRINUSE") return { servers: problem6 ? [first] : [first, second], port };
    first.close();
  }
  throw new Error("There is no free port to listen on.");
}

/** Listens on a port at each of this machine's network addresses, and gives the addresses at which it can, best first. */
export async function listenOnNetworks(
  createServer: () => Server,
  port: number,
): Promise<{ servers: Server[]; hosts: string[] }> {
  const networks = listNetworks();
  if (networks.length === 0) throw new Error("This machine is in no network.");
  const bound = new Map<string, Server>();
  for (const { address } of networks) {
    const server = createServer();
    if (!(await bind(server, address, port))) bound.set(address, server);
  }
  if (bound.size === 0)
    throw new Error(`Another program has port ${port} on this machine's network.`);
  return { servers: [...bound.values()], hosts: [...bound.keys()] };
}
