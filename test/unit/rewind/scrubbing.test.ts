import assert from "node:assert/strict";
import { DEFAULT_BINDINGS } from "../../../extension/engine/input/bindings";
import { mainKeysOf } from "../../../extension/engine/input/key-names";
import { ClipRecorder } from "../../../extension/runtime/clip-recorder";
import { pixelsOf } from "../support/table";
import { down, TimeTable, up } from "./time-table";

const counter = (step = 1, more: any = () => {}) => ({
  init: () => ({ n: 0, held: 0 }),
  update(state, context) {
    state.n += step;
    if (context.input.down("Space")) state.held++;
    more(state, context);
  },
  draw: (state, screen) => screen.clear(state.n),
});

const keepBest = (state, { saved }) => {
  if (state.n > saved.get("best", 0)) saved.set("best", state.n);
};

const throwsAt =
  (at) =>
  (_, { tick }) =>
    assert.notEqual(tick, at);

describe("scrubbing", () => {
  it("pauses, steps a tick each way, and stays within the history", () => {
    const table = new TimeTable(counter()).run(40).press("toggle").run(5);
    assert.deepEqual([table.tick, table.frame.time.paused], [40, true]);
    assert.equal(table.press("back", 12).state.n, 28);
    assert.equal(table.press("forward", 3).state.n, 31);
    assert.equal(table.seek(0).press("back").tick, 0);
    assert.equal(table.seek(999).tick, 40);
    assert.equal(table.press("forward").frame.time.end, 41);
  });

  it("is silent, shows no message box, writes no save and does not quit", () => {
    const noisy = counter(1, (state, context) => {
      context.sound.tone({});
      keepBest(state, context);
      if (context.tick === 5) context.window.showMessage("Hello");
      if (context.tick === 49) context.window.quit();
    });
    const table = new TimeTable(noisy).run(20);
    table.solo.receive({ type: "answer", id: 1, button: 0 });
    table.run(29);
    assert.deepEqual([table.all("save").length, table.frame.sounds.length], [50, 1]);
    const sent = table.during(() => table.seek(10).seek(0).press("forward", 50).press("back", 50));
    for (const { type, sounds, stage } of sent.filter(({ type }) => type !== "progress")) {
      assert.deepEqual([type, sounds, stage?.dialog ?? null], ["frame", [], null]);
    }
  });

  it("shows an unanswered message box again in the present", () => {
    const asks = counter(1, (_, { tick, window }) => tick === 5 && window.showMessage("Well?"));
    const table = new TimeTable(asks).run(20);
    assert.equal(table.seek(10).frame.stage.dialog, null);
    assert.equal(table.seek(20).frame.stage.dialog.text, "Well?");
  });

  it("drops the future when play goes on", () => {
    const table = new TimeTable(counter()).run(50).run(50, [down("Space")]);
    table
      .seek(40)
      .press("toggle")
      .run(30, [up("Space")]);
    assert.deepEqual([table.frame.time.end, table.seek(999).state], [70, { n: 70, held: 0 }]);
  });

  it("plays on at an order to play, however often that comes", () => {
    const table = new TimeTable(counter()).run(10).press("toggle").press("play", 2).run(5);
    assert.equal(table.tick, 15);
  });

  it("leaves no key down that was down only in the past, and misses none that is down now", () => {
    const table = new TimeTable(counter()).run(20, [down("Space")]).run(20, [up("Space")]);
    assert.equal(table.seek(10).press("toggle").run(10).state.held, 10);
    table.run(10, [down("Space")]);
    assert.equal(table.seek(15).press("toggle").run(3).state.held, 13);
  });

  it("never lowers a high score by playing on from the past", () => {
    const table = new TimeTable(counter(1, keepBest)).run(100).seek(10).press("toggle").run(20);
    assert.equal(table.saved.get("best"), "100");
    assert.equal(table.run(75).saved.get("best"), "105");
  });

  for (const [how, goOn] of [
    ["playing on", (table) => table.press("toggle").run(5)],
    ["stepping on", (table) => table.press("forward", 5)],
  ] as const) {
    for (const more of [() => {}, throwsAt(100)]) {
      const after = more.length > 0 ? "an exception" : "a pause";
      it(`never lowers a high score by ${how} from a recomputed future, after ${after}`, () => {
        const first = counter(
          10,
          (state, context) => (more(state, context), keepBest(state, context)),
        );
        const table = new TimeTable(first).run(100 + Number(more.length > 0));
        goOn(table.seek(10).reload(counter(1, keepBest)).seek(100));
        assert.deepEqual([table.state.n, table.saved.get("best")], [195, "1000"]);
      });
    }
  }
});

