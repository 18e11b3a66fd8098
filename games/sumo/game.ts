import { defineGame } from "framepull";
import { bot } from "./bot";
import { draw } from "./draw";
import { join, leave, update } from "./rules";
import { newState, SIZE } from "./state";

// rules.ts says how a series goes, and wrestling.ts how it feels. Run "Framepull: Preview Match" to try it with guests.
export default defineGame({
  title: "Sumo",
  description: "Shove your friends out of the ring and into the water.",
  actions: { fire: ["Space", "PadA", "PadRightTrigger"], dash: "fire" },
  controls: "{left} {right} {up} {down}: walk · {dash}: hold, and let go to dash",
  touchPad: ["left", "right", "up", "down", "dash"],
  width: SIZE,
  height: SIZE,
  players: 4,
  soloBots: 2,
  // This line is all the netcode. Each guest runs the game, so their own keys answer at once.
  netcode: "rollback",
  // With this one, the exported page can host and join matches by a room code.
  online: true,
  init: newState,
  join,
  leave,
  bot,
  update,
  draw,
});
