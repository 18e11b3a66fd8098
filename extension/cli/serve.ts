import { inviteLink } from "../match/invite";
import { HostedMatch } from "../match/node/hosted-match";
import { DIST_FOLDER, findGame } from "./find-game";
import { openInTerminal, untilInterrupted } from "./terminal-game";

interface ServeOptions {
  port: number;
  host?: string;
  bots: number;
}

export async function serve(name: string, { port, host, bots }: ServeOptions): Promise<void> {
  const source = await findGame(name);
  const match = await HostedMatch.open(DIST_FOLDER, source, { port, host });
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
    console.log(inviteLink(match.invite));
    console.error(
      `${title} is running. Guests open this link, or paste it into Join Match. Ctrl+C ends it.`,
    );
    await Promise.race([interrupted, lost, quit]);
  } finally {
    await Promise.all([match.close(), game.dispose()]);
  }
}

/** A failure whose message is on stderr already. */
export class AlreadyReported extends Error {}
