import { defineGame } from "framepull";
import { draw } from "./draw";
import { bot, join, leave, newState, SIZE, update } from "./rules";

// rules.ts says how a bout goes, and draw.ts how it looks. Run "Framepull: Preview Match" to try it with guests.
export default defineGame({
  title: "Sumo",
  description: "Shove your friends out of a shrinking ring.",
  controls: "{left} {right} {up} {down}: move · {fire}: ready, and dash",
  width: SIZE,
  height: SIZE,
  players: 4,
  soloBots: 2,
  // This line is all the netcode. Each guest runs the game, so their own keys answer at once.
  netcode: "rollback",
  init: newState,
  join,
  leave,
  bot,
  update,
  draw,
});
