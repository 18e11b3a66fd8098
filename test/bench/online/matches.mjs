// The two ways to hold a match on the little internet. Each has a `first` player, and lets others `enter`.
import { setTimeout as sleep } from "node:timers/promises";
import { GAMES } from "../../editor/online/addresses.mjs";
import { end } from "../../editor/online/namespace.mjs";
import { Visitor } from "../../editor/online/visitor.mjs";
import { until } from "../../editor/support/wait.mjs";
import { CLI, recordMarks } from "./games.mjs";

const WINDOW = { width: 640, height: 480 };

export const newBrowser = async ({ net }, options) => (await net.addHome()).chromium(options);

/** Opens a page, and has `prepare` run in it before its own scripts. */
export async function openPage(browser, url, { viewport = WINDOW, prepare } = {}) {
  const page = await browser.newPage({ viewport });
  await page.addInitScript(recordMarks);
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url);
  return page;
}

/** The first player's exported page hosts. `options` are those of `openPage`. */
export async function inPage({ net }, game, browser, options) {
  const visit = async (name, browser, options) => {
    const page = await openPage(browser, net.web.url(`${game}.html`), options);
    return new Visitor(browser, page, page.mainFrame(), name);
  };
  const host = await visit("First", browser, options);
  const code = await host.host();
  return {
    first: host.page,
    async enter(name, browser, options) {
      const guest = await visit(name, browser, options);
      await guest.join(code);
      return guest.page;
    },
    close: () => net.closeHomes(),
  };
}

/** `framepull serve` hosts on the public network, and the first player is a guest like the others. */
export async function served({ net, folder }, game, browser, options) {
  const args = [CLI, "serve", `${game}.ts`, "--host", GAMES, "--port", "0"];
  const server = net.network.spawn(process.execPath, args, {
    cwd: folder,
    env: { ...process.env, HOME: folder },
    stdio: ["ignore", "pipe", "ignore"],
  });
  let printed = "";
  server.stdout.on("data", (text) => (printed += text));
  const [link] = await until(() => /http:\S+(?=\n)/.exec(printed));
  const enter = async (name, browser, options) => {
    const page = await openPage(browser, link, options);
    await page.getByLabel("Your name").fill(name);
    await page.getByRole("button", { name: "Play", exact: true }).click();
    await page.waitForFunction(() => window.seen.pictures.length > 0);
    return page;
  };
  return {
    first: await enter("First", browser, options),
    enter,
    close: () => Promise.all([net.closeHomes(), end(server)]),
  };
}

/** Has each page's player change direction four times a second while `measure` runs. With `fights`, they hold and let go of Space too. */
export async function whilePlaying(pages, { fights }, measure) {
  const arrows = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"];
  let isOver = false;
  const play = async (page, seat) => {
    await page.locator("#area").focus();
    for (let step = seat; !isOver; step++) {
      if (fights && step % 2) await page.keyboard[step % 4 === 1 ? "down" : "up"]("Space");
      await page.keyboard.down(arrows[step % 4]);
      await sleep(240 + 3 * seat);
      await page.keyboard.up(arrows[step % 4]);
    }
  };
  const [result] = await Promise.all([
    measure().finally(() => (isOver = true)),
    ...pages.map(play),
  ]);
  return result;
}
