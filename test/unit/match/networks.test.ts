import assert from "node:assert/strict";
import fc from "fast-check";
import { listNetworks } from "../../../extension/match/node/networks";
import { onNetwork } from "../../../extension/vscode/match/routes";
import { holds } from "../support/seeded";

const CARD = "3c:22:fb:10:20:30";
const NONE = "00:00:00:00:00:00";
const networksOf = (adapters) =>
  listNetworks(
    Object.fromEntries(
      adapters.map(([name, address, mac = CARD]) => [
        name,
        [
          { address: "fe80::1", mac, family: "IPv6", internal: false },
          { address, mac, family: "IPv4", internal: address === "127.0.0.1" },
        ],
      ]),
    ),
  );

describe("the network in an invite", () => {
  const VIRTUAL = [
    ["Ethernet 2", "192.168.56.1"],
    ["イーサネット 3", "192.168.99.1", "0a:00:27:00:00:0c"],
    ["VMware Network Adapter VMnet8", "192.168.174.1", "00:50:56:c0:00:08"],
    ["vEthernet (WSL)", "192.168.208.1", "00:15:5d:01:02:03"],
    ["bridge100", "192.168.64.1"],
    ["utun4", "10.8.0.2", NONE],
    ["Office", "10.9.0.2", NONE],
    ["virbr0", "192.168.122.1"],
    ["docker0", "172.17.0.1"],
    ["br-0123456789ab", "192.168.16.1"],
    ["tailscale0", "100.64.0.7"],
  ];
  const REAL = [
    ["Wi-Fi", "192.168.1.20"],
    ["en0", "172.20.10.2"],
    ["vEthernet (External)", "10.0.0.5"],
    ["br-lan", "10.0.0.1"],
    // The card of a machine that is itself a Hyper-V guest.
    ["eth0", "172.28.1.2", "00:15:5d:01:02:04"],
  ];

  it("is a real adapter's, in whatever order the system lists them", () => {
    holds(
      fc.property(
        fc.shuffledSubarray(VIRTUAL),
        fc.constantFrom(...REAL),
        fc.nat(),
        (virtual, real, at) => {
          const adapters = virtual.toSpliced(at % (virtual.length + 1), 0, real);
          const [first, ...rest] = networksOf([["lo", "127.0.0.1"], ...adapters]);
          assert.deepEqual(first, { adapter: real[0], address: real[1], isVirtual: false });
          assert.deepEqual(
            rest.map(({ isVirtual }) => isVirtual),
            virtual.map(() => true),
          );
        },
      ),
    );
  });

  it("is a home network's before that of a card that has found no network", () => {
    const networks = networksOf([["en5", "169.254.3.4"], REAL[1], REAL[0]]);
    assert.deepEqual(
      networks.map(({ adapter }) => adapter),
      ["Wi-Fi", "en0", "en5"],
    );
  });

  it("is named by its adapter, and can be changed if there is another", () => {
    const routeAt = (host, adapters) =>
      onNetwork({ host, port: 7654, code: "" }, networksOf(adapters));
    const [alone, virtual] = [
      routeAt("192.168.1.20", [REAL[0]]),
      routeAt("192.168.56.1", [REAL[0], VIRTUAL[0]]),
    ];
    assert.deepEqual([alone.hasOtherNetworks, virtual.hasOtherNetworks], [false, true]);
    assert.match(virtual.audience, /192\.168\.56\.1 \(Ethernet 2, virtual\)/);
  });
});
