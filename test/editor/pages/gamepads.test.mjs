import { gameSource, readState } from "../support/probe.mjs";
import { becomes } from "../support/wait.mjs";
import { Site } from "./site.mjs";

const couch = (players) =>
  gameSource({
    players,
    update: (state, { players }) => {
      state.players = players.map(({ name, connected, input }) =>
        [name, input.down("a") && "a", input.pad.leftX, input.pad.leftY, !connected && "gone"]
          .filter(Boolean)
          .join(" "),
      );
    },
  });

/** Runs in the page. Chromium has no virtual gamepads, so `window.pads` stands in for them at the browser's API. */
function plugIn() {
  window.pads = [0, 1, 2].map(() => ({ connected: true, buttons: [], axes: [0, 0, 0, 0] }));
  navigator.getGamepads = () => window.pads;
}

describe("gamepads", () => {
  const site = new Site();
  let panel;
  const change = (index, parts) =>
    panel.page.evaluate(
      ([index, parts]) => Object.assign(window.pads[index], parts),
      [index, parts],
    );
  const press = (index, pressed = true) => change(index, { buttons: [{ pressed }] });
  const shows = (...players) => becomes(() => readState(panel), { players });

  async function open(players) {
    panel = await site.open(site.exportSource("couch", couch(players)), { prepare: plugIn });
    await shows("You");
  }

  it("have a round dead zone", async () => {
    await open(1);
    await change(0, { axes: [0.99, 0.14] });
    await shows("You 0.99 0.14");
    await change(0, { axes: [0.1, -0.1] });
    await shows("You");
    await change(0, { axes: [0.12, -0.12] });
    await shows("You 0.12 -0.12");
  });

  it("join at their first press while a seat is free, and keep it through a replug", async () => {
    await open(2);
    await press(2);
    await shows("You", "Player 2 a");
    await press(1);
    await press(2, false);
    await change(2, { axes: [-1, 0] });
    await press(0);
    await shows("You a", "Player 2 -1");
    await press(1, false);
    await change(2, { connected: false });
    await shows("You a", "Player 2 gone");
    await change(2, { connected: true, buttons: [{ pressed: true }] });
    await shows("You a", "Player 2 a -1");
  });

  it("get their own players back, in whichever order they are plugged in again", async () => {
    await open(3);
    await press(1);
    await shows("You", "Player 2 a");
    await press(2);
    await shows("You", "Player 2 a", "Player 3 a");
    for (const index of [2, 1, 0]) await change(index, { connected: false });
    await shows("You", "Player 2 gone", "Player 3 gone");
    await change(2, { connected: true });
    await shows("You", "Player 2 gone", "Player 3 a");
  });

  it("each can play a game for one", async () => {
    await open(1);
    await press(2);
    await shows("You a");
  });
});
