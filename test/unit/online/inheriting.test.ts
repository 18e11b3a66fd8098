import assert from "node:assert/strict";
import { Roster } from "../../../extension/match/relay/roster";
import { REJOIN_MS } from "../../../extension/protocol/limits";
import { BriefingSchema } from "../../../extension/protocol/room-messages";
import { parse } from "../../../extension/protocol/schemas";

const GAME = {
  title: "Test",
  players: 5,
  padPlayers: 0,
  hasBot: true,
  netcode: "rollback",
  stopped: false,
} as const;

function enter(roster, name, { isEarlierCode = false, ...hello }: any = {}) {
  const outcome = roster.admit({ name, watch: false, runsCode: true, ...hello }, GAME, {
    connection: 1,
    isEarlierCode,
    isTaken: false,
  });
  if (typeof outcome !== "string") roster.put(outcome.member);
  return outcome;
}

describe("The roster of a match that is taken over", () => {
  let tokens, notes, roster;
  const rows = () => roster.all.map(({ id, name, role }) => `${id} ${name} ${role}`);
  beforeEach(() => {
    const first = new Roster(() => {});
    tokens = { Ann: first.seatHost("Ann") };
    for (const name of ["Bo", "Cy", "Rude"]) tokens[name] = enter(first, name).token;
    tokens.Wes = enter(first, "Wes", { watch: true }).token;
    first.addBot(GAME);
    first.ban(4);
    ({ roster: notes } = parse(BriefingSchema, {
      term: 0,
      codes: ["0".repeat(12)],
      heirs: [],
      roster: first.notes,
    }));
    roster = new Roster(() => {});
    roster.inherit(notes, 2, 0);
  });

  it("keeps the players and the bots, and gives everyone their id back", () => {
    assert.deepEqual(rows(), ["1 Ann player", "2 Bo host", "3 Cy player", "6 Bot 1 bot"]);
    const back = (name, more = {}) =>
      enter(roster, name, { token: tokens[name], isEarlierCode: true, ...more }).member.id;
    assert.deepEqual([back("Cy"), back("Ann"), back("Wes", { watch: true })], [3, 1, 5]);
    assert.equal(enter(roster, "New").member.id, 7);
  });

  it("gives up the places of those who do not come back", () => {
    roster.expire(REJOIN_MS);
    assert.deepEqual(rows(), ["2 Bo host", "6 Bot 1 bot"]);
  });

  it("keeps out a guest whom the last host had removed", () => {
    assert.equal(enter(roster, "Rude", { token: tokens.Rude, isEarlierCode: true }), "removed");
  });

  it("comes from notes with which no guest can take another's place", () => {
    for (const token of Object.values<string>(tokens))
      assert.ok(!JSON.stringify(notes).includes(token));
    for (const [hash] of notes.tokens) assert.equal(roster.ownerOf(hash), undefined);
  });
});
