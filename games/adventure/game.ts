import { approach, Camera, defineGame, Menu, palette, Particles } from "framepull";
import type { Point, SavedData, UpdateContext } from "framepull";
import cave from "./cave.song.json";
import { drawWorld, HEIGHT, WIDTH } from "./draw";
import { updateFoes, type Foe } from "./foes";
import { moveHero, newHero, swingSword, type Hero } from "./hero";
import meadow from "./meadow.song.json";
import { drawPanels } from "./panels";
import { load, newProgress, save, type Progress } from "./saves";
import { thingAhead, updateThings, use } from "./things";
import words from "./words.json";
import { areaAt, level } from "./world";

const CONFETTI = [palette.yellow, palette.pink, palette.white, palette.cyan];
const LINE = { lineWidth: 120, lineHeight: 14 };

export interface State {
  scene: "title" | "play" | "won" | "lost";
  /** The ticks since the scene began. */
  age: number;
  language: "en" | "ja";
  /** The title's menu. Its second page asks if the saved game may be erased. */
  menu: Menu<"title" | "erase">;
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
  actions: { use: "fire" },
  controls: "{left} {right} {up} {down} walk · {use} talks, opens and swings the sword",
  touchPad: ["left", "right", "up", "down", "use"],
  width: WIDTH,
  height: HEIGHT,

  init: ({ saved }) => newState("title", saved),

  update(state, context) {
    const { input, saved, sound } = context;
    const pressed = input.pressed("use") || input.pressed("a") || input.pressed("start");
    const goesOn = pressed || input.pressed("MouseLeft");
    state.age++;
    if (state.scene === "title") updateTitle(state, context);
    else if (state.scene === "play" && state.speech) updateSpeech(state, goesOn, context);
    else if (state.scene === "play") updatePlay(state, pressed, context);
    else if (goesOn && state.age > 60) {
      // The wait keeps a last swing of the sword from skipping the ending.
      const isLost = state.scene === "lost";
      Object.assign(
        state,
        isLost ? newState("play", saved, load(saved)) : newState("title", saved),
      );
    }

    const area = areaAt(state.hero);
    state.camera.follow(state.hero, { bounds: area ?? level, glide: true });
    state.darkness = approach(state.darkness, area?.properties.dark ? 1 : 0, 0.03);
    if (state.scene === "won") state.sparks.emit(state.camera, { count: 1, colors: CONFETTI });
    state.sparks.update();
    const volume = state.scene === "lost" ? 0.4 : 1;
    sound.music(area?.properties.music === "cave" ? cave : meadow, { fade: 1, volume });
  },

  draw(state, screen, context) {
    drawWorld(state, screen, context.tick);
    drawPanels(state, screen, context);
  },
});

function newState(
  scene: State["scene"],
  saved: SavedData,
  { place, ...progress }: Progress = newProgress(),
): State {
  const area = areaAt(place);
  return {
    ...progress,
    scene,
    age: 0,
    language: saved.get<string>("language", "en") === "ja" ? "ja" : "en",
    menu: new Menu(scene === "title" ? "title" : undefined),
    hero: newHero(place),
    hearts: progress.maxHearts,
    hasSunstone: false,
    foes: {},
    drops: [],
    speech: "",
    letters: 0,
    darkness: area?.properties.dark ? 1 : 0,
    camera: new Camera(WIDTH, HEIGHT).follow(place, { bounds: area ?? level, pull: 1 }),
    sparks: new Particles(),
  };
}

/** panels.ts draws these lines. The first line of both pages is the harmless one, so no run of presses erases a game. */
function updateTitle(state: State, context: UpdateContext): void {
  const { menu } = state;
  const { saved } = context;
  const text = words[state.language];
  const hasSave = saved.get("game", null) !== null;
  const startAnew = (): void => save(Object.assign(state, newState("play", saved)), saved);
  menu.update(context);
  menu.layout({ area: { y: menu.page === "erase" ? 106 : 94, height: 64 }, ...LINE });
  if (menu.page === "erase") {
    menu.back(text.keep);
    if (menu.button(text.erase)) startAnew();
    return;
  }
  if (hasSave && menu.button(text.continue))
    Object.assign(state, newState("play", saved, load(saved)));
  if (menu.button(text.newGame)) {
    if (hasSave) menu.open("erase");
    else startAnew();
  }
  if (menu.button(text.language)) {
    state.language = state.language === "en" ? "ja" : "en";
    saved.set("language", state.language);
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
