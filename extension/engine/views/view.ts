import type { Input } from "../input/input";
import type { Schema } from "./schema";

/**
 * What each player can see of the state. A game that has this draws views, not its state.
 * @example
 * ```ts
 * // Each player sees their own cards, and nobody else's.
 * type State = { hands: Map<number, number[]> };
 * const view: ViewRules<State, { cards: readonly number[] }> = {
 *   schema: schema.record({ cards: schema.list(schema.int) }),
 *   see: (state) => (viewer) => ({ cards: state.hands.get(viewer ?? 0) ?? [] }),
 * };
 * ```
 */
export interface ViewRules<State, View> {
  /** The shape of a view. */
  schema: Schema<View>;
  /**
   * Returns the function that gives a player's view of the state (a watcher's, for no player).
   * Work that all views of one tick share, such as a `SpatialGrid`, goes before that function.
   */
  see: (state: State) => (viewer: number | undefined) => NoInfer<View>;
  /**
   * Changes `me`, the view's field of that name, as one tick of the player's own input will. With
   * `netcode: "views"`, a guest runs it ahead of the host, so that keys answer at once.
   */
  predict?: (me: Own<NoInfer<View>>, input: Input, view: NoInfer<View>) => void;
}

/**
 * The type of a view's field `me`, which is the part that its player steers.
 * @example
 * ```ts
 * type View = { me: Point | null; others: Point[] };
 * function predict(me: Own<View>, input: Input) {
 *   if (input.down("right")) me.x += 2;
 * }
 * ```
 */
export type Own<View> = View extends { me: infer Me } ? NonNullable<Me> : never;
