// The entry of the Worker in which a guest runs the host's game. The host sends it along, so it always fits the game.
import { forbidTimers } from "../../extension/simulation/globals/game-globals";
import { runGuest } from "./run-guest";

forbidTimers();

onmessage = ({ ports: [port] }) => {
  const receive = runGuest((message, options) => port.postMessage(message, options));
  port.onmessage = ({ data }) => receive(data);
};
