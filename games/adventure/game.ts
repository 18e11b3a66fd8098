import { approach, Camera, defineGame, palette, Particles, wrap } from "framepull";
import type { Point, SavedData, UpdateContext } from "framepull";
import cave from "./cave.song.json";
import { drawWorld, HEIGHT, WIDTH } from "./draw";
import { updateFoes, type Foe } from "./foes";
import { moveHero, newHero, swingSword, type Hero } from "./hero";
import meadow from "./meadow.song.json";
import { drawPanels, menu } from "./panels";
import { save, thingAhead, updateThings, use } from "./things";
import { areaAt, level, startPoint } from "./world";

const CONFETTI = [palette.yellow, palette.pink, palette.white, palette.cyan];

export interface State {
  scene: "title" | "play" | "won" | "lost";
  /** The ticks since the scene began. */
  age: number;
  language: "en" | "ja";
  /** The line of the title's menu that is chosen. */
  choice: number;
  hero: Hero;
  hearts: number;
  maxHearts: number;
  keys: number;
  hasSunstone: boolean;
  /** The bodies of the foes, by the IDs of their objects in the map. */
  foes: Record<number, Foe>;
  /** The IDs of the beaten foes, the cut bushes and the unlocked doors. */
  gone: number[];
  /** The IDs of the chests that are open. */
  opened: number[];
  /** The hearts that lie on the ground. */
  drops: Point[];
  /** What is being said, and how many of its letters show so far. */
  speech: string;
  letters: number;
  darkness: number;
  camera: Camera;
  sparks: Particles;
}

export default defineGame({
  title: "Adventure",
  description: "Brave the cave and bring the Sunstone home, in English or Japanese",
  controls: "{left} {right} {up} {down} walk · {fire} or {a} talks, opens and swings the sword",
  touchPad: ["left", "right", "up", "down", "fire"],
  width: WIDTH,
  height: HEIGHT,

  init: ({ saved }) => newState("title", saved),

  update(state, context) {
    const { input, saved, sound } = context;
    const pressed = input.pressed("fire") || input.pressed("a") || input.pressed("start");
    state.age++;
    if (state.scene === "title") updateTitle(state, pressed, context);
    else if (state.scene === "play" && state.speech) updateSpeech(state, pressed, context);
    else if (state.scene === "play") updatePlay(state, pressed, context);
    else if (pressed && state.age > 60) {
      // The wait keeps a last swing of the sword from skipping the ending.
      const isLost = state.scene === "lost";
      Object.assign(state, isLost ? savedState(saved) : newState("title", saved));
    }

    const area = areaAt(state.hero);
    state.camera.follow(state.hero, { bounds: area ?? level, glide: true });
    state.darkness = approach(state.darkness, area?.properties.dark ? 1 : 0, 0.03);
    if (state.scene === "won") state.sparks.emit(state.camera, { count: 1, colors: CONFETTI });
    state.sparks.update();
    if (state.scene === "lost") sound.stopMusic({ fade: 1 });
    else sound.music(area?.properties.music === "cave" ? cave : meadow, { fade: 1 });
  },

  draw(state, screen, context) {
    drawWorld(state, screen, context.tick);
    drawPanels(state, screen, context);
  },
});

function newState(scene: State["scene"], saved: SavedData, place = startPoint()): State {
  const area = areaAt(place);
  return {
    scene,
    age: 0,
    language: saved.get<string>("language", "en") === "ja" ? "ja" : "en",
    choice: 0,
    hero: newHero(place),
    hearts: 3,
    maxHearts: 3,
    keys: 0,
    hasSunstone: false,
    foes: {},
    gone: [],
    opened: [],
    drops: [],
    speech: "",
    letters: 0,
    darkness: area?.properties.dark ? 1 : 0,
    camera: new Camera(WIDTH, HEIGHT).follow(place, { bounds: area ?? level, pull: 1 }),
    sparks: new Particles(),
  };
}

function savedState(saved: SavedData): State {
  const { place, ...progress } = saved.get("game", { place: startPoint() });
  const state = { ...newState("play", saved, place), ...progress };
  return { ...state, hearts: state.maxHearts };
}

function updateTitle(state: State, pressed: boolean, { input, saved, sound }: UpdateContext): void {
  const lines = menu(saved);
  const step = Number(input.pressed("down")) - Number(input.pressed("up"));
  state.choice = wrap(state.choice + step, 0, lines.length);
  if (step || pressed) sound.play("blip");
  if (!pressed) return;
  if (lines[state.choice] === "language") {
    state.language = state.language === "en" ? "ja" : "en";
    saved.set("language", state.language);
  } else {
    if (lines[state.choice] === "newGame") save(newState("play", saved), saved);
    Object.assign(state, savedState(saved));
  }
}

/** The world stands still while someone speaks. The button shows all the text, then closes it. */
function updateSpeech(state: State, pressed: boolean, { sound, tick }: UpdateContext): void {
  if (state.letters < state.speech.length) {
    // A Japanese letter says more than an English one, so they come more slowly.
    state.letters += pressed ? state.speech.length : state.language === "ja" ? 0.4 : 0.8;
    if (tick % 5 === 0) sound.tone({ pitch: "E5", duration: 0.03, volume: 0.08 });
  } else if (pressed) {
    state.speech = "";
  }
}

function updatePlay(state: State, pressed: boolean, context: UpdateContext): void {
  const { input, saved, sound } = context;
  const area = areaAt(state.hero);
  moveHero(state, input);
  if (areaAt(state.hero) !== area) save(state, saved);
  const thing = thingAhead(state);
  if (pressed && thing) use(state, thing, context);
  else if (pressed) swingSword(state.hero, sound);
  updateFoes(state, context);
  updateThings(state, sound);

  if (state.hasSunstone) {
    saved.delete("game");
    Object.assign(state, newState("won", saved));
  } else if (state.hearts <= 0) {
    state.scene = "lost";
    state.age = 0;
    sound.play("lose");
  }
}
