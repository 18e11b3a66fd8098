import { createInterface } from "node:readline";
import { renderUnicodeCompact } from "uqr";
import { CODE_LENGTH, inviteLink, isLoopback } from "../match/invite";
import { inviteAt } from "../match/node/tunnel";
import { HostedMatch } from "../match/node/hosted-match";
import { describeAdapter } from "../match/node/networks";
import type { Supervisor } from "../runtime/supervisor";
import { DIST_FOLDER, findGame } from "./find-game";
import { openInTerminal, untilInterrupted } from "./terminal-game";

interface ServeOptions {
  port: number;
  host?: string;
  bots: number;
  lag: number;
  url?: string;
}

export async function serve(
  name: string,
  { port, host, bots, lag, url }: ServeOptions,
): Promise<void> {
  if (url !== undefined && !inviteAt(url, "0".repeat(CODE_LENGTH)))
    throw new Error(`${url} is no web address.`);
  const source = await findGame(name);
  const match = await HostedMatch.open(DIST_FOLDER, { port, host, lagMs: lag });
  const game = openInTerminal(source, match.plan);
  const { board } = game.supervisor;
  const interrupted = untilInterrupted();
  const lost = new Promise<never>((_, reject) =>
    // Ctrl+C reaches the relay too, and its end may be heard of first.
    match.on("lost", () => setImmediate(() => reject(new Error("The relay has stopped.")))),
  );
  const quit = new Promise<void>((resolve) => game.supervisor.once("end", resolve));
  try {
    // With nobody at a panel to mend it, a game that cannot start is a failure of the command.
    const started = new Promise<"started">((resolve, reject) => {
      match.on("change", () => match.game && resolve("started"));
      game.supervisor.on("present", () => {
        if (board.status.fault || board.status.buildErrors.length > 0)
          reject(new AlreadyReported());
      });
    });
    if ((await Promise.race([started, interrupted, lost])) !== "started") return;
    const { title, hasBot, players } = match.game!;
    if (bots > 0 && !hasBot) throw new Error(`${title} has no bot.`);
    if (bots > players)
      throw new Error(`${title} takes ${players} players, which is fewer than ${bots} bots.`);
    for (let i = 0; i < bots; i++) match.send({ type: "addBot" });

    if (port !== 0 && match.invite.port !== port) console.error(`Port ${port} is busy.`);
    const invite = url === undefined ? match.invite : inviteAt(url, match.invite.code)!;
    console.log(inviteLink(invite));
    if (process.stderr.isTTY && !isLoopback(invite.host))
      console.error(renderUnicodeCompact(inviteLink(invite)));
    console.error(
      `${title} is running. Guests open this link, or paste it into Join Match. Ctrl+C ends it.`,
    );
    if (url === undefined) printOtherLinks(match);
    watchMatch(match, game.supervisor);
    await Promise.race([interrupted, lost, quit]);
  } finally {
    await Promise.all([match.close(), game.dispose()]);
  }
}

/** With `--host 0.0.0.0`, the link names the likeliest of the machine's networks, which may be the wrong one. */
function printOtherLinks({ networks, invite }: HostedMatch): void {
  const others = networks.filter(({ address }) => address !== invite.host);
  if (others.length > 0) console.error("For guests on this machine's other networks:");
  for (const other of others)
    console.error(
      `  ${inviteLink({ ...invite, host: other.address })} (${describeAdapter(other)})`,
    );
}

/** Says when guests begin to receive the code, and lets Enter go on after an error. */
function watchMatch(match: HostedMatch, supervisor: Supervisor): void {
  const warn = (): void => {
    if (match.game?.netcode === "frames") return void match.once("change", warn);
    console.error("Guests receive the game's code and assets.");
  };
  warn();
  if (!process.stdin.isTTY) return;
  supervisor.on("report", () =>
    setImmediate(
      () =>
        supervisor.board.status.fault?.maySkip &&
        console.error("Save a fix, or press Enter to go on."),
    ),
  );
  createInterface({ input: process.stdin, terminal: false }).on("line", () =>
    supervisor.receive({ type: "time", action: "play" }),
  );
  process.stdin.unref();
}

/** A failure whose message is on stderr already. */
export class AlreadyReported extends Error {}
