// What only a replay has: a choice of viewer, and for a report the way to its end.
import type { CheckedRecording } from "../protocol/jobs";
import type { PlayerInfo } from "../protocol/record";
import type { ReplayQueries, Viewer } from "../protocol/tools/replay";
import { chosenViewers } from "../runtime/viewers";
import { fastForward } from "./fast-forward";
import type { Toolbox } from "./toolbox";

export function replayTools(toolbox: Toolbox, replay: CheckedRecording): ReplayQueries {
  const { solo } = toolbox;
  const { origin, report } = replay;
  const choose = (viewer: Viewer): unknown =>
    viewer === undefined ? chosenViewers.delete(origin) : chosenViewers.set(origin, viewer);
  choose(replay.viewer);
  solo.seat.recordedControls = report?.controls;
  offerViewers(toolbox, replay);

  toolbox.on("session", () => {
    const { past } = toolbox;
    past.endsInHang = !!report?.fault?.isHang;
    if (report) void fastForward(toolbox, past.end);
  });
  return {
    watchAs(viewer) {
      choose(viewer);
      if (solo.isStill) solo.pauseAt(toolbox.session.tick);
    },
  };
}

/** Keeps the panel's list of viewers up to date. A replay with one player has none. */
function offerViewers(toolbox: Toolbox, { origin, records, viewer }: CheckedRecording): void {
  let all: PlayerInfo[] = [];
  let shownJson = "";
  toolbox.on("session", () => {
    const first = toolbox.session.simulation.world.players.values();
    const joined = [...first, ...records.flatMap(({ joins }) => joins ?? [])];
    all = [...new Map(joined.map((player) => [player.id, player])).values()];
  });
  toolbox.on("frame", () => {
    const isSolo = viewer === undefined;
    if (isSolo && all.length < 2) return;
    const present = toolbox.session.simulation.world.players;
    const players = all.map(({ id, name, isBot }) => ({
      id,
      name,
      isBot,
      isAway: !present.has(id),
    }));
    const choice = { players, chosen: chosenViewers.get(origin), isSolo };
    const json = JSON.stringify(choice);
    if (json !== shownJson) toolbox.show("viewers", choice);
    shownJson = json;
  });
}
