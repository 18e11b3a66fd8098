import assert from "node:assert/strict";
import { becomes, until } from "../support/wait.mjs";
import { firstPixel, GAME, listen, startSoundCard } from "./engines.mjs";
import { Firefox } from "./firefox.mjs";
import { Site } from "./site.mjs";

describe("an exported page in Firefox", function () {
  this.timeout(300_000);
  const site = new Site();
  let firefox, card;
  afterEach(async () => {
    await firefox?.close();
    card?.server.kill();
  });

  it("draws, takes keys and text, plays sound, and keeps its saves", async () => {
    const url = `http://127.0.0.1:${await site.serve()}/${site.exportSource("game", GAME)}`;
    card = await startSoundCard();
    firefox = await Firefox.start(site.file("firefox"), card.env);
    const caption = () => firefox.evaluate(() => document.title);
    await firefox.goto(url);
    await firefox.evaluate(listen);
    await becomes(caption, "[]");
    await becomes(() => firefox.evaluate(firstPixel), "18,52,86,255");
    await until(() => firefox.evaluate(() => document.activeElement.id === "typing"));
    await firefox.type("Zoë");
    await becomes(caption, "[Zoë]");
    assert.equal(await firefox.evaluate(() => window.loudest), 0);
    await firefox.type("\uE012");
    await becomes(caption, "[Zoë<]");
    await until(() => firefox.evaluate(() => window.loudest > 0.01));
    await firefox.goto(url);
    await becomes(caption, "[Zoë<]");
  });
});
