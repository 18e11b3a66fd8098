// A bot walks up to a rival, winds up where all can see it, and dashes. Step aside, and it flies past.
import {
  distance,
  random,
  vec,
  type BotContext,
  type Key,
  type Player,
  type Point,
} from "framepull";
import { isHesitating, MIDDLE, standing, type State } from "./state";

/** For each of BOT_RANKS: the ticks between two looks at the ring, and the chances that a look starts a dash or a dodge. */
const SKILLS = [
  { thinks: 22, daring: 0.45, dodges: 0 },
  { thinks: 11, daring: 0.5, dodges: 0.3 },
  { thinks: 4, daring: 0.8, dodges: 0.9 },
];
/** For each animal, how many ticks it winds up. The frog pokes, and the bear goes for one great shove. */
const WIND_UPS = [24, 40, 16, 28];

export function bot(state: State, { id }: Player, { tick, memory }: BotContext): Key<"dash">[] {
  const me = state.wrestlers.find((each) => each.id === id)!;
  if (state.phase === "lobby") return !me.isReady && tick % 30 === id % 30 ? ["start"] : [];
  if (state.phase !== "bout") return [];
  if (me.outFor > 0) return random.chance(0.002 * (1 + state.botRank)) ? ["dash"] : [];

  const { thinks, daring, dodges } = SKILLS[state.botRank];
  const holds = me.charge > 0 && me.charge < WIND_UPS[me.corner];
  const keys = (memory.keys as Key[]) ?? [];
  if ((tick + 5 * id) % thinks !== 0) return holds ? [...keys, "dash"] : keys;

  const [rival] = standing(state)
    .filter((each) => each !== me && !isHesitating(state, each))
    .sort((a, b) => distance(a, me) - distance(b, me));
  const inwards = vec.sub(MIDDLE, me);
  const isSafe = distance(vec.add(me, vec.scale(me.speed, 15)), MIDDLE) < state.ring - 14;
  if (!rival || !isSafe) return (memory.keys = keysFor(inwards));

  const way = vec.normalize(vec.sub(rival, me));
  const isAimedAt = rival.charge > me.charge + 4 && vec.dot(rival.aim, way) < -0.85;
  if (isAimedAt && !me.charge && random.chance(dodges)) {
    const side = vec.rotate(way, Math.PI / 2);
    return (memory.keys = keysFor(vec.scale(side, vec.dot(side, inwards) || 1)));
  }
  memory.keys = keysFor(way);
  const attacks = !me.charge && distance(me, rival) < 60 && random.chance(daring);
  return holds || attacks ? [...keysFor(way), "dash"] : keysFor(way);
}

function keysFor(direction: Point): Key[] {
  const { x, y } = vec.normalize(direction);
  const keys: Key[] = [];
  if (Math.abs(x) > 0.38) keys.push(x < 0 ? "left" : "right");
  if (Math.abs(y) > 0.38) keys.push(y < 0 ? "up" : "down");
  return keys;
}
