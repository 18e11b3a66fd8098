import type { Screen } from "./graphics/screen";
import type { Device, Input } from "./input/input";
import type { Action, AnyAction, Key, PhysicalKey } from "./input/keys";
import type { BotContext, Player } from "./player";
import type { SavedData } from "./saved-data";
import type { Sound } from "./sound/sound";
import type { ViewRules } from "./views/view";
import type { GameWindow } from "./window";

/**
 * What `init` can use.
 * @example
 * ```ts
 * const init = ({ saved }: InitContext) => ({ level: saved.get("level", 1) });
 * ```
 */
export interface InitContext {
  /** Plays effects and music. */
  readonly sound: Sound;
  /** The panel that the game runs in. */
  readonly window: GameWindow;
  /** Values that outlast the game, such as a high score. */
  readonly saved: SavedData;
}

/**
 * What `update` can use.
 * @example
 * ```ts
 * function update(state: { x: number }, { input }: UpdateContext) {
 *   state.x += input.axis("left", "right");
 * }
 * ```
 */
export interface UpdateContext<Own extends string = AnyAction> extends InitContext {
  /** The keys, mouse, fingers and gamepad in this tick. In a match, they are the first person's. */
  readonly input: Input<Own>;
  /** Everyone who plays, in the order in which they joined. */
  readonly players: readonly Player<Own>[];
  /** The number of this tick. The first is 0. */
  readonly tick: number;
}

/**
 * What `draw` can read besides the state.
 * @example
 * ```ts
 * function draw(state: object, screen: Screen, { nameKeys }: DrawContext) {
 *   screen.text(nameKeys("Press {start}"), 8, 8);
 * }
 * ```
 */
export interface DrawContext {
  /** How many ticks have run. */
  readonly tick: number;
  /** The id of the player whom this picture is for. It is undefined for someone who only watches. */
  readonly viewer: number | undefined;
  /** Everyone who plays, in the order in which they joined, with their input in the last tick. */
  readonly players: readonly Player[];
  /** The saved data, to read. Show a record from here, not from a copy in the state. */
  readonly saved: Pick<SavedData, "get">;
  /**
   * Replaces each action in braces with the name of the viewer's key for it, which they may have
   * remapped: `nameKeys("{fire} jumps")` gives "Space jumps". With the id of one of `localPlayers`, it names that person's keys.
   */
  readonly nameKeys: (text: string, player?: number) => string;
  /** The ids of the people who share this picture: the viewer, and then those beside them at the keyboard or with a gamepad. */
  readonly localPlayers: readonly number[];
  /** What the viewer plays with, so that a prompt can say "Tap" or "Press". */
  readonly device: Device;
}

/**
 * How a match reaches its guests.
 * @example
 * ```ts
 * const netcode: Netcode = "rollback";
 * defineGame({ players: 4, netcode, init: () => ({}), update() {}, draw() {} });
 * ```
 */
export type Netcode = "frames" | "rollback" | "views";

/**
 * A STUN server, which tells a player their public address, or a TURN server, which carries a match between networks that
 * cannot reach each other. Anyone who has the exported page can read its username and credential.
 * @example
 * ```ts
 * const turn: IceServer = { urls: "turn:turn.example.com:3478", username: "jam", credential: "open-sesame" };
 * defineGame({ players: 2, online: { iceServers: [turn] }, init: () => ({}), update() {}, draw() {} });
 * ```
 */
export interface IceServer {
  /** One address or several, each beginning with "stun:", "turn:" or "turns:". */
  urls: string | readonly string[];
  /** The account that a TURN server asks for. */
  username?: string;
  /** That account's password. */
  credential?: string;
}

/**
 * A game: a state value, an `update` that changes it and a `draw` that shows it.
 * @example
 * ```ts
 * const game: Game<{ ticks: number }> = {
 *   init: () => ({ ticks: 0 }),
 *   update: (state) => void state.ticks++,
 *   draw: (state, screen) => screen.text(`${state.ticks}`, 8, 8),
 * };
 * ```
 */
