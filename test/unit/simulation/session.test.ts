import assert from "node:assert/strict";
import { pixelsOf, Table } from "../support/table";

const counter = {
  init: () => ({ n: 0 }),
  update: (state) => state.n++,
  draw: (state, screen) => screen.clear(state.n),
};

describe("a session", () => {
  it("answers a backlog of pulls with all their ticks and sounds, and one draw", () => {
    let draws = 0;
    const table = new Table({
      ...counter,
      update: (state, { sound }) => sound.tone({ pitch: 100 + state.n++ }),
      draw: () => draws++,
    }).pull();
    for (const ticks of [1, 2, 1]) table.queuePull(ticks);
    draws = 0;
    table.solo.answerPulls();
    assert.deepEqual([table.state.n, draws, table.frame.pull], [5, 1, 4]);
    assert.deepEqual(
      table.frame.sounds.map(({ fromHertz }) => fromHertz),
      [101, 102, 103, 104],
    );
  });

  it("does not run the pulls that piled up in a stall", () => {
    const table = new Table(counter).pull();
    for (let i = 0; i < 12; i++) table.queuePull();
    table.nowMs += 3000;
    table.solo.answerPulls();
    assert.equal(table.state.n, 2);
  });

  it("sends pixels and the stage only when they change, and again to a new page", () => {
    const table = new Table({ draw: (_state, screen) => screen.clear(0x123456) });
    assert.equal(pixelsOf(table.frame.picture)[0], 0x123456);
    table.pull();
    assert.deepEqual([table.frame.picture, table.frame.stage], [undefined, undefined]);
    table.solo.receive({ type: "ready" });
    assert.ok(table.frame.picture && table.frame.stage);
  });

  it("gives the same random numbers however often it draws", () => {
    const game = { init: () => [], update: (all) => all.push(Math.random()), draw: Math.random };
    const native = Math.random;
    assert.deepEqual(new Table(game).pull(3).state, new Table(game).pull().pull().pull().state);
    assert.equal(new Set(new Table(game).pull(3).state).size, 3);
    assert.equal(Math.random, native);
  });

  it("stands on the state before a failing tick, drops its effects, and runs it again", () => {
    const update =
      (fails) =>
      (state, { input, sound, saved }) => {
        state.n++;
        if (!input.pressed("Space")) return;
        sound.play("blip");
        saved.set("at", state.n);
        if (fails) throw new Error("no");
      };
    const table = new Table({ ...counter, update: update(true) }).pull(40);
    table.pull(1, [{ type: "down", key: "Space" }]).pull();
    assert.deepEqual([table.state.n, table.failures.length], [40, 1]);
    assert.deepEqual([table.frame.sounds, table.all("save")], [[], []]);
    table.reload({ ...counter, update: update(false) }).pull(2);
    assert.deepEqual(
      table.all("save").map(({ changes }) => changes),
      [[["at", "41"]]],
    );
  });

  it("keeps the state when draw throws", () => {
    const draw = ({ n }) => assert.ok(n < 3);
    const table = new Table({ ...counter, draw }).pull(3).pull();
    assert.deepEqual([table.state.n, table.failures.map(({ part }) => part)], [3, ["draw"]]);
  });

  it("goes back to the last snapshot when the state outgrows its limit", () => {
    const update = (state) => ++state.n === 40 && (state.big = new Uint8Array(2 ** 25));
    const table = new Table({ ...counter, update }).pull(70);
    assert.match(table.failures[0].message, /16 MB/);
    assert.deepEqual(table.reload(counter).pull().state, { n: 31 });
  });

  it("sends a sample buffer once, and again when it has changed", () => {
    const samples = { rate: 8000, data: [0, 1] };
    const table = new Table({ update: (_state, { sound }) => sound.play(samples) }).pull(2);
    assert.deepEqual(
      table.frame.sounds.map(({ pcm }) => pcm?.length),
      [4, undefined],
    );
    samples.data[0] = -1;
    assert.deepEqual([...new Int16Array(table.pull().frame.sounds[0].pcm.buffer)], [-32767, 32767]);
  });

  it("wakes for a close request and for an answer, with no pull", () => {
    const table = new Table({
      update(_state, { window }) {
        if (window.answer?.button === "Yes") window.quit();
        if (!window.closeRequested) return;
        window.refuseClose();
        window.showMessage("Sure?", ["No", "Yes"]);
      },
    });
    table.solo.requestClose();
    const { dialog } = table.frame.stage;
    assert.deepEqual([dialog.text, table.all("quit").length], ["Sure?", 0]);
    table.solo.receive({ type: "answer", id: dialog.id, button: 1 });
    assert.deepEqual([table.frame.stage.dialog, table.all("quit").length], [null, 1]);
  });

  it("ends at a close request that is not refused", () => {
    const table = new Table(counter);
    table.solo.requestClose();
    assert.equal(table.all("quit").length, 1);
  });

  it("shows the game what another window saved", () => {
    const update = (state, { saved }) => (state.best = saved.get("best", 0));
    const table = new Table({ update }, { best: 1 }).pull();
    table.saved.set("best", "9");
    table.session.savedChanged();
    assert.equal(table.pull().state.best, 9);
  });

  const refusals = [
    [({ window }) => window.setSize(1281, 1), /width must be a whole number from 1 to 1280/],
    [({ window }) => window.showMessage("again"), /Is showMessage called in every tick/],
    [({ saved }) => saved.set("a", { b: new Date() }), /Cannot save "a": it holds a Date/],
    [({ saved }) => saved.set("a", [NaN]), /it holds NaN/],
    [({ saved }) => saved.set("a", undefined), /it holds undefined/],
    [({ saved }) => saved.set("a", "あ".repeat(400_000)), /limit of 1 MB/],
    [({ sound }) => sound.play("boom"), /must be one of "coin"/],
    [({ sound }) => sound.tone({ duration: 200 }), /duration, in seconds, must be .* to 10/],
    [({ sound }) => sound.music({ tracks: [{ notes: "C4 H2" }] }), /"H2" is not a note/],
  ];
  for (const [misuse, message] of refusals) {
    it(`refuses with ${message}`, () => {
      const table = new Table({ update: (_state, context) => misuse(context) }).pull(20);
      assert.match(table.failures[0].message, message);
    });
  }
});
