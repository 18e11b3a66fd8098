// The games of this benchmark. Each is a built-in one, with a mark in its first two pixels that says what a picture shows.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { ONLINE } from "../../editor/online/addresses.mjs";
import { ROOT } from "../../setup/shell.mjs";

export const CLI = path.join(ROOT, "dist/cli.js");

const imported = (name) =>
  `import game from ${JSON.stringify(path.join(ROOT, "games", name, "game"))};`;
const online = `online: ${JSON.stringify(ONLINE.withStun)}`;

/** Sumo has four corners, so from the fifth player on, two share one. */
const sumo = (netcode) => `${imported("sumo")}
export default {
  ...game, ${online}, netcode: "${netcode}", players: 8,
  join(state, player) {
    const firstFour = state.wrestlers.length < 4 ? [] : state.wrestlers.splice(0, 4);
    game.join(state, player);
    state.wrestlers.unshift(...firstFour);
  },
  draw(state, screen, context) {
    game.draw(state, screen, context);
    const people = state.wrestlers.filter(({ isBot, isAway }) => !isBot && !isAway);
    const facesLeft = people.find(({ id }) => id === context.viewer)?.aim.x < 0;
    screen.setPixel(0, 0, context.tick);
    screen.setPixel(1, 0, (people.length << 16) | (facesLeft << 8));
  },
};`;

const SOURCES = {
  sumo: sumo("rollback"),
  "sumo-frames": sumo("frames"),
  tanks: `${imported("tanks")}
export default {
  ...game, ${online},
  draw(view, screen, context) {
    game.draw(view, screen, context);
    screen.setPixel(0, 0, context.tick);
  },
};`,
  // These two are only played solo. The first has the default relays, so nothing may press its Host or Join.
  "with-online": `${imported("sumo")} export default { ...game, online: true };`,
  "without-online": `${imported("sumo")} export default { ...game, online: undefined };`,
};

/** Leaves NAME.ts and NAME.html in the folder, for each game. */
export async function exportGames(folder) {
  fs.symlinkSync(path.join(ROOT, "node_modules"), path.join(folder, "node_modules"), "junction");
  await Promise.all(
    Object.entries(SOURCES).map(([name, source]) => {
      fs.writeFileSync(path.join(folder, `${name}.ts`), source);
      const args = [CLI, "export", `${name}.ts`, "--out", `${name}.html`];
      return promisify(execFile)(process.execPath, args, { cwd: folder });
    }),
  );
}

/** Runs in the page. It notes when each click and key comes, and when each picture is put, with its mark. */
export function recordMarks() {
  const seen = (window.seen = { clicks: [], keys: [], pictures: [] });
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (image, ...rest) {
    putImageData.call(this, image, ...rest);
    const [people, facesLeft] = image.data.subarray(4, 6);
    seen.pictures.push({ atMs: performance.now(), people, facesLeft: facesLeft === 1 });
  };
  addEventListener("click", (event) => seen.clicks.push(event.timeStamp), true);
  addEventListener("keydown", (event) => seen.keys.push(event.timeStamp), true);
}
