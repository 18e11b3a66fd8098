// A player of the Platformer, who sees the state and holds keys.
export const TILE = 16;
/** The columns from which a player who keeps running right jumps, as far as the first lift. */
const JUMPS = [14.2, 21.5, 27.5, 44, 49.5, 65.2, 80.2, 85.6, 93.6];
const LIFT_TICKS = 260;
const [LEAPING, DIZZY] = [2, 3];

/** Yields the actions to hold in each tick, from the start of a run to its flag. */
export function* playToFlag(stateOf) {
  const column = () => stateOf().hero.x / TILE;
  const phase = () => stateOf().ticks % LIFT_TICKS;
  function* until(isDone, ...keys) {
    for (let ticks = 0; !isDone(); ticks++) {
      if (ticks > 600) throw new Error(`Stuck at ${JSON.stringify(stateOf().hero)}`);
      yield keys;
    }
  }
  const runTo = (end) => until(() => column() >= end, "right");
  function* jump(...keys) {
    for (let tick = 0; tick < 18; tick++) yield ["jump", ...keys];
    yield keys;
  }

  for (const from of JUMPS) {
    yield* runTo(from);
    yield* jump("right");
  }
  yield* runTo(101.5);
  yield* until(() => phase() === LIFT_TICKS - 10);
  yield* runTo(104.2);
  yield* until(() => phase() === LIFT_TICKS / 2 - 10);
  yield* runTo(117.8);
  yield* until(() => phase() === LIFT_TICKS - 20);
  yield* runTo(120);
  yield* until(() => phase() === LIFT_TICKS / 2 - 20);
  yield* jump("right");
  yield* runTo(143);

  while (stateOf().king.health > 0) {
    const { hero, king } = stateOf();
    const away = hero.x + 4 - (king.x + 13);
    const [towards, from] = away > 0 ? ["left", "right"] : ["right", "left"];
    const toMiddle = column() < 148 ? "right" : "left";
    if (king.pose === DIZZY) {
      const isRising = hero.vy < 0 || (hero.coyote === 6 && Math.abs(away) < 62);
      yield [...(Math.abs(away) > 6 ? [towards] : []), ...(isRising ? ["jump"] : [])];
    } else if (king.y < 0) {
      yield* until(() => Math.abs(king.x - hero.x + 9) < 4 || king.y > 0);
      yield* until(() => Math.abs(king.x + 9 - hero.x) > 50 || king.pose === DIZZY, toMiddle);
    } else if (king.pose === LEAPING) {
      // He lands where the hero was, if that is within his reach.
      const keys = Math.abs(away) < 105 && king.y > 140 ? [toMiddle] : [];
      yield* until(() => king.pose !== LEAPING || king.y < 0, ...keys);
    } else yield Math.abs(away) < 60 ? [from] : [];
  }
  yield* until(() => stateOf().result, "right");
}

/** Plays a run that has begun to its flag, with no life lost. `keyFor` gives the key to hold for an action. */
export function win(game, keyFor = (action) => action) {
  let held = [];
  for (const actions of playToFlag(() => game.state)) {
    const keys = actions.map(keyFor);
    game.release(...held.filter((key) => !keys.includes(key)));
    game.hold(...(held = keys)).step();
    if (!game.state.respawn.done || game.tick > 9000)
      throw new Error(`Lost at ${JSON.stringify(game.state.hero)}`);
  }
  return game.release(...held);
}