describe("Stop Game in the past", () => {
  const refuses = (_, { window }) => window.closeRequested && window.refuseClose();

  it("is asked in the present, so a refusal loses none of the history", () => {
    const table = new TimeTable(counter(1, refuses))
      .run(50)
      .run(50, [down("Space")])
      .seek(20);
    table.solo.requestClose();
    assert.deepEqual([table.frame.time.first, table.frame.time.end], [0, 101]);
    assert.deepEqual([table.seek(100).state, table.all("quit")], [{ n: 100, held: 50 }, []]);
  });

  it("ends a game that does not refuse", () => {
    const table = new TimeTable(counter()).run(50).seek(20);
    table.solo.requestClose();
    assert.equal(table.all("quit").length, 1);
  });

  it("keeps the history, and is forgotten, if new code throws on the way to the present", () => {
    const table = new TimeTable(counter())
      .run(100)
      .seek(10)
      .reload(counter(1, throwsAt(77)));
    table.solo.requestClose();
    assert.deepEqual([table.tick, table.frame.time.end, table.failures.length], [77, 100, 1]);
    assert.deepEqual(table.reload(counter()).press("toggle").run(5).all("quit"), []);
  });
});

describe("a remap", () => {
  const naming = {
    ...counter(),
    controls: "{fire} jumps",
    draw: (_, screen, { nameKeys }) => screen.clear(nameKeys("{fire}").length),
  };
  function remap(table, key) {
    const mainKeys = mainKeysOf({ ...DEFAULT_BINDINGS, fire: [key] });
    table.solo.receive({ type: "pull", id: ++table.pulls, ticks: 0, events: [], mainKeys });
    table.solo.answerPulls();
    return table;
  }

  it("renames the keys of a paused game at once, and runs no tick", () => {
    const table = new TimeTable(naming);
    assert.equal(table.frame.stage.controls, "Space jumps");
    const { stage, picture, tick } = remap(table.run(9).press("toggle"), "KeyK").frame;
    assert.deepEqual([stage.controls, pixelsOf(picture)[0], tick], ["K jumps", 1, 9]);
  });

  it("is not recorded, and the past is drawn with the new names and no alarm", () => {
    const table = remap(new TimeTable(naming).run(40), "KeyK").run(40);
    assert.deepEqual(
      table.session.timeline.slice(0),
      new TimeTable(naming).run(80).session.timeline.slice(0),
    );
    remap(table.seek(10).seek(60), "Tab").seek(20).seek(70);
    assert.deepEqual(table.all("notice"), []);
    assert.equal(pixelsOf(table.solo.clip().stills[0].picture)[0], 3);
  });
});

