export const REPLAY_EXTENSION = "replay";

/** What each replay file that is written now begins with. */
export const REPLAY_HEADER = { type: "framepull replay", format: 5 } as const;
