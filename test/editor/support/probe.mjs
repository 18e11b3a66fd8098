/** Runs in the game: each pixel is one character of the state's JSON, and black ends it. */
function drawState(state, screen) {
  screen.clear(0);
  const json = JSON.stringify(state);
  for (let at = 0; at < json.length; at++) {
    screen.setPixel(at % screen.width, Math.floor(at / screen.width), json.charCodeAt(at));
  }
}

/**
 * The source of a game. Its functions must be arrows that use nothing from around them. With no
 * `draw` of its own it draws its state as pixels, which `readState` reads back.
 */
export function gameSource(game) {
  const fields = Object.entries({
    init: () => ({}),
    update: () => {},
    draw: drawState,
    ...game,
  }).map(
    ([name, value]) => `  ${name}: ${value instanceof Function ? value : JSON.stringify(value)},\n`,
  );
  return `import { defineGame } from "framepull";\n\nexport default defineGame({\n${fields.join("")}});\n`;
}

/** The state of a game from `gameSource`, as its panel's canvas shows it. */
export async function readState(panel) {
  const picture = await panel.picture();
  let json = "";
  for (let at = 0, code; (code = picture.at(at, 0)); at++) json += String.fromCharCode(code);
  return JSON.parse(json);
}
