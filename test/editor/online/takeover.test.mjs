import assert from "node:assert/strict";
import { becomes, eventually, until } from "../support/wait.mjs";
import { ONLINE } from "./addresses.mjs";
import { tally } from "./tally.mjs";
import { agree, Town } from "./town.mjs";
import { watchChannels } from "./visitor.mjs";

/** Waits until exactly one of these pages hosts and all of them play, and returns that one. */
function oneHost(people) {
  return eventually(async () => {
    const roles = await Promise.all(people.map((each) => each.role()));
    assert.deepEqual(
      roles.filter((role) => role !== "guest"),
      ["host"],
    );
    for (const each of people) assert.match(await each.state(), /running|unfocused/);
    return people[roles.indexOf("host")];
  });
}

/** Each page presses Space until one more of its presses has counted. Returns the counts, on which all then agree. */
async function allScore(people) {
  const before = await agree(people);
  for (const each of people)
    await until(async () => {
      await each.tap("Space");
      await each.frame.evaluate(() => new Promise(requestAnimationFrame));
      return (await agree(people))[each.name] > before[each.name];
    });
  return agree(people);
}

/** A link keeps its order, so a guest that has the host's line of chat has also confirmed all the ticks before it. */
async function settle(host, guests) {
  const line = `Ready ${Math.random()}`;
  await host.say(line);
  for (const guest of guests) await until(async () => (await guest.chat()).join().includes(line));
}

describe("An exported rollback match", () => {
  const town = new Town({ tally: tally({ online: ONLINE.withStun }) });

  it("is taken over whenever and however its host goes, through loss and delay, and all states agree", async () => {
    let people = await town.match("tally", ["Ann", "Bo", "Cy", "Di"]);
    for (const { browser } of people)
      await browser.home.slowDown({ roundTripMs: 60, jitterMs: 15, loss: 0.02 });
    const ways = [(host) => host.closeTab(), (host) => host.browser.kill(), (host) => host.leave()];
    for (const [round, go] of ways.entries()) {
      const before = await allScore(people);
      const host = await oneHost(people);
      people = people.filter((each) => each !== host);
      await settle(host, people);
      // The guests' keys are on their way, and their guesses are open, at whatever tick the host goes.
      const tapping = people.map(async (each) => {
        for (let count = 0; count < 6 + round; count++) await each.tap("Space");
      });
      await Promise.all([...tapping, go(host)]);
      await oneHost(people);
      const after = await allScore(people);
      for (const { name } of people)
        assert.ok(
          after[name] > before[name],
          `${name} had ${before[name]}, and has ${after[name]}`,
        );
    }
  });

  it("goes on when its relays die, and is handed over without them to a hidden tab, whose own saved data stays", async () => {
    const browser = await town.browser();
    const [ann, bo, cy] = [
      await town.visit(await town.browser(), "tally", "Ann"),
      await town.visit(browser, "tally", "Bo"),
      await town.visit(await town.browser(), "tally", "Cy", { prepare: watchChannels }),
    ];
    await bo.tap("ArrowDown");
    await becomes(() => bo.saved(), { motto: "set by player 1" });
    const code = await ann.host();
    await bo.join(code);
    await agree([ann, bo], { Ann: 0, Bo: 0 });
    await browser.hide(bo.page);
    await town.net.relays[1].kill();
    await cy.join(code);
    await agree([ann, bo, cy], { Ann: 0, Bo: 0, Cy: 0 });
    await town.net.relays[0].kill();
    const openLinks = () =>
      window.channels.filter(({ readyState }) => readyState === "open").length;
    await becomes(() => cy.frame.evaluate(openLinks), 2);

    await cy.tap("ArrowDown");
    await becomes(() => ann.saved(), { motto: "set by player 3" });
    await cy.tap("Space");
    await agree([ann, bo, cy], { Ann: 0, Bo: 0, Cy: 1 });
    await ann.openCard();
    await until(async () =>
      /No relay answers/.test(await ann.frame.locator("#online").innerText()),
    );
    await ann.leave();
    assert.equal(await oneHost([bo, cy]), bo);
    await agree([bo, cy], { Bo: 0, Cy: 1 });
    for (const key of ["ArrowUp", "ArrowDown"]) await cy.tap(key);
    await allScore([cy]);
    assert.deepEqual([await bo.saved(), await cy.saved()], [{ motto: "set by player 1" }, {}]);

    await town.net.relays[1].start();
    await browser.show(bo.page);
    await eventually(async () => {
      await bo.openCard();
      assert.doesNotMatch(await bo.frame.locator("#online").innerText(), /No relay/);
    });
    await ann.join(code);
    assert.deepEqual(Object.keys(await agree([ann, cy])).sort(), ["Ann", "Bo", "Cy"]);
  });

  it("stops a host that is cut off before another takes over, and has it come back as a guest", async () => {
    const people = await town.match("tally", ["Ann", "Bo"]);
    const [ann, bo] = people;
    const before = await allScore(people);
    await settle(ann, [bo]);
    await ann.browser.home.unplug();
    await becomes(() => bo.role(), "host");
    assert.equal(await ann.state(), "waiting");
    await ann.browser.home.plugIn();
    assert.equal(await oneHost(people), bo);
    await agree(people, before);
    await allScore(people);
  });

  it("tells a guest who has no path to the new host", async () => {
    const people = await town.match("tally", ["Ann", "Bo"]);
    const [ann, bo] = people;
    const cy = await town.visit(await town.browser(), "tally", "Cy");
    await cy.browser.home.computer.run(`ip route add blackhole ${bo.browser.home.publicAddress}`);
    await cy.join(people.code);
    await ann.leave();
    assert.match(await cy.notice(), /need a TURN server/);
  });

  it("tells a guest who is removed while cut off, who so never takes over", async () => {
    const [ann, bo] = await town.match("tally", ["Ann", "Bo"]);
    await ann.openCard();
    await bo.browser.home.unplug();
    await ann.frame.getByTitle("Remove Bo").click();
    await becomes(() => bo.state(), "waiting");
    await bo.browser.home.plugIn();
    assert.match(await bo.notice(), /has removed you/);
  });

  it("goes on past an error, hands over an open message box, and tells the guests of an endless loop", async () => {
    const people = await town.match("tally", ["Ann", "Bo"], await town.browser());
    const [ann, bo] = people;
    await bo.tap("ArrowLeft");
    await until(async () => /Left is broken/.test(await ann.frame.locator("#fault").innerText()));
    await becomes(() => bo.state(), "waiting");
    await ann.press("Go On");
    await oneHost(people);
    await allScore(people);

    await bo.tap("ArrowRight");
    await ann.frame.getByRole("button", { name: "Yes" }).waitFor();
    await settle(ann, [bo]);
    const code = people.code;
    await ann.leave();
    await bo.press("Yes");
    await ann.join(code);
    await oneHost(people);
    await bo.tap("KeyH");
    await until(async () => /game has stopped/.test(await ann.frame.locator("#match").innerText()));
  });
});
