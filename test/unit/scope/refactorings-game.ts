// The game that the tests of refactorings and of generated edits change. Its picture has one pixel for each of its numbers.

export const GAME = `import { defineGame } from "framepull";

const GRAVITY = 2;
const KINDS = { bat: { pace: 1 }, rat: { pace: 3 } };
const tally = { hits: 0, misses: 0 };
let score = 0;
let lives = 30;
let combo = 0;

class Actor {
  static made = 0;
  id = ++Actor.made;
  #age = 0;
  grow() {
    this.#age += 1;
    return this.#age;
  }
}

class Foe extends Actor {
  #hp = 90;
  #armor = 1;
  kind = this.id % 2 ? KINDS.bat : KINDS.rat;
  x: number;
  constructor(start: number) {
    super();
    this.x = start;
  }
  hurt(damage: number) {
    this.#hp -= damage - this.#armor;
    tally.hits += 1;
  }
  walk() {
    this.x += this.kind.pace;
    this.#armor = this.grow() % 3;
  }
  get health() {
    return this.#hp;
  }
}

function makeSpark(from: number) {
  return { x: from, y: 0, fall: 1 };
}

function makeMeter(rate: number) {
  let level = 0;
  let peak = 0;
  return {
    fill: (amount: number) => {
      level = (level + amount * rate) % 50;
      peak = Math.max(peak, level);
    },
    read: () => level * 100 + peak,
  };
}

function makeTimer(period: number, ring: () => void) {
  let left = period;
  return () => {
    left -= 1;
    if (left <= 0) {
      left = period;
      ring();
    }
  };
}

function* wait(ticks: number) {
  for (let waited = 0; waited < ticks; waited++) {
    yield waited;
  }
}

function* patrol(boss: { x: number; rage: number }) {
  let laps = 0;
  while (true) {
    for (const stride of [2, 5, 3]) {
      boss.x += stride + laps;
      yield stride * 10;
    }
    boss.rage += 2;
    yield* wait(3);
    laps += 1;
    yield laps + 100;
  }
}

function start() {
  const boss = { x: 0, rage: 0 };
  return {
    time: 0,
    cue: 0,
    boss,
    script: patrol(boss),
    foes: [new Foe(5)],
    sparks: [makeSpark(1)],
    coins: [{ x: 4, worth: 1 }],
    meter: makeMeter(3),
    timers: [makeTimer(4, () => (combo += 1))],
  };
}

type State = ReturnType<typeof start>;

function spawn(state: State) {
  if (state.time % 5 === 1) {
    state.foes.push(new Foe(state.time));
  }
  if (state.time % 3 === 0) {
    state.sparks.push(makeSpark(state.time));
  }
  if (state.time % 4 === 2) {
    state.coins.push({ x: state.time * 2, worth: 5 });
  }
  if (state.time % 9 === 2) {
    const bonus = state.time + 7;
    state.timers.push(makeTimer(3, () => (score += bonus)));
  }
}

function advance(state: State) {
  state.time += 1;
  spawn(state);
  for (const foe of state.foes) {
    foe.walk();
    foe.hurt(4);
  }
  for (const spark of state.sparks) {
    spark.fall += GRAVITY;
    spark.y += spark.fall;
  }
  for (const coin of state.coins) {
    coin.x += 1;
    score += coin.worth;
  }
  state.sparks = state.sparks.filter((each) => each.y < 200);
  state.timers.forEach((timer) => timer());
  state.meter.fill(combo + 1);
  state.cue = state.script.next().value ?? 0;
  if (state.cue > 30) {
    lives -= 1;
    tally.misses += 2;
  }
}

function numbers(state: State) {
  const shown = [score, lives, combo, tally.hits, tally.misses, Actor.made];
  shown.push(state.time, state.cue, state.boss.x, state.boss.rage, state.meter.read());
  for (const foe of state.foes) {
    shown.push(foe.id, foe.x, foe.health);
  }
  for (const spark of state.sparks) {
    shown.push(spark.x, spark.y);
  }
  for (const coin of state.coins) {
    shown.push(coin.x);
  }
  return shown;
}

export default defineGame({
  width: 128,
  height: 1,
  init: () => start(),
  update(state) {
    advance(state);
  },
  draw(state, screen) {
    screen.clear(0);
    numbers(state).forEach((value, at) => screen.setPixel(at, 0, (value + 1000) & 0xffffff));
  },
});
`;

export const END = 40;

/** The numbers that a picture shows. */
export const numbersIn = (pixels) =>
  pixels.flatMap((color) => (color & 0xffffff ? (color & 0xffffff) - 1000 : [])).join(" ");

/** Plays to a tick, and gives the numbers in the picture of each tick on the way. */
export const picturesUntil = (shop, tick) =>
  Array.from({ length: tick - shop.tick }, () => numbersIn(shop.run(1).pixels));

/** The item that a generated number picks. */
export const pick = (items, number) => items[number % items.length];
