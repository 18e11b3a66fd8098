// The words of memory that the game's thread shares with the watchdog.

/** 1 while the game's code runs. */
export const BUSY = 0;
/** Counts the calls of the game's code. */
export const CALLS = 1;
/** The index in GAME_PARTS of the latest call. */
export const PART = 2;
export const PULSE_LENGTH = 3;

/** The pipe between supervisor and watchdog, which works while the game's thread is stuck. */
export const LIFELINE_FD = 4;
