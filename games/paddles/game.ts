import { defineGame } from "framepull";
import { bot } from "./bot";
import { HEIGHT, WIDTH } from "./court";
import { draw } from "./draw";
import { join, leave, update } from "./rules";
import { newState } from "./state";

// state.ts says what a game of Paddles consists of, rules.ts how it goes on, and ball.ts how the ball flies.
export default defineGame({
  title: "Paddles",
  description: "Bat a ball past a friend, on one keyboard, with two gamepads or in a match.",
  // The arrows are left out, since they move the right paddle for someone who plays both sides.
  actions: {
    up: ["KeyW", "PadUp", "StickUp"],
    down: ["KeyS", "PadDown", "StickDown"],
    serve: "fire",
  },
  controls: "{serve}: start · {up} {down}: move",
  // A phone gets a d-pad for each thumb.
  touchPad: ["up", "down", "ArrowUp", "ArrowDown"],
  width: WIDTH,
  height: HEIGHT,
  players: 2,
  // Guests run the game too, so their paddles answer at once on any link.
  netcode: "rollback",
  online: true,
  init: newState,
  join,
  leave,
  bot,
  update,
  draw,
});
