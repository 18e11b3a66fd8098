import { inviteLink } from "../match/invite";
import { GuestServer, serverClock } from "../match/node/server";
import type { Connection } from "../match/relay/connection";
import { Door } from "../match/relay/door";
import { MatchCode } from "../match/relay/match-code";
import { packToWire } from "../match/wire";
import { inlinePage } from "../node/inline-page";
import { FromPresenterSchema } from "../protocol/presenter-messages";
import { parse } from "../protocol/schemas";
import { DIST_FOLDER, findGame } from "./find-game";
import { openInTerminal, untilInterrupted } from "./terminal-game";

/** Serves a game to one browser tab, the one that was opened last. */
export async function play(name: string, { port }: { port: number }): Promise<void> {
  const source = await findGame(name);
  const page = await inlinePage(DIST_FOLDER, {
    script: "solo.js",
    allow: { directives: "connect-src 'self'" },
  });
  let player: Connection | undefined;
  const door = new Door(serverClock, new MatchCode(), (connection) => {
    player?.refuse("replaced");
    player = connection;
    connection.onMessage = (value) => {
      const message = parse(FromPresenterSchema, value);
      if (message) game.supervisor.receive(message);
      return message !== undefined;
    };
  });
  const server = await GuestServer.open({ port, page, clock: serverClock, door });
  const game = openInTerminal(source);
  game.supervisor.on("present", (message) => player?.send(packToWire(message)));

  const interrupted = untilInterrupted();
  if (port !== 0 && server.port !== port) console.error(`Port ${port} is busy.`);
  console.log(inviteLink({ host: "127.0.0.1", port: server.port, code: door.code.current }));
  console.error("Open this link to play. Ctrl+C ends it.");
  await interrupted;
  door.close();
  server.close();
  await game.dispose();
}
