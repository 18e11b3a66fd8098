import { defineGame } from "framepull";

export default defineGame({
  title: "Square",
  description: "The smallest game: move a red square.",
  controls: "{left} {right} {up} {down}: move",
  init: () => ({ x: 128, y: 128 }),
  update(state, { input }) {
    if (input.down("left")) state.x -= 8;
    if (input.down("right")) state.x += 8;
    if (input.down("up")) state.y -= 8;
    if (input.down("down")) state.y += 8;
  },
  draw(state, screen) {
    screen.clear(0x000000);
    screen.fillRect(state.x - 4, state.y - 4, 8, 8, 0xff0000);
  },
});
