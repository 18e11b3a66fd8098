// The title, the pause menu, the options and the result. A page lists its lines anew in each tick,
// and each line says what the player did with it. Add a line and save: it shows at once.
import type { Menu, SavedData, UpdateContext } from "framepull";

export type Page = "title" | "pause" | "options" | "won";

/** Each fox's fur. The first is the colour in sprites.png. */
export const FURS = { Red: 0xfa8f38, Snow: 0xc9cfe3, Night: 0x4a5280, Rose: 0xfb85bd };

interface Options {
  fox: keyof typeof FURS;
  /** From 0 to 1. */
  shake: number;
  showsTime: boolean;
}

/** The options are saved data, so they are still set when the game is next opened. */
export function optionsIn(saved: Pick<SavedData, "get">): Options {
  return {
    fox: saved.get("fox", "Red") as Options["fox"],
    shake: saved.get("shake", 0.5),
    showsTime: saved.get("showsTime", true),
  };
}

export function formatTime(ticks: number): string {
  return `${(ticks / 60).toFixed(1)} s`;
}

/** Returns true when the player asks for a new run. `result` is what the last page says. */
export function updateMenu(menu: Menu<Page>, context: UpdateContext, result: string): boolean {
  const { input, saved } = context;
  let restarts = false;
  menu.update(context);

  if (menu.page === "title") {
    menu.layout({ area: { y: 82, height: 44 } });
    if (menu.button("Play")) menu.close();
    if (menu.button("Options")) menu.open("options");
  } else if (menu.page === "pause" && input.pressed("pause")) {
    menu.close();
  } else if (menu.page === "pause") {
    menu.title("Paused");
    menu.back("Go on");
    if (menu.button("Options")) menu.open("options");
    restarts = menu.button("Start again");
  } else if (menu.page === "options") {
    const { fox, shake, showsTime } = optionsIn(saved);
    menu.title("Options", "The gear button has volumes and keys.");
    saved.set("fox", menu.choice("Fox", fox, Object.keys(FURS)));
    saved.set("shake", menu.slider("Screen shake", shake));
    saved.set("showsTime", menu.toggle("Show the time", showsTime));
    menu.back();
  } else if (menu.page === "won") {
    menu.title("You made it!", result);
    restarts = menu.button("Play again");
    if (menu.button("Options")) menu.open("options");
  } else if (input.pressed("pause")) {
    menu.open("pause");
  }

  if (restarts) menu.close();
  return restarts;
}
