import type { Queries, Query, Reply } from "../../protocol/queries";
import type { Play } from "../../runtime/mode";
import { recordedRun } from "../../runtime/recordings";
import type { Session } from "../../simulation/session";
import { browseState } from "../../simulation/state/browse";

export function answerQuery(
  { id, name, args }: Query,
  session: Session | undefined,
  play: Play,
): Reply {
  if (!session) return { type: "reply", id, error: "The game has not started." };
  const queries: Queries = {
    state: (place) => ({
      tick: session.tick,
      nodes: browseState(session.simulation.world.state, place),
    }),
    recording() {
      session.markPresent();
      return recordedRun(session);
    },
    ping() {},
    clip: () => play.clip?.(),
  };
  try {
    return { type: "reply", id, value: Reflect.apply(queries[name], queries, args) };
  } catch (error) {
    return { type: "reply", id, error: (error as Error).message };
  }
}
