import assert from "node:assert/strict";
import fc from "fast-check";
import { Lease } from "../../../extension/match/room/lease";
import { holds } from "../support/seeded";
import { SimulatedRoom } from "./simulated-room";

const anyRoom = fc.tuple(
  fc.integer({ min: 2, max: 8 }),
  fc.nat(),
  fc.integer({ min: 1, max: 200 }),
);
const ids = (pages) => pages.map(({ id }) => id);

/** One page hosts, and all the others that are still in the match are linked to it. */
function assertWhole(room) {
  const [host, ...others] = room.hosts;
  assert.deepEqual([host !== undefined, others], [true, []]);
  for (const page of room.pages)
    if (page !== host && !page.end) assert.equal(page.linked?.id, host.id);
}

/** A fault hits the pages whose bits are set in `who`, and lasts for `ms`. Then all is well for `thenMs`. */
const fault = fc.record({
  kind: fc.constantFrom("island", "freeze", "relay", "leave", "crash"),
  who: fc.integer({ min: 1, max: 255 }),
  ms: fc.integer({ min: 100, max: 25_000 }),
  thenMs: fc.integer({ min: 0, max: 6000 }),
});

function suffer(room, all) {
  for (const { kind, who, ms, thenMs } of all) {
    const hit = room.pages.filter((_, at) => who & (1 << at));
    if (kind === "island") for (const page of hit) page.island = 1;
    else if (kind === "freeze") for (const page of hit) page.frozenUntilMs = room.nowMs + ms;
    else if (kind === "relay") room.hasRelay = false;
    else if (kind === "leave") room.hosts[0]?.leave();
    else if (hit[0]) hit[0].end = "crashed";
    room.run(ms);
    room.hasRelay = true;
    for (const page of room.pages) page.island = 0;
    room.run(thenMs);
  }
  room.run(20_000);
  return room;
}

describe("The succession of a room's hosts", () => {
  it("finds a new host within 4 s of a crash, and then again, down to the last player", () =>
    holds(
      fc.property(anyRoom, ([count, seed, delayMs]) => {
        const room = new SimulatedRoom(count, seed, delayMs);
        for (let left = count; left > 1; left--) {
          room.hosts[0].end = "crashed";
          room.run(4000);
          assert.equal(room.hosts.length, 1);
          room.run(2000 + 250 * room.random());
          assertWhole(room);
        }
        assert.equal(room.mostHosts, 1);
      }),
    ));

  it("never has two hosts, whoever is cut off or frozen and for however long", () =>
    holds(
      fc.property(anyRoom, fc.array(fault, { minLength: 1, maxLength: 3 }), (settings, all) => {
        assert.equal(suffer(new SimulatedRoom(...settings), all).mostHosts, 1);
      }),
    ));

  it("answers a letter with an earlier code under that code, and never yields to one", () => {
    const posted = [];
    const mail = {
      address: "own",
      confirmedMs: -Infinity,
      post: ({ type }, code) => posted.push([type, code]),
    };
    let nowMs = 0;
    const lease = new Lease(mail, () => nowMs, 1, [{ id: 2, address: "silent" }]);
    const claim = { type: "here", term: 2, isSure: true } as const;
    nowMs = 3000;
    assert.equal(lease.take(claim, "OLD"), false);
    lease.take({ type: "lost", term: 0 }, "OLD");
    assert.deepEqual(posted, [["here", "OLD"]]);
    assert.equal(lease.take(claim), true);
  });

  it("hands over at once when the host leaves, with no relay too", () => {
    const room = new SimulatedRoom(4);
    room.hasRelay = false;
    room.pages[0].leave();
    room.run(100);
    assert.deepEqual(ids(room.hosts), [2]);
    room.run(20_000);
    assertWhole(room);
  });

  it("passes over an heir who has gone at the same moment as the host", () => {
    const room = new SimulatedRoom(3);
    room.pages[0].leave();
    room.pages[1].end = "crashed";
    room.run(4000);
    assert.deepEqual(ids(room.hosts), [3]);
  });

  it("lets no guest take over whose own network is down, and the host plays on", () => {
    const room = new SimulatedRoom(2);
    room.pages[1].island = 1;
    for (let second = 0; second < 40; second++) {
      room.run(1000);
      assert.deepEqual(ids(room.hosts), [1]);
    }
    room.pages[1].island = 0;
    room.run(3000);
    assertWhole(room);
    assert.equal(room.pages[1].end, undefined);
  });

  it("makes a guest of a host that was cut off, once it is back", () => {
    const room = new SimulatedRoom(3);
    room.pages[0].island = 1;
    room.run(60_000);
    room.pages[0].island = 0;
    room.run(3000);
    assert.deepEqual([ids(room.hosts), room.mostHosts], [[2], 1]);
    assertWhole(room);
  });

  it("ends the match if half of the guests vanish with the host, since they may be playing on", () => {
    const room = new SimulatedRoom(3);
    for (const page of room.pages.slice(0, 2)) page.island = 1;
    room.run(9000);
    assert.deepEqual([ids(room.hosts), room.pages[2].end], [[1], "hostGone"]);
  });

  it("lets a host go on whose only guest has crashed, however slow its relay is", () => {
    const room = new SimulatedRoom(2, 1, 600);
    room.pages[1].end = "crashed";
    room.run(20_000);
    for (let second = 0; second < 20; second++) {
      room.run(1000);
      assert.deepEqual(ids(room.hosts), [1]);
    }
  });

  it("follows no claim of a page that is no heir, unless a relay shows that the host does not answer", () => {
    const room = new SimulatedRoom(3);
    const [, guest, stranger] = room.pages;
    guest.island = 1;
    room.run(5000);
    guest.lookout.heirs = guest.lookout.heirs.filter(({ id }) => id !== stranger.id);
    guest.lookout.take({ type: "here", term: 9, isSure: true }, stranger.address);
    assert.equal(guest.lookout.host, room.pages[0].address);
  });

  it("believes no guest who claims the room while the host is there", () => {
    const room = new SimulatedRoom(4);
    room.pages[3].post({ type: "here", term: 9, isSure: true });
    room.pages[3].post({ type: "leaving", term: 0, heir: room.pages[3].address, parting: "left" });
    room.run(5000);
    assert.deepEqual(ids(room.hosts), [1]);
    assertWhole(room);
  });
});
