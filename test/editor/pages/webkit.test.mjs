import assert from "node:assert/strict";
import { startCommand } from "../matches/players.mjs";
import { gameSource } from "../support/probe.mjs";
import { becomes, until } from "../support/wait.mjs";
import { firstPixel, GAME, listen, startSoundCard } from "./engines.mjs";
import { Site } from "./site.mjs";
import { WebKit } from "./webkit.mjs";

const [ENTER, LEFT] = ["\uE007", "\uE012"];

/** Its first pixel counts the presses of Left. */
const MATCH = gameSource({
  players: 2,
  netcode: "rollback",
  init: () => ({ presses: 0 }),
  update: (state, { players }) => {
    for (const { input } of players) if (input.pressed("left")) state.presses++;
  },
  draw: (state, screen) => screen.clear(0x010000 + state.presses),
});

describe("in WebKit", function () {
  this.timeout(300_000);
  const site = new Site();
  let webkit, card, host;
  const run = (call) => () => webkit.evaluate(call);

  before(async () => {
    site.exportSource("game", GAME);
    card = await startSoundCard();
    webkit = await WebKit.start(site.file("webkit"), card.env);
  });
  after(async () => {
    host?.kill();
    card?.server.kill();
    await webkit?.close();
  });

  it("an exported page draws, takes keys and text, plays sound, and keeps its saves", async () => {
    const url = `http://127.0.0.1:${await site.serve()}/game.html`;
    const caption = run(() => document.title);
    await webkit.goto(url);
    await webkit.evaluate(listen);
    await webkit.click("#area");
    await becomes(caption, "[]");
    await becomes(run(firstPixel), "18,52,86,255");
    await until(run(() => document.activeElement.id === "typing"));
    await webkit.type("zoe");
    await becomes(caption, "[zoe]");
    assert.equal(await webkit.evaluate(() => window.loudest), 0);
    await webkit.type(LEFT);
    await becomes(caption, "[zoe<]");
    await until(run(() => window.loudest > 0.01));
    await webkit.shoot("an-export-in-WebKit");
    await webkit.goto(url);
    await webkit.click("#area");
    await becomes(caption, "[zoe<]");
  });

  it("an exported page plays in another origin's frame", async () => {
    const [outer, inner] = [await site.serve(), await site.serve()];
    site.write(
      "jam.html",
      `<iframe src="http://127.0.0.1:${inner}/game.html" width="640" height="388"></iframe>`,
    );
    await webkit.goto(`http://127.0.0.1:${outer}/jam.html`);
    await webkit.enterFrame();
    await becomes(run(firstPixel), "18,52,86,255");
    await webkit.click("#area");
    await until(run(() => document.activeElement.id === "typing"));
    await webkit.type("z");
    await becomes(
      run(() => document.title),
      "[z]",
    );
  });

  it("a guest runs the host's game in its sandbox", async () => {
    let link;
    ({ child: host, link } = await startCommand(
      site.home,
      "serve",
      site.file(site.write("match.ts", MATCH)),
    ));
    await webkit.goto(link);
    await webkit.click("#name");
    await webkit.type(`zoe${ENTER}`);
    await becomes(run(firstPixel), "1,0,0,255");
    // Only frames from the sandbox come through a MessagePort.
    await webkit.evaluate(() => {
      const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
      Object.defineProperty(MessageEvent.prototype, "data", {
        get() {
          const data = get.call(this);
          if (this.target instanceof MessagePort && data?.picture) window.sandboxDrew = true;
          return data;
        },
      });
    });
    let presses = 0;
    await until(async () => {
      await webkit.type(LEFT);
      await becomes(run(firstPixel), `1,0,${++presses},255`);
      return webkit.evaluate(() => window.sandboxDrew);
    });
    assert.equal(
      await webkit.evaluate(() => document.querySelector("iframe").sandbox.value),
      "allow-scripts",
    );
    await webkit.shoot("a-guest-in-WebKit");
  });
});
