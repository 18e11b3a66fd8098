import { gameSource } from "../support/probe.mjs";

/** A rollback game that counts each player's presses of Space by name, and shows that as its caption too. */
export const walkers = (version, line = "") =>
  gameSource({
    title: "Walkers",
    netcode: "rollback",
    players: 4,
    init: () => ({ version: 0, presses: {} }),
    update: (state, { players, window }) => {
      state.version = "VERSION";
      for (const { name, input } of players) {
        if (input.pressed("Space")) state.presses[name] = (state.presses[name] ?? 0) + 1;
      }
      window.setCaption(`Walkers ${state.version} ${Object.entries(state.presses).sort()}`);
    },
  }).replace('"VERSION";', `${version}; ${line}`);
