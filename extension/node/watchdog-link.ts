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

/** The global function of the game's thread that collects all garbage, and returns a `MemoryUse`. */
export const MEASURE_MEMORY = "__framepullMeasureMemory";

/** In bytes. */
export interface MemoryUse {
  /** The objects and buffers that are alive. */
  held: number;
  /** What the system counts, which includes memory that has been freed but not given back. */
  resident: number;
}

/** The pipe between any child process and its owner, which works while the child's main thread is stuck. */
export const LIFELINE_FD = 4;
