import fs from "node:fs";
import path from "node:path";
import { ROOT } from "../../setup/shell.mjs";

/** A game with a class, a closure, a generator, a package, saved data and randomness. Each of U, D and H makes it fail in its own way. */
export const CRASHING = `import { defineGame, random, together, tween, wait } from "framepull";
import { RNG } from "rot-js";

const KINDS = { bat: { speed: 1.5 } };
export const UNUSED = { kinds: KINDS };
let made = 0;
class Foe {
  #age = 0;
  id = ++made;
  x = random.int(0, 99);
  kind = KINDS.bat;
  fly() { this.x += Math.sin(this.kind.speed * ++this.#age); }
}
function* waves() { for (const at = { x: 0 }; ; ) yield* together(wait(70), tween(at, { x: at.x + made }, 50, (t) => t * t)); }

function explode(state: any) {
  state.bomb.fuse = 0;
}

export default defineGame({
  title: "Crash Cave",
  width: 96,
  height: 54,
  init({ saved }) {
    const visits = saved.get("visits", 0);
    if (saved.get("broken", false)) throw new Error("The save is broken.");
    let count = 0;
    return { visits, ticks: 0, presses: 0, foes: [new Foe()], next: () => count++, waves: waves(), rng: RNG.clone().setSeed(7), isCursed: false };
  },
  update(state, { input, saved }) {
    state.ticks++;
    state.next();
    state.waves.next();
    for (const foe of state.foes) foe.fly();
    if (input.pressed("Space")) state.foes[++state.presses] = Object.assign(new Foe(), { x: 96 * state.rng.getUniform() });
    if (input.pressed("KeyS")) saved.set("visits", state.visits + 1);
    if (input.pressed("KeyI")) saved.set("broken", true);
    if (input.pressed("KeyU")) explode(state);
    if (input.pressed("KeyD") || input.touches.length > 0) state.isCursed = true;
    while (input.pressed("KeyH"));
  },
  draw(state, screen, { device }) {
    screen.clear(0x203040);
    for (const { x } of state.foes) screen.fillRect(x, 30, 4, 4, 0xffcc00);
    [state.ticks, state.presses, state.visits].forEach((count, x) => screen.setPixel(x, 0, count));
    if (state.isCursed && (device === "touch" || state.presses > 0)) throw new RangeError("Cursed.");
  },
});
`;

/** The number of the line that holds a text. */
export const lineOf = (text) => CRASHING.split("\n").findIndex((line) => line.includes(text)) + 1;

/** Writes the game into a folder, with the package that it needs. */
export function writeCrashing(folder) {
  fs.mkdirSync(path.join(folder, "node_modules"), { recursive: true });
  const [from, to] = [ROOT, folder].map((each) => path.join(each, "node_modules/rot-js"));
  fs.cpSync(from, to, { recursive: true, filter: (file) => !/\/(doc|manual)$/.test(file) });
  fs.writeFileSync(path.join(folder, "game.ts"), CRASHING);
}

/** Does what downloads a file, and keeps that. Returns the name that the page gave it. */
export async function download(page, file, act) {
  const [made] = await Promise.all([page.waitForEvent("download"), act()]);
  await made.saveAs(file);
  return made.suggestedFilename();
}
