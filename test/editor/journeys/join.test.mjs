import assert from "node:assert/strict";
import { answer, fromMenu, hasPlayers, hostMatch } from "../matches/players.mjs";
import { openGuest, openHost, shows } from "../matches/players.mjs";
import { labels, placeOnMap } from "../matches/tanks-screen.mjs";
import { eventually, until } from "../support/wait.mjs";

describe("A colleague", () => {
  it("joins a tank match by its invite, drives, and is told when it ends", async () => {
    const host = await openHost();
    const match = await hostMatch(host, "Tanks", { name: "Ann" });
    const guest = await openGuest();
    const panel = await guest.newPanel(async () => {
      await guest.command("Framepull: Join Match");
      await answer(guest, /Paste/, match.link);
      await answer(guest, /Your name/, "Bob");
    });
    await hasPlayers(host, "Tanks: 2 players");
    await until(async () => (await labels(match.panel)).includes("Bob"));
    await until(async () => (await labels(panel)).includes("Ann"));

    // A wall may stand in any direction, so the tank tries each in turn.
    const start = await until(() => placeOnMap(panel));
    const arrows = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
    await eventually(async () => {
      arrows.push(arrows.shift());
      await guest.keyboard.down(arrows[0]);
      await panel.frames(15);
      await guest.keyboard.up(arrows[0]);
      assert.notDeepEqual((await placeOnMap(panel)) ?? start, start);
    });

    await fromMenu(host, "End Match");
    await shows(panel, /The host has ended the match/);
  });
});
