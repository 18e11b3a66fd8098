// The entry of the Worker in which an exported page runs its game.
import { forbidTimers } from "../../extension/simulation/globals/game-globals";
import { runSolo } from "./run-solo";

forbidTimers();

let receive: ReturnType<typeof runSolo>;

onmessage = ({ data }) => {
  if (data.type === "start") receive = runSolo(data.role, postMessage);
  else receive(data);
};
