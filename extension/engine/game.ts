import type { Screen } from "./graphics/screen";
import type { Input } from "./input/input";
import type { Sound } from "./sound/sound";
import type { SavedData } from "./saved-data";
import type { GameWindow } from "./window";

/** What `init` can use. */
export interface InitContext {
  /** Plays effects and music. */
  readonly sound: Sound;
  /** The panel that the game runs in. */
  readonly window: GameWindow;
  /** Values that outlast the game, such as a high score. */
  readonly saved: SavedData;
}

/** What `update` can use. */
export interface UpdateContext extends InitContext {
  /** The keys, mouse and gamepad in this tick. */
  readonly input: Input;
  /** The number of this tick. The first is 0. */
  readonly tick: number;
}

/** What `draw` can read besides the state. */
export interface DrawContext {
  /** How many ticks have run. */
  readonly tick: number;
}

/** A class whose instances live in the state. */
export type StateClass = abstract new (...args: never[]) => object;

/** A game: a state value, an `update` that changes it and a `draw` that shows it. */
export interface Game<State extends object = object> {
  /** The name on the panel's tab. */
  title?: string;
  /** One line about the game. */
  description?: string;
  /** One line about the keys, shown under the picture. */
  controls?: string;
  /** The screen's width in pixels, up to 1280. The default is 256. */
  width?: number;
  /** The screen's height in pixels, up to 720. The default is 256. */
  height?: number;
  /** Ticks a second, from 1 to 240. The default is 60. */
  fps?: number;
  /** The classes whose instances live in the state. Base classes need no listing. */
  classes?: readonly StateClass[];
  /** Makes the state that the game starts with. All that changes during play belongs in it. */
  init: (context: InitContext) => State;
  /** Moves the state on by one tick. It runs `fps` times a second. */
  update: (state: NoInfer<State>, context: UpdateContext) => void;
  /** Paints the state on a black screen. It may be skipped or repeated, so it must change nothing. */
  draw: (state: NoInfer<State>, screen: Screen, context: DrawContext) => void;
}

/**
 * Declares a game, and infers the type of its state from `init`. Make the result the default
 * export of the game's entry file.
 */
export function defineGame<State extends object>(game: Game<State>): Game<State> {
  return game;
}