describe("a reload in the past", () => {
  it("runs the recorded input again under the new code, and stays paused", () => {
    const table = new TimeTable(counter()).run(70).run(30, [down("Space")]);
    table.seek(20).reload(counter(2)).run(3);
    assert.deepEqual([table.tick, table.frame.time.paused], [20, true]);
    assert.deepEqual(table.seek(100).state, { n: 180, held: 30 });
    assert.equal(table.seek(45).state.n, 70);
    assert.deepEqual(table.all("notice"), []);
  });

  it("works the future out while idle, so that a seek there runs few ticks", () => {
    let ticks = 0;
    const table = new TimeTable(counter()).pull(900).seek(0);
    table.reload(counter(2, () => ticks++)).idle();
    ticks = 0;
    assert.equal(table.seek(800).state.n, 1600);
    assert.ok(ticks <= 60, `${ticks} ticks ran`);
  });

  it("shows each moment with the code that ran then, and plays on with the newest", () => {
    const table = new TimeTable(counter(1)).run(40).reload(counter(10)).run(40);
    table.reload(counter(100)).run(40);
    const at = (tick) => pixelsOf(table.seek(tick).frame.picture)[0];
    assert.deepEqual([100, 39, 80, 41, 40, 120].map(at), [2440, 39, 440, 50, 40, 4440]);
    assert.equal(table.seek(38).press("forward", 4).state.n, 60);
    assert.equal(table.seek(10).press("toggle").run(2).state.n, 210);
    assert.deepEqual(table.all("notice"), []);
  });

  it("stops before a tick in which the new code throws, and goes on after the fix", () => {
    const table = new TimeTable(counter()).run(200).seek(10);
    table.reload(counter(2, throwsAt(77))).idle();
    assert.deepEqual(table.failures, []);
    assert.deepEqual([table.seek(200).tick, table.state.n, table.failures[0].tick], [77, 144, 77]);
    assert.equal(table.press("forward").state.n, 144);
    assert.equal(table.seek(70).state.n, 130);
    assert.equal(table.reload(counter(3)).seek(200).state.n, 520);
  });
});

describe("after an exception", () => {
  const failed = () =>
    new TimeTable(counter(1, (_, { input }) => assert.ok(!input.pressed("KeyX"))))
      .run(45)
      .run(1, [down("KeyX")]);

  it("goes back through the ticks before it, and into the failing tick with its input", () => {
    const table = failed();
    assert.deepEqual([table.state.n, table.seek(5).state.n, table.failures.length], [45, 5, 1]);
    table.seek(44).press("forward", 2);
    assert.deepEqual([table.state.n, table.failures.length], [45, 2]);
  });

  it("plays on from before it", () => {
    const table = failed()
      .seek(40)
      .press("toggle")
      .run(10, [up("KeyX")]);
    assert.deepEqual([table.state.n, table.all("recovered").length], [50, 1]);
  });
});

describe("the last seconds", () => {
  const shades = ({ stills }) => stills.map(({ picture }) => pixelsOf(picture)[0]);
  const recorderOf = (table) => {
    const recorder = new ClipRecorder();
    for (const frame of table.all("frame")) recorder.add(frame);
    return recorder;
  };
  const range = (from, length) => Array.from({ length }, (_, i) => from + i);

  it("are the frames that passed, in plain play and after a plain pause", () => {
    const recorder = recorderOf(new TimeTable({ ...counter(), fps: 5 }).run(80).press("toggle"));
    assert.deepEqual([recorder.isWhole, shades(recorder.clip)], [true, range(31, 50)]);
  });

  it("are drawn again up to a paused moment, which stays as it is", () => {
    const table = new TimeTable({ ...counter(), fps: 5 }).run(80).seek(61);
    assert.equal(recorderOf(table).isWhole, false);
    assert.deepEqual([shades(table.solo.clip()), table.state.n], [range(12, 50), 61]);
  });

  it("show the recomputed past, not the one that it replaced", () => {
    const table = new TimeTable({ ...counter(), fps: 5 }).run(6).seek(3);
    table
      .reload({ ...counter(10), fps: 5 })
      .seek(6)
      .press("toggle")
      .run(1);
    assert.equal(recorderOf(table).isWhole, false);
    assert.deepEqual(shades(table.solo.clip()), [0, 1, 2, 3, 13, 23, 33, 43]);
    assert.equal(recorderOf(table.run(49)).isWhole, true);
  });

  it("are not drawn again for a game that is not deterministic", () => {
    let calls = 0;
    const table = new TimeTable(counter(1, (state) => (state.n = calls++))).run(20);
    assert.equal(table.solo.clip(), undefined);
  });
});
