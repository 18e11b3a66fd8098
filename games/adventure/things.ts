import { distance, overlap, palette, random, vec } from "framepull";
import type { Rect, Sound, TiledObject, UpdateContext } from "framepull";
import type { State } from "./game";
import { inFrontOf, swordHits } from "./hero";
import { save } from "./saves";
import treasure from "./treasure.sound.json";
import words from "./words.json";
import { things } from "./world";

/** Finds what the button would talk to or open, if there is such a thing. */
export function thingAhead(state: State): TiledObject | undefined {
  const reach = inFrontOf(state.hero, 14);
  const all = things(state, "villager", "chest", "door");
  return all.find((thing) => overlap(thing, reach) && !state.opened.includes(thing.id));
}

export function use(state: State, thing: TiledObject, context: UpdateContext): void {
  const { id, type, properties } = thing;
  if (type === "villager") {
    say(state, String(properties[state.language] || properties.en || "…"));
  } else if (type === "chest") {
    state.opened.push(id);
    give(state, properties.gives, context);
  } else if (state.keys > 0) {
    state.keys--;
    destroy(state, id, thing, palette.brown);
    context.sound.play("explosion");
    save(state, context.saved);
  } else {
    say(state, words[state.language].locked);
  }
}

/** Hands over what the "gives" property of a chest or a foe names. */
export function give(state: State, item: unknown, { sound, saved }: UpdateContext): void {
  if (item === "key") state.keys++;
  if (item === "heart") state.hearts = ++state.maxHearts;
  if (item === "sunstone") state.hasSunstone = true;
  else say(state, words[state.language][item === "key" || item === "heart" ? item : "empty"]);
  state.sparks.emit(state.hero, { count: 30, vy: -1, colors: [palette.yellow, palette.white] });
  sound.play(treasure);
  save(state, saved);
}

/** Takes an object out of play in a puff, and sometimes leaves a heart in its place. */
export function destroy(state: State, id: number, body: Rect, color: number): void {
  state.gone.push(id);
  state.sparks.emit(body, { count: 20, size: 3, vy: -1, gravity: 0.08, colors: [color] });
  if (random.chance(0.3)) state.drops.push(vec.center(body));
}

export function updateThings(state: State, sound: Sound): void {
  for (const bush of things(state, "bush").filter((each) => swordHits(state.hero, each))) {
    destroy(state, bush.id, bush, palette.forest);
    sound.noise({ pitch: 3000, volume: 0.2 });
  }
  const taken = state.drops.find((drop) => distance(drop, vec.center(state.hero)) < 12);
  if (!taken) return;
  state.drops = state.drops.filter((drop) => drop !== taken);
  state.hearts = Math.min(state.hearts + 1, state.maxHearts);
  sound.play("coin");
}

function say(state: State, text: string): void {
  state.speech = text;
  state.letters = 0;
}
