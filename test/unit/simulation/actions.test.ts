import assert from "node:assert/strict";
import fc from "fast-check";
import { readActions } from "../../../extension/bundler/definition";
import { drive } from "../../../extension/cli/driver";
import { schema } from "../../../extension/engine";
import { MAX_KEYS } from "../../../extension/engine/input/keys";
import { OwnActionsSchema, PullSchema } from "../../../extension/protocol/input-schemas";
import { parse } from "../../../extension/protocol/schemas";
import { withControls } from "../../../extension/simulation/context/key-names";
import { InputQueue } from "../../../extension/simulation/input/input-queue";
import { SimulatedMatch } from "../match/simulated";
import { holds } from "../support/seeded";
import { gameOf, Table } from "../support/table";

const actions = { jump: ["Space", "PadA"], hardDrop: "x", fire: ["KeyF"] };
const NAMES = ["jump", "hardDrop", "x", "fire"];

/** A game that logs each press of an action. */
const logging = (parts = {}, names = NAMES) => ({
  actions,
  controls: "{jump}, {hardDrop}, {fire}",
  init: () => ({ log: [] }),
  update({ log }, { players }) {
    for (const { input } of players) log.push(...names.filter((name) => input.repeat(name, 999)));
  },
  draw: (_, screen, { nameKeys }) => screen.label(nameKeys("{jump}, {hardDrop}, {x}"), 0, 0),
  ...parts,
});
const down = (...keys) => keys.map((key) => ({ type: "down", key }));

describe("a game's own actions", () => {
  it("are pressed by their keys and by their names, in the driver and by a bot", () => {
    const moves = {
      Space: ["jump"],
      PadA: ["jump"],
      jump: ["jump"],
      KeyF: ["fire"],
      PadRightTrigger: [],
    };
    for (const key of ["KeyC", "x", "hardDrop"]) moves[key] = ["hardDrop", "x"];
    holds(
      fc.property(fc.array(fc.constantFrom(...Object.keys(moves))), (keys) => {
        const game = drive(logging());
        for (const key of keys) game.tap(key);
        const bot = (_, __, { tick }) => (tick % 2 ? [] : [keys[tick / 2]]);
        const played = drive(logging({ players: 2, soloBots: 1, bot })).step(2 * keys.length);
        const expected = keys.flatMap((key) => moves[key]);
        assert.deepEqual([game.state.log, played.state.log], [expected, expected]);
      }),
    );
  });

  it("are named by their keys, by the player's own keys, and by their buttons on the pad", () => {
    const game = drive(logging());
    const help = (device, mainKeys = {}) =>
      withControls({ device, mainKeys }, () => game.screen.labels[0].text);
    assert.deepEqual(
      [help("keyboard"), help("gamepad"), help("keyboard", { x: "KeyK" }), help("touch")],
      ["Space, C, C", "Pad A, Pad X, Pad X", "Space, K, K", "Jump, Hard drop, Hard drop"],
    );
  });

  it("follow an edit, and are recorded by name, whichever key pressed them", () => {
    const table = new Table(logging()).pull(1, down("KeyQ", "jump"));
    assert.deepEqual(table.session.timeline.records[0].inputs[0][1].keys, ["KeyQ", "jump"]);
    table.reload(logging({ actions: { dash: ["KeyE"] }, controls: "{dash}", draw() {} }, ["dash"]));
    const { controls, usedKeys } = table.frame.stage;
    assert.deepEqual([controls, usedKeys], ["E", ["dash"]]);
    assert.deepEqual(table.pull(1, down("dash")).state.log, ["jump", "dash"]);
  });

  it("get an error that names the mistake", () => {
    const many = Object.fromEntries(Array.from({ length: 25 }, (_, at) => [`do${at}`, []]));
    for (const [wrong, message] of [
      [["jump"], /must be an object/],
      [{ Jump: [] }, /"Jump": .* begins with a small letter/],
      [{ "<b>": [] }, /cannot be called "<b>"/],
      [{ constructor: [] }, /JavaScript uses that name/],
      [{ jump: "Space" }, /"jump" needs a list of keys/],
      [{ a: "fire" }, /"a" needs a list of keys/],
      [{ jump: ["z"] }, /"jump" lists "z", .* Did you mean "KeyZ"/],
      [{ jump: ["fire"] }, /write jump: "fire"/],
      [{ jump: "a", hop: "a" }, /"jump" and "hop" are both names for "a"/],
      [many, /24 actions, not 25/],
    ])
      assert.throws(() => gameOf({ actions: wrong }), message);
    assert.throws(() => drive(logging({}, ["jmup"])).step(), /"jmup".* jump, hardDrop, fire, left/);
    assert.throws(() => drive(logging()).tap("Jump"), /Did you mean "jump"/);
  });

  it("are read from a game's text for Play Game's list", () => {
    const source = `: { jump: ["Space", 'PadA',], // Up.\n "drop": "fire", far: KEYS }, x: { y: [] }`;
    assert.deepEqual(readActions(source), { jump: ["Space", "PadA"], drop: "fire" });
  });

  for (const netcode of ["frames", "rollback", "views"]) {
    it(`reach the host from a guest with ${netcode}, but those that the game lacks do not`, () => {
      const view = {
        schema: schema.record({ me: schema.record({ jumps: schema.int }) }),
        see: () => () => ({ me: { jumps: 0 } }),
        predict: (me, input) =>
          (me.jumps += Number(input.pressed("jump") && input.down("hardDrop"))),
      };
      const parts = { players: 2, netcode, view: netcode === "views" ? view : undefined };
      const table = new SimulatedMatch(gameOf(logging(parts)));
      table.delayMs = 50;
      const guest = table.join(2, { runsCode: netcode !== "frames" });
      table.run(1000);
      guest.hold("jump", "x", "madeUp");
      table.run(500);
      assert.deepEqual(table.world.state.log, ["jump", "hardDrop", "x"]);
      assert.deepEqual([...table.world.players.get(2).input.keys.keys()], ["jump", "x"]);
      const { stage } = guest.frames.findLast((frame) => frame.stage);
      assert.deepEqual([stage.actions, stage.controls], [actions, "Space, C, F"]);
      if (netcode === "views") assert.ok(guest.shown.some(({ me }) => me.jumps === 1));
    });
  }

  it("are limited in form and in number on a link", () => {
    const pull = (key) => parse(PullSchema, { type: "pull", id: 1, ticks: 1, events: down(key) });
    assert.ok(pull("jump"));
    for (const key of ["Jump", "<b>", "toString", "__proto__", "j".repeat(21), 5])
      assert.equal(pull(key), undefined);
    const names = Array.from({ length: 1000 }, (_, at) => `do${at}`);
    for (const wrong of [Object.fromEntries(names.map((name) => [name, []])), { jump: ["x"] }])
      assert.equal(parse(OwnActionsSchema, wrong), undefined);
    const queue = new InputQueue();
    for (const event of down(...names)) queue.push(event);
    assert.equal(queue.take().keys.length, MAX_KEYS);
  });
});
