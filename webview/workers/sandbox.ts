// The entry of the Worker in which a guest runs the host's game. The host sends it along, so it always fits the game.
import { GuestRuntime } from "../../extension/match/sandbox/guest-runtime";
import { forbidTimers } from "../../extension/simulation/globals/game-globals";
import { handOver, workerPlatform } from "./platform";

forbidTimers();

onmessage = ({ ports: [port] }) => {
  const runtime = new GuestRuntime({
    ...workerPlatform,
    send: (message) => port.postMessage(message, handOver(message)),
  });
  port.onmessage = ({ data }) => runtime.receive(data);
};
