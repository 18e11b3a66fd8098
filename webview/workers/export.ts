// The entry of the Worker in which an exported page runs its game.
import { forbidTimers } from "../../extension/simulation/globals/game-globals";
import { runSolo } from "./run-solo";

forbidTimers();

onmessage = ({ data: start }) => {
  const receive = runSolo(start.role, postMessage);
  onmessage = ({ data }) => receive(data);
};
