import type { PlayerInfo } from "../record";

/** A player's id, null for a watcher, or undefined for the people who played a solo game. */
export type Viewer = number | null | undefined;

export interface ReplayQueries {
  /** Makes a replay show and sound as it did for this viewer. */
  watchAs(viewer: Viewer): void;
}

/** As whom a replay can be watched. */
export interface ViewerChoice {
  /** All who are in the game at some time. `isAway` is set for one who is not at the tick that is shown. */
  players: (Omit<PlayerInfo, "connected"> & { isAway: boolean })[];
  chosen: Viewer;
  /** Set for the replay of a solo game, which can also be watched as it was played. */
  isSolo: boolean;
}

export interface ReplayViews {
  viewers: ViewerChoice;
}

/** What a list of viewers offers. */
export function listViewers({ players, isSolo }: ViewerChoice): [label: string, viewer: Viewer][] {
  return [
    ...(isSolo ? [["As played", undefined] as [string, Viewer]] : []),
    ...players.map(({ id, name, isAway }): [string, Viewer] => [
      isAway ? `${name} (not here)` : name,
      id,
    ]),
    ["Watcher", null],
  ];
}
