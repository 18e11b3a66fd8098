import assert from "node:assert/strict";
import fc from "fast-check";
import {
  CODE_ALPHABET,
  DEFAULT_PORT,
  inviteLink,
  parseInvite,
  socketAddresses,
} from "../../../extension/match/invite";
import { inviteAt } from "../../../extension/match/node/tunnel";
import { cleanText, uniqueName } from "../../../extension/match/relay/user-text";
import { MAX_NAME_LENGTH } from "../../../extension/protocol/limits";
import { holds } from "../support/seeded";

const code = "0123ABCD4567WXYZ";

describe("an invite", () => {
  const pastes = [
    [`http://127.0.0.1:8000/#${code}`, "127.0.0.1", 8000],
    [`  HTTP://LocalHost:8000/#${code.toLowerCase()}\r\n`, "localhost", 8000],
    [`<http://[::1]:8000#${code}>.`, "[::1]", 8000],
    [
      `1. Join:\n https://example.invalid/join?AB\n2. Open\n http://10.0.0.2:81/#${code}\nBye`,
      "10.0.0.2",
      81,
    ],
    [`localhost:8000 ${code}`, "localhost", 8000],
    [`127.0.0.1 : 8000, code: ${code}.`, "127.0.0.1", 8000],
    [`"[::1]:8000/#${code}"`, "[::1]", 8000],
    [`localhost：８０００\u3000${code}`, "localhost", 8000],
    [code, "127.0.0.1", DEFAULT_PORT],
    [`\`${code}\``, "127.0.0.1", DEFAULT_PORT],
    ["Code: oi23-abcd 4567-\u200bwxyz", "127.0.0.1", DEFAULT_PORT],
  ];
  for (const [pasted, host, port] of pastes) {
    it(`is read from ${JSON.stringify(pasted).slice(0, 60)}`, () => {
      assert.deepEqual(parseInvite(pasted), { host, port, code });
    });
  }

  it("keeps a tunnel's scheme and path", () => {
    const invite = parseInvite(`https://example.invalid/proxy/7654/#${code}`);
    assert.deepEqual(socketAddresses(invite), ["wss://example.invalid:443/proxy/7654/"]);
  });

  it("is not found where the code or the port cannot be one", () => {
    const links = ["a:0", "a:65536"].map((at) => `http://${at}/#${code}`);
    for (const pasted of ["", code.slice(1), `${code}0`, "http://localhost:1/", ...links])
      assert.equal(parseInvite(pasted), undefined, pasted);
  });

  it("survives any letter case and any spaces around it", () => {
    const spaces = fc.string({ unit: fc.constantFrom(" ", "\t", "\r\n", "\u00a0", "\u200e") });
    const invites = fc.record({
      host: fc.oneof(fc.ipV4(), fc.domain(), fc.constant("[::1]")),
      port: fc.integer({ min: 1, max: 65535 }),
      code: fc.string({ unit: fc.constantFrom(...CODE_ALPHABET), minLength: 16, maxLength: 16 }),
    });
    const cases = fc.constantFrom("toLowerCase", "toUpperCase");
    holds(
      fc.property(invites, spaces, spaces, cases, (invite, before, after, toCase) => {
        const { host, port, code } = invite;
        for (const form of [inviteLink(invite), `${host}:${port} ${before}${code}`])
          assert.deepEqual(parseInvite(before + form[toCase]() + after), { host, port, code });
      }),
    );
  });
});

describe("a name", () => {
  it("stays as it is in any script", () => {
    for (const name of [
      "戦車 太郎",
      "Zoë",
      "محمد",
      "می\u200cخواهم",
      "क्षत्रिय",
      "น้ำ",
      "👩\u200d🚀",
      "❤️",
      "<b>",
    ])
      assert.equal(uniqueName(name, []), name);
  });

  it("loses what is invisible or turns text round", () => {
    assert.equal(uniqueName(" \u202eAnn\u2066\u200b\n\0Lee\u3164 ", []), "Ann Lee");
    for (const name of ["", "\u200d\ufe0f", "\u2800 \u3164", "\u0301"])
      assert.equal(uniqueName(name, []), "Player");
  });

  it("gets a number if it looks like another", () => {
    for (const name of [
      "ann lee",
      "Ａｎｎ Lee",
      "Ann Lee \u200d",
      "Ann \u200d Lee",
      "Ann\ufe0f Lee",
    ])
      assert.match(uniqueName(name, ["Ann Lee"]), / 2$/, JSON.stringify(name));
  });

  it("cannot stack marks over other lines", () => {
    assert.ok(cleanText(`a${"\u0301\u0302\u200d".repeat(50)}`).length <= 6);
  });

  it("is always short, whole, visible and unlike the others", () => {
    const unit = fc.constantFrom(
      ..."aA 2😀\u200d\ufe0f\u202e\u0301",
      "\ud800",
      "\u200d".repeat(30),
    );
    const looks = (name) =>
      name
        .replace(/\p{DI}/gu, "")
        .replace(/ +/g, " ")
        .trim()
        .toLowerCase();
    holds(
      fc.property(fc.array(fc.string({ unit, maxLength: 30 })), (wanted) => {
        const names = [];
        for (const name of [...wanted, ...wanted]) names.push(uniqueName(name, names));
        for (const name of names)
          assert.ok([...name].length <= MAX_NAME_LENGTH && name.isWellFormed() && looks(name));
        assert.equal(new Set(names.map(looks)).size, names.length);
      }),
    );
  });
});

describe("an invite through a tunnel", () => {
  const CODE = "0123456789ABCDEF";

  it("keeps its scheme, prefix and query, from the address that is pasted to the one that is dialled", () => {
    for (const [pasted, link] of [
      ["abc-7654.devtunnels.ms", "https://abc-7654.devtunnels.ms/"],
      [
        " http://Team.example:8080/@ann/w.s/proxy/7654/?t=a%20b&x=1#old ",
        "http://team.example:8080/@ann/w.s/proxy/7654/?t=a%20b&x=1",
      ],
      ["192.168.1.20:7654", "http://192.168.1.20:7654/"],
    ]) {
      const invite = inviteAt(pasted, CODE);
      assert.equal(inviteLink(invite), `${link}#${CODE}`);
      assert.deepEqual(parseInvite(`Come and play!\n1. Open <${link}#${CODE}>.`), invite);
      assert.equal(new URL(socketAddresses(invite)[0]).href, link.replace("http", "ws"));
    }
    for (const pasted of ["", "ftp://a.example", "two words"])
      assert.equal(inviteAt(pasted, CODE), undefined);
  });

  it("is not found in sixteen letters of plain words", () => {
    for (const words of ["see you at the lunch", "have some more time", "internationalism"])
      assert.equal(parseInvite(words), undefined);
  });
});
