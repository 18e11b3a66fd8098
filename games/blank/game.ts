import { defineGame, palette } from "framepull";

// Change something and save: the code is swapped, and the game keeps its state.
const SPEED = 2;

export default defineGame({
  title: "Blank",
  // An action in braces shows as the player's key for it.
  controls: "{left} {right} {up} {down} move · {fire} plays a sound",

  // The state that the game starts with.
  init: () => ({ x: 128, y: 128 }),

  // Runs 60 times a second.
  update(state, { input, sound }) {
    state.x += input.axis("left", "right") * SPEED;
    state.y += input.axis("up", "down") * SPEED;
    if (input.pressed("fire")) sound.play("coin");
  },

  // Paints the state, and changes nothing.
  draw(state, screen) {
    screen.clear(palette.navy);
    screen.text("Edit game.ts and save", 128, 24, palette.white, { align: "center" });
    screen.fillCircle(state.x, state.y, 8, palette.yellow);
  },
});
