import assert from "node:assert/strict";
import { ears, tapOutput } from "../support/listening.mjs";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes } from "../support/wait.mjs";
import { Fingers, phone } from "./phone.mjs";
import { Site } from "./site.mjs";

/** Logs each press of an action with its player's name, and plays one long note. */
const DUEL = gameSource({
  players: 2,
  actions: { jump: ["Space", "PadA"], airDash: ["KeyX", "PadX"] },
  controls: "{left} runs · {jump} jumps · <b>{airDash}</b> dashes",
  init: ({ sound }) => (
    sound.music({ tracks: [{ notes: "A4 - - -", wave: "sine" }] }),
    { log: [] }
  ),
  update: (state, { players }) => {
    state.players = players.length;
    state.isLooking = players[0].input.down("PadY");
    for (const { id, input } of players)
      for (const action of ["left", "jump", "airDash"])
        if (input.pressed(action)) state.log.push(`${id} ${action}`);
  },
});

describe("the Options sheet of an exported page", () => {
  const site = new Site();
  let panel, page;
  const button = (name) => page.getByRole("button", { name });
  const shows = (name, value) => becomes(async () => (await readState(panel))[name], value);
  const says = (text) => becomes(() => page.locator("#options [role=status]").innerText(), text);
  const open = async (options) => ({ page } = panel = await site.open("duel.html", options));
  async function press(...keys) {
    for (const key of keys) await page.keyboard.press(key);
  }

  before(() => site.exportSource("duel", DUEL));

  it("remaps keys and sets volumes, remembers both, and keeps its keys from the game", async () => {
    await open({ prepare: tapOutput });
    const { hears, silence } = ears(panel);
    await button("Options").click();
    await panel.reaches("unfocused");
    await hears(440);
    await page.getByRole("slider", { name: "Music" }).press("Home");
    await silence();
    await button("Jump, Keyboard: Space").click();
    await press("ControlLeft");
    await says("An action cannot have that key. Press another, or Esc.");
    await press("KeyX");
    await says("Jump is now “X”. Air dash is now “Space”.");
    await press("ArrowUp", "Enter", "Escape", "Space", "KeyJ", "Escape");
    await panel.reaches("running");
    await press("KeyX", "KeyA", "KeyJ");
    await becomes(async () => (await readState(panel)).log.sort(), ["1 jump", "1 left"]);

    await page.reload();
    const line = () => page.locator("#controls").innerText();
    await becomes(line, "J runs · X jumps · <b>Space</b> dashes");
    await button("Options").click();
    assert.equal(await page.getByRole("slider", { name: "Music" }).inputValue(), "0");
    await button("Reset Keys").click();
    await becomes(line, "← runs · Space jumps · <b>X</b> dashes");
  });

  it("lets two share the keyboard, also where the browser refuses storage", async () => {
    const prepare = () =>
      Object.defineProperty(window, "localStorage", { get: () => JSON.parse("denied") });
    await open({ prepare });
    await button("Add Player 2").click();
    await button("Jump, Player 2: Period").click();
    await press("Enter");
    await site.shoot("options for two");
    await button("Done").click();
    await shows("players", 2);
    await button("Mute").click();
    const log = [];
    for (const [key, entry] of Object.entries({
      ArrowLeft: "2 left",
      KeyA: "1 left",
      Enter: "2 jump",
      Space: "1 jump",
    })) {
      await press(key);
      log.push(entry);
      await shows("log", log);
    }
    await button("Remove Player 2").click();
    await shows("players", 1);
    await press("ArrowLeft");
    await shows("log", [...log, "1 left"]);
  });

  it("fits a phone, and is worked by touch and by a gamepad", async () => {
    const prepare = () => {
      window.pad = { connected: true, buttons: [], axes: [0, 0, 0, 0] };
      navigator.getGamepads = () => [window.pad];
    };
    await open({ ...phone({ width: 320, height: 568 }), prepare });
    await becomes(() => page.locator(".buttons > *").allInnerTexts(), ["Jump", "Air dash"]);
    const fingers = await Fingers.on(page);
    await fingers.tap("Options");
    await fingers.tap("Jump, Gamepad: Pad A");
    await says("Press a gamepad's button for Jump. Esc cancels.");
    await site.shoot("options on a phone");
    const overflow = (each) => each.scrollWidth - each.clientWidth;
    assert.equal(await page.locator("#options .content").evaluate(overflow), 0);

    const hold = (index) =>
      page.evaluate(
        (index) => (window.pad.buttons = Object.assign([], { [index]: { pressed: true } })),
        index,
      );
    await hold(3);
    await says("Jump is now “Pad Y”. The game has its own use for Pad Y, besides Jump.");
    await hold(1);
    await panel.reaches("running");
    await hold(3);
    await shows("log", ["1 jump"]);
    await hold(8);
    await says("Choose a key to change it. The game has its own use for Pad Y, besides Jump.");
  });
});
