export const TILE = 16;
/** The columns from which a player who keeps running right jumps. */
export const JUMPS = [12.3, 21.5, 27.5, 44, 49.5, 65.2, 80.2, 85.6];