export interface Game<State extends object = object, View = State, Own extends string = AnyAction> {
  /**
   * Says whose saved data this is, wherever the game is moved or exported to. It has up to 64 letters,
   * digits, dots, dashes and underscores. Make it unique, and never change it.
   */
  id?: string;
  /** The name on the panel's tab. */
  title?: string;
  /** One line about the game. */
  description?: string;
  /** One line about the keys, shown under the picture. An action in braces, as in "{fire} jumps", shows as its key. */
  controls?: string;
  /**
   * The game's own actions, up to 24. Help, the touch pad and the Options sheet show their names. Each has a list of
   * keys, or is a new name for a built-in action. A built-in action that is listed here gets other keys.
   * @example
   * ```ts
   * defineGame({
   *   actions: { jump: ["Space", "PadA"], pause: "start" },
   *   controls: "{jump} jumps · {pause} pauses",
   *   init: () => ({ jumps: 0 }),
   *   update(state, { input }) {
   *     if (input.pressed("jump")) state.jumps++;
   *   },
   *   draw: (state, screen) => screen.text(`${state.jumps} jumps`, 8, 8),
   * });
   * ```
   */
  actions?: Record<Own, readonly PhysicalKey[] | Action>;
  /**
   * On a touch screen, an on-screen pad has a button for each key and action that the game reads.
   * False turns the pad off, and a list gives it just those buttons.
   */
  touchPad?: boolean | readonly Key<NoInfer<Own>>[];
  /** The screen's width in pixels, up to 1280. The default is 256. */
  width?: number;
  /** The screen's height in pixels, up to 720. The default is 256. */
  height?: number;
  /** Ticks a second, from 1 to 240. The default is 60. */
  fps?: number;
  /** How many players the game takes, up to 500. The default is 1. */
  players?: number;
  /**
   * What the guests of a match get. With "frames", the default, they get pictures, and their keys answer a round trip late.
   * With the others they get the game's code: "rollback" runs all of it on each guest, and "views" its `draw` and `predict`.
   */
  netcode?: Netcode;
  /**
   * With true, the exported page has Play Online: one player hosts a match in their browser, and the others join with a
   * room code. They find each other through public Nostr relays and STUN servers, unless you list your own.
   * @example
   * ```ts
   * defineGame({ players: 4, netcode: "rollback", online: true, init: () => ({}), update() {}, draw() {} });
   * ```
   */
  online?: boolean | { relays?: readonly string[]; iceServers?: readonly IceServer[] };
  /** How many bots join when one person plays outside a match. The default is 0. */
  soloBots?: number;
  /** Makes the state that the game starts with. It may hold instances of classes, closures and generators. */
  init: (context: InitContext) => State;
  /** Moves the state on by one tick. It runs `fps` times a second. */
  update: (state: NoInfer<State>, context: UpdateContext<NoInfer<Own>>) => void;
  /** Called when a player comes in, before that tick's `update`. */
  join?: (state: NoInfer<State>, player: Player, context: UpdateContext<NoInfer<Own>>) => void;
  /** Called when a player has gone, before that tick's `update`. */
  leave?: (state: NoInfer<State>, player: Player, context: UpdateContext<NoInfer<Own>>) => void;
  /** Returns the keys and actions that a bot holds in this tick. */
  bot?: (
    state: NoInfer<State>,
    player: Player,
    context: BotContext,
  ) => readonly Key<NoInfer<Own>>[];
  /** Limits what each player sees. `draw` then gets the viewer's view in place of the state. */
  view?: ViewRules<NoInfer<State>, View>;
  /** Paints the state on a black screen. It may be skipped or repeated, so it must change nothing. */
  draw: (state: NoInfer<View>, screen: Screen, context: DrawContext) => void;
}

/**
 * Declares a game, and infers the type of its state from `init`. Make the result the default
 * export of the game's entry file.
 * @example
 * ```ts
 * defineGame({
 *   init: () => ({ x: 120 }),
 *   update(state, { input }) {
 *     state.x += input.axis("left", "right");
 *   },
 *   draw: ({ x }, screen) => screen.text("@", x, 120),
 * });
 * ```
 */
export function defineGame<State extends object, View = State, Own extends string = never>(
  game: Game<State, View, Own>,
): Game<State, View> {
  return game as Game<State, View>;
}
