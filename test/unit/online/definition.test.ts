import assert from "node:assert/strict";
import { checkOnline } from "../../../extension/simulation/check-online";

describe("A game's online", () => {
  it("takes true, false, or its own servers", () => {
    for (const plain of [undefined, false, true]) assert.equal(checkOnline(plain, 2), plain);
    const relays = ["wss://relay.example.com", "ws://192.0.2.1:7000/nostr?a=1"];
    const turn = { urls: ["turns:example.com:443?transport=tcp"], username: "a", credential: "b" };
    const checked: any = checkOnline(
      { relays, iceServers: [{ urls: "stun:example.com" }, turn] },
      2,
    );
    assert.deepEqual(JSON.parse(JSON.stringify(checked)), {
      relays,
      iceServers: [{ urls: ["stun:example.com"] }, turn],
    });
  });

  it("names what is wrong with it", () => {
    assert.throws(() => checkOnline(true, 1), /takes one player\. Add players: 2/);
    const cases: [unknown, RegExp][] = [
      ["yes", /true, false or \{ relays, iceServers \}, not "yes"/],
      [["wss://example.com"], /true, false or/],
      [{ relay: [] }, /no field "relay"/],
      [{ relays: [] }, /relays must be a list of 1 to 16/],
      [{ relays: "wss://example.com" }, /relays must be a list/],
      [{ relays: ["https://example.com"] }, /not "https:\/\/example.com"/],
      [{ relays: ['wss://example.com; script-src *"'] }, /A relay must be/],
      [{ relays: ["wss://example.com:99999"] }, /A relay must be/],
      [{ relays: ["wss://999.1.1.1"] }, /A relay must be/],
      [{ iceServers: ["stun:example.com"] }, /must be like \{ urls:/],
      [{ iceServers: [{ urls: "stun://example.com" }] }, /has "stun:\/\/example.com"/],
      [{ iceServers: [{ urls: "stun:example.com:port" }] }, /must be like/],
      [{ iceServers: [{ urls: "turn:example.com" }] }, /needs a username and a credential/],
      [{ iceServers: [{ urls: "TURN:example.com" }] }, /needs a username and a credential/],
      [{ iceServers: [{ urls: "STUN:example.com?transport=udp" }] }, /must be like/],
    ];
    for (const [online, message] of cases) assert.throws(() => checkOnline(online, 2), message);
  });
});
