/** The parts of a game's code that the engine calls, and the engine's own work on the game's state. */
export const GAME_PARTS = ["module", "init", "update", "draw", "snapshot"] as const;
export type GamePart = (typeof GAME_PARTS)[number];

const WHERE: Record<GamePart, string> = {
  module: "while loading",
  init: "in init",
  update: "in update",
  draw: "in draw",
  snapshot: "while its state was copied",
};

export function headingFor(part: GamePart | undefined): string {
  return part ? `The game stopped ${WHERE[part]}` : "The game stopped";
}

/** What the game's code threw, and in which part. */
export class GameError extends Error {
  /** For an error in `update`, the tick that threw. */
  tick?: number;

  constructor(
    readonly part: GamePart,
    readonly thrown: unknown,
  ) {
    const message = thrown instanceof Error ? thrown.message : "it threw what is not an Error";
    super(`${headingFor(part)}: ${message}`, { cause: thrown });
  }
}
