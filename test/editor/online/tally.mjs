import { gameSource } from "../support/probe.mjs";

/**
 * The source of a game that counts each player's presses of Space. Its caption shows the counts, as in "Ann 2, Bo 0 #71",
 * and then a hash of the tick and the player of every press so far. So two pages with one caption have had the same past.
 */
export function tally(fields) {
  return gameSource({
    id: "tally",
    width: 64,
    height: 32,
    fps: 20,
    players: 4,
    netcode: "rollback",
    init: ({ saved }) => ({ scores: {}, hash: 0, ticks: 0, motto: saved.get("motto", "") }),
    join: (state, { id }) => void (state.scores[id] = 0),
    bot: () => [],
    update: (state, { players, saved, window }) => {
      state.ticks++;
      for (const { id, input } of players) {
        if (input.pressed("up")) saved.set("secret", `kept by player ${id}`);
        if (input.pressed("down")) saved.set("motto", (state.motto = `set by player ${id}`));
        if (input.pressed("left")) throw new Error("Left is broken");
        if (input.pressed("right")) window.showMessage("Again?", ["Yes", "No"]);
        if (input.pressed("KeyH")) for (;;);
        if (!input.pressed("fire")) continue;
        state.scores[id]++;
        state.hash = (state.hash * 31 + state.ticks * 8 + id) % 1_000_003;
      }
      const counts = players.map(({ id, name }) => `${name} ${state.scores[id]}`);
      window.setCaption(`${counts.join(", ")} #${state.hash}`);
    },
    // A picture that seldom changes costs the browsers little.
    draw: (state, screen) => screen.clear((state.ticks >> 4) % 256),
    ...fields,
  });
}

/** The counts in a caption, by name. */
export function countsIn(caption) {
  const counts = caption.replace(/ #.*/, "").matchAll(/([^,]+) (\d+)(?:, |$)/g);
  return Object.fromEntries([...counts].map(([, name, count]) => [name, Number(count)]));
}
