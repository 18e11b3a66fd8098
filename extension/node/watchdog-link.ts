// How the watchdog thread is connected with the game's thread and with the supervisor.

/** The slots of the Int32Array that the game's thread shares with the watchdog. */
export const ACTIVITY = {
  /** 1 from a call of the game's code until the event loop turns. */
  busy: 0,
  /** Counts the calls of the game's code. */
  calls: 1,
  /** The index in GAME_PARTS of the latest call. */
  part: 2,
  /** 0 while it is the engine that works, as on a snapshot. */
  timed: 3,
};

/** The global function of the game's thread that says whether the process is past its memory limit, garbage aside. */
export const HOLDS_TOO_MUCH = "__framepullHoldsTooMuch";

/** The pipe between any child process and its owner, which works while the child's main thread is stuck. */
export const LIFELINE_FD = 4;
