import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { ensureNginx } from "../../setup/system-packages.mjs";
import { Panel } from "../support/panel.mjs";
import { gameSource, readState } from "../support/probe.mjs";
import { becomes, until } from "../support/wait.mjs";
import { Forwarder } from "./forwarder.mjs";
import { enterInTab, openTab, runsCode, shows, startCommand } from "./players.mjs";
import { walkers } from "./walkers.mjs";

describe("a guest in a browser", () => {
  let home, tab;
  const ends = [];
  const save = (source) => fs.writeFileSync(path.join(home, "game.ts"), source);
  const reaches = (state, page = tab) => becomes(() => readState(page), state);

  async function serve(source, ...options) {
    save(source);
    const served = await startCommand(home, "serve", path.join(home, "game.ts"), ...options);
    ends.push(() => served.child.kill());
    return served;
  }

  async function listen(server) {
    ends.push(() => server.close());
    await once(server.listen(0, "127.0.0.1"), "listening");
    return server.address().port;
  }

  beforeEach(async () => {
    home = fs.mkdtempSync(path.join(os.tmpdir(), "framepull-"));
    tab = await openTab();
  });
  afterEach(async () => {
    await tab.close();
    for (const end of ends.splice(0).reverse()) await end();
    fs.rmSync(home, { recursive: true, maxRetries: 5 });
  });

  it("runs a rollback game over a slow link, and keeps its state through a hot reload", async () => {
    const { link, printed } = await serve(walkers(1), "--lag", "150");
    await enterInTab(tab, link, "Ken");
    await reaches({ version: 1, presses: {} });
    await tab.keyboard.press("Space");
    await reaches({ version: 1, presses: { Ken: 1 } });
    await shows(tab, /\b(1[5-9]\d|[2-9]\d\d) ms/);
    save(walkers(2));
    await reaches({ version: 2, presses: { Ken: 1 } });
    await tab.keyboard.press("Space");
    await reaches({ version: 2, presses: { Ken: 2 } });
    assert.deepEqual([await runsCode(tab), /answer late/.test(await tab.text())], [true, false]);
    assert.match(printed.stderr, /Guests receive the game's code/);
    assert.doesNotMatch(printed.stderr, /drift/);
  });

  it("takes over closures and a running generator, and runs them in its sandbox", async () => {
    const source = `import { defineGame, together, tween, wait } from "framepull";
      class Purse {
        #coins = 0;
        opener() {
          let times = 0;
          return { add: (coins) => ((this.#coins += coins), times++), count: () => [this.#coins, times] };
        }
      }
      function* prizes() {
        for (const prize of [100, 20, 3]) yield prize;
      }
      function* script(purse) {
        const pay = function* () { for (const prize of prizes()) yield purse.add(prize); };
        yield* together(pay(), wait(9), tween({ x: 0 }, { x: 1 }, 9, (t) => t * t));
      }
      export default defineGame({
        netcode: "rollback",
        players: 2,
        init() {
          const purse = new Purse().opener();
          return { purse, script: script(purse) };
        },
        update(state, { players }) {
          for (const { input } of players) if (input.pressed("Space")) state.script.next();
        },
        draw({ purse }, screen) {
          screen.clear(0);
          // Only a guest's Worker has importScripts, so a picture from the host would show false.
          const json = JSON.stringify([...purse.count(), "importScripts" in globalThis]);
          [...json].forEach((letter, x) => screen.setPixel(x, 0, letter.charCodeAt(0)));
        },
      });`;
    const { link, printed } = await serve(source);
    await enterInTab(tab, link, "Ken");
    await reaches([0, 0, true]);
    await tab.keyboard.press("Space");
    await reaches([100, 1, true]);

    const late = await openTab();
    ends.push(late.close);
    await enterInTab(late, link, "Mia");
    await reaches([100, 1, true], late);
    await late.keyboard.press("Space");
    for (const page of [tab, late]) await reaches([120, 2, true], page);
    save(source.replace("add(prize)", "add(-prize)").replace("purse.count()", "purse.count(), 2"));
    await reaches([120, 2, 2, true], late);
    await late.keyboard.press("Space");
    for (const page of [tab, late]) await reaches([117, 3, 2, true], page);
    assert.equal(await runsCode(late), true);
    assert.doesNotMatch(printed.stderr, /drift/);
  });

  it("gives the code no network, storage, page or Node", async () => {
    let requests = 0;
    const port = await listen(
      http.createServer().on("connection", (socket) => socket.destroy(void requests++)),
    );
    const draw = () => {
      // Only a Worker has this.
      if (!globalThis.importScripts || globalThis.outcomes) return;
      const url = "://127.0.0.1:PORT/";
      const fails = (target) =>
        new Promise((resolve, reject) =>
          Object.assign(target, { onopen: resolve, onsuccess: resolve, onerror: reject }),
        );
      const attempts = {
        fetch: () => fetch(`http${url}`, { mode: "no-cors" }),
        socket: () => fails(new WebSocket(`ws${url}`)),
        events: () => fails(new EventSource(`http${url}`)),
        script: () => globalThis.importScripts(`http${url}`),
        module: () => new Function("url", "return import(url)")(`http${url}`),
        database: () => fails(indexedDB.open("a")),
        cache: () => caches.open("a"),
        files: () => navigator.storage.getDirectory(),
        page: () => [parent, document, localStorage],
        node: () => new Function("return process")(),
      };
      globalThis.outcomes = Promise.allSettled(
        Object.values(attempts).map(async (attempt) => attempt()),
      ).then((all) =>
        console.log(
          `allowed from ${origin}: [${Object.keys(attempts).filter((_, at) => all[at].status === "fulfilled")}]`,
        ),
      );
    };
    const { link } = await serve(
      gameSource({ netcode: "rollback", players: 2, draw }).replace("PORT", port),
    );
    await enterInTab(tab, link, "Ken");
    await until(() => runsCode(tab));
    await tab.reaches("running");
    const [worker] = await until(() => tab.page.workers().length > 0 && tab.page.workers());
    const lines = [];
    tab.page.on("console", (line) => lines.push(line.text()));
    await worker.evaluate(() => void delete globalThis.outcomes);
    assert.equal(
      await until(() => lines.find((line) => line.startsWith("allowed"))),
      "allowed from null: []",
    );
    assert.equal(requests, 0);
  });

  for (const [what, line, message] of [
    ["hangs", "for (;;);", /stopped answering here, and was ended/],
    [
      "sends what is not valid",
      'const { postMessage: post } = MessagePort.prototype; MessagePort.prototype.postMessage = function (sent) { post.call(this, sent && { type: "settings" }); };',
      /does not run properly here/,
    ],
  ]) {
    it(`ends code that ${what} on its machine alone, says so, and plays on with frames until the next save`, async () => {
      const { link } = await serve(
        walkers(
          1,
          `if (globalThis.importScripts && state.presses.Ken && (globalThis.ticks = (globalThis.ticks ?? 0) + 1) > 60) { ${line} }`,
        ),
      );
      await enterInTab(tab, link, "Ken");
      await reaches({ version: 1, presses: {} });
      await tab.keyboard.press("Space");
      await shows(tab, message);
      await becomes(() => tab.page.workers().length, 0);
      await reaches({ version: 1, presses: { Ken: 1 } });
      save(walkers(2));
      await reaches({ version: 2, presses: { Ken: 1 } });
      await until(() => runsCode(tab));
    });
  }

  it("is the same player after a reload on a dead link, beside a second tab that is someone else", async () => {
    const { link } = await serve(walkers(1));
    const forwarder = Object.assign(await Forwarder.open(), { target: Number(new URL(link).port) });
    ends.push(() => forwarder.close());
    const forwarded = link.replace(forwarder.target, forwarder.port);
    await enterInTab(tab, forwarded, "Ken");
    await reaches({ version: 1, presses: {} });
    const page = await tab.page.context().newPage();
    const second = Object.assign(new Panel(page.mainFrame()), { page });
    await enterInTab(second, forwarded, "Ken");
    await reaches({ version: 1, presses: {} }, second);
    await page.keyboard.press("Space");
    await reaches({ version: 1, presses: { "Ken 2": 1 } }, second);

    forwarder.silence();
    await tab.page.bringToFront();
    await tab.page.reload();
    await tab.page.getByRole("button", { name: "Play" }).click();
    await reaches({ version: 1, presses: { "Ken 2": 1 } });
    await tab.keyboard.press("Space");
    await reaches({ version: 1, presses: { "Ken 2": 1, Ken: 1 } });
  });

  it("can tell long names apart where they are cut short", async () => {
    const draw = (_, screen) =>
      screen.label("Bartholomew Longname 2", 0, 0, 0xffffff, { maxWidth: 50 });
    await enterInTab(tab, (await serve(gameSource({ draw }))).link, "Ken");
    const label = tab.page.locator("#labels span");
    await becomes(
      () =>
        label.evaluate(({ lastChild, scrollWidth, clientWidth }) => [
          lastChild.data,
          scrollWidth <= clientWidth + 1,
        ]),
      ["e 2", true],
    );
  });

  it("is offered to watch a full match", async () => {
    const { link } = await serve(gameSource({}));
    const page = await tab.page.context().newPage();
    await enterInTab({ page }, link, "First");
    await new Panel(page.mainFrame()).reaches("running");
    await enterInTab(tab, link, "Second");
    await shows(tab, /The match is full/);
    await tab.page.getByRole("button", { name: "Watch" }).click();
    await shows(tab, /Watching/);
  });

  it("gets in through nginx, with a changed Host, a prefix, a query and https, and is told when that cannot work", async () => {
    const { link } = await serve(walkers(1));
    const { port, hash } = new URL(link);
    const free = http.createServer();
    await once(free.listen(0, "127.0.0.1"), "listening");
    const proxyPort = free.address().port;
    await once(free.close(), "close");
    const request =
      "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem";
    await once(spawn("openssl", request.split(" "), { cwd: home, stdio: "ignore" }), "exit");
    const upgrade =
      'proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade";';
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (each) => `${each}_temp_path ${home};`,
    );
    fs.writeFileSync(
      path.join(home, "nginx.conf"),
      `daemon off; master_process off; pid ${home}/pid; events {}
      http { access_log ${home}/access.log; ${temporary.join(" ")}
        server { listen 127.0.0.1:${proxyPort} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
          location /@ann/stripped/ { proxy_pass http://127.0.0.1:${port}/; ${upgrade} }
          location /@ann/kept/ { proxy_pass http://127.0.0.1:${port}; ${upgrade} }
          location /plain/ { proxy_pass http://127.0.0.1:${port}/; }
      } }`,
    );
    const nginx = spawn(ensureNginx(), ["-c", path.join(home, "nginx.conf"), "-e", "stderr"], {
      stdio: "ignore",
    });
    ends.push(() => nginx.kill() && once(nginx, "exit"));
    await until(() => fs.existsSync(path.join(home, "pid")));
    await tab.close();
    tab = await openTab({ ignoreHTTPSErrors: true });
    const through = (rest) => `https://localhost:${proxyPort}${rest}`;

    for (const [presses, prefix] of ["/@ann/stripped/", "/@ann/kept/?t=a.b"].entries()) {
      await enterInTab(tab, through(prefix + hash), "Ken");
      await tab.reaches("running");
      await tab.keyboard.press("Space");
      await reaches({ version: 1, presses: { Ken: presses + 1 } });
    }
    await enterInTab(tab, through(`/@ann/kept/#${"0".repeat(16)}`), "Ken");
    await shows(tab, /has another code/);
    await enterInTab(tab, through(`/plain/${hash}`), "Ken");
    await shows(tab, /does not pass WebSockets on/);
    const log = fs.readFileSync(path.join(home, "access.log"), "utf8");
    assert.deepEqual([log.includes(" 101 "), log.includes(hash.slice(1))], [true, false]);
  });
});
