import assert from "node:assert/strict";
import fs from "node:fs";
import fc from "fast-check";
import { drive } from "../../../extension/cli/driver";
import { Menu, vec } from "../../../extension/engine";
import { Workshop } from "../support/workshop";

/** A game with one page. `lines` declares it, and may note things in the state. */
function withPage(lines, { width = 256, height = 256, ticks = 2, draw = (_screen) => {} } = {}) {
  return drive<any>({
    width,
    height,
    init: () => ({ menu: new Menu("page"), log: [], isOn: false, level: 0.5, foes: "Few" }),
    update(state, context) {
      state.menu.update(context);
      if (state.menu.page) lines(state.menu, state, context);
    },
    draw: ({ menu }, screen) => (draw(screen), menu.draw(screen)),
  }).step(ticks);
}

function everyKind(menu, state) {
  if (menu.button("Locked", { disabled: true })) state.log.push("Locked");
  if (menu.button("Play")) state.log.push("Play");
  state.isOn = menu.toggle("Hints", state.isOn);
  state.level = menu.slider("Level", state.level);
  state.foes = menu.choice("Foes", state.foes, ["Few", "Some", "Many"]);
  menu.back();
}

const manyButtons = (count) => (menu, state) => {
  for (let n = 0; n < count; n++) if (menu.button(`${n}`)) state.log.push(n);
};
const line = (game, name) => game.state.menu.lines.find(({ label }) => label === name);
const selected = (game) => game.state.menu.lines.find(({ isSelected }) => isSelected)?.label;
const drag = (game, ...points) =>
  points
    .reduce((_, point) => game.touch(point).step(), game)
    .touch()
    .step();
const tap = (game, name) => drag(game, vec.center(line(game, name)));

describe("Menu", () => {
  for (const [down, right, choose, back] of [
    ["ArrowDown", "ArrowRight", "Enter", "Escape"],
    ["KeyS", "KeyD", "Space", "KeyX"],
    ["PadDown", "StickRight", "PadA", "PadB"],
  ] as const) {
    it(`is worked with ${down}, ${right}, ${choose} and ${back}`, () => {
      const game = withPage(everyKind).tap(choose).tap(down).tap(choose);
      game.tap(down).tap(right).tap(right).tap(down).tap(right).tap(back);
      const { log, isOn, level, foes, menu } = game.state;
      assert.deepEqual([log, isOn, level, foes], [["Play"], true, 0.7, "Some"]);
      assert.deepEqual([menu.page, menu.lines, menu.panel], [undefined, [], undefined]);
    });
  }

  it("steps a slider from a max that lies between two steps to the nearer one", () => {
    const game = withPage(
      (menu, state) => (state.level = menu.slider("Level", state.level, { max: 10, step: 3 })),
    );
    const levels = [..."RRRRLL"].map((way) => game.tap(way === "R" ? "right" : "left").state.level);
    assert.deepEqual(levels, [3, 6, 9, 10, 9, 6]);
  });

  it("keeps two lines on the screen under a detail of any length", () => {
    for (const words of [5, 20, 60, 900]) {
      const page = (menu, state) => (
        menu.title("Story", "word ".repeat(words)),
        manyButtons(3)(menu, state)
      );
      const { panel, lines } = withPage(page, { width: 160, height: 120 }).state.menu;
      assert.ok(panel.y >= 0 && panel.y + panel.height <= 120 && lines.length >= 2, `${words}`);
    }
  });

  it("takes a key that is pressed in a game's first tick", () => {
    assert.deepEqual(withPage(everyKind, { ticks: 0 }).tap("start").step(9).state.log, ["Play"]);
  });

  it("takes a tap on every line, and adds nothing to the touch pad", () => {
    const game = withPage(everyKind);
    for (const name of ["Play", "Locked", "Hints", "Foes", "Foes"]) tap(game, name);
    const { x, y } = line(game, "Foes").control;
    drag(game, { x, y });
    const bar = line(game, "Level").control;
    assert.equal(drag(game, vec.center(bar), { x: 999, y: 0 }).state.level, 1);
    drag(game, { x: bar.x + 0.2 * bar.width, y: bar.y });
    drag(game, vec.center(line(game, "Play")), { x: 0, y: 0 });
    const { log, isOn, level, foes, menu } = tap(game, "Back").step().state;
    assert.deepEqual([log, isOn, level, foes, menu.page], [["Play"], true, 0.2, "Some", undefined]);
    assert.deepEqual(game.simulation.stage.touchPad, withPage(() => {}).simulation.stage.touchPad);
  });

  it("repeats a held key up to the end of the list, and goes round at a new press", () => {
    const game = withPage(everyKind).hold("down").step(200);
    assert.equal(selected(game), "Back");
    assert.equal(selected(game.release("down").step().tap("down")), "Play");
    assert.deepEqual(game.hold("fire").step(99).state.log, ["Play"]);
  });

  it("follows a mouse that moves, and not one that rests", () => {
    const game = withPage(everyKind);
    const { x, y } = vec.center(line(game, "Foes"));
    assert.equal(selected(game.moveMouse(x, y).step()), "Foes");
    assert.equal(selected(game.tap("up").step(9)), "Level");
    game.state.menu.open("other");
    assert.equal(selected(game.step(9)), "Play");
  });

  it("ignores the press that opens it, and keeps the press that closes it from the game", () => {
    for (const key of ["start", "MouseLeft"] as const) {
      const game = drive({
        init: () => ({ menu: new Menu(), opened: 0 }),
        update(state, context) {
          const { menu } = state;
          if (!menu.page && context.input.pressed(key) && ++state.opened) menu.open("pause");
          menu.update(context);
          if (menu.page) menu.back();
        },
        draw() {},
      }).moveMouse(128, 128);
      assert.equal(game.hold(key).step(5).release(key).step(5).state.menu.page, "pause");
      const { menu, opened } = game.tap(key).step(5).state;
      assert.deepEqual([menu.page, opened], [undefined, 1]);
    }
  });

  it("scrolls with the selection and with a finger, which then chooses nothing", () => {
    const game = withPage(manyButtons(30), { width: 128, height: 128 }).tap("up");
    assert.deepEqual([selected(game), game.state.menu.panel.below], ["29", 0]);
    const { above } = game.state.menu.panel;
    const from = vec.center(line(game, "25"));
    drag(game, from, { x: from.x, y: from.y + 3 * line(game, "25").height });
    assert.equal(game.state.menu.panel.above, above - 3);
    assert.deepEqual(tap(game, "21").state.log, [21]);
  });

  it("stays on any screen whatever the camera, and a tap lands on the line that is there", () => {
    const [width, height] = [1280, 720].map((max) => fc.integer({ min: 128, max }));
    const label = fc.string({ maxLength: 60 });
    fc.assert(
      fc.property(width, height, fc.array(label, { minLength: 1, maxLength: 30 }), (w, h, all) => {
        const lines = (menu, state) => {
          menu.title("Options");
          all.forEach((each, at) => menu.toggle(each, false) && state.log.push(at));
        };
        const draw = (screen) => (screen.setCamera(5000, 70, 3), screen.setDither(0));
        const game = withPage(lines, { width: w, height: h, draw });
        const { panel, lines: shown } = game.state.menu;
        assert.ok(panel.x >= 0 && panel.x + panel.width <= w);
        assert.ok(panel.y >= 0 && panel.y + panel.height <= h);
        assert.notEqual(game.screen.pixels[(h >> 1) * w + (w >> 1)], 0);
        assert.deepEqual(drag(game, vec.center(shown.at(-1))).state.log, [shown.length - 1]);
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it("copes with lines that go, and with a page on which all are disabled", () => {
    const game = withPage((menu, state) => manyButtons(state.count ?? 5)(menu, state)).tap("up");
    game.state.count = 2;
    assert.deepEqual(game.step().tap("fire").state.log, [1]);
    const locked = withPage((menu) => assert.ok(!menu.button("No", { disabled: true })));
    assert.equal(selected(tap(locked.tap("down").tap("fire"), "No")), undefined);
  });

  it("goes into saved data", () => {
    const game = withPage((menu, state, { saved }) => {
      everyKind(menu, state);
      saved.set("menu", menu);
      state.copy = saved.get("menu", new Menu());
    }).tap("down");
    assert.deepEqual(game.state.copy.lines, game.state.menu.lines);
  });

  it("names what is wrong with a call", () => {
    const menu: any = new Menu("page");
    assert.throws(() => menu.update({ mouse: {} }), /takes the whole context/);
    assert.throws(() => menu.open(), /page is a name/);
    assert.throws(() => menu.slider("Speed", undefined), /"Speed" needs a value/);
    assert.throws(() => menu.choice("Foes", ["Few"]), /"Foes" needs its value/);
    assert.throws(() => menu.layout({ scale: 0 }), /scale is a number above 0/);
    assert.throws(() => manyButtons(1001)(menu, {}), /Is menu.update called in every tick/);
  });

  it("plays the manual's example, which takes edits, rewinds and replays", async () => {
    const [, source] = /^```ts\n([^]*?)^```/m.exec(fs.readFileSync("docs/api/menus.md", "utf8"));
    const shop = (await Workshop.open(source)).run(2);
    const press = (...keys) => {
      for (const key of keys)
        for (const type of ["down", "up"])
          shop.send({ type: "pull", id: ++shop.pulls, ticks: 1, events: [{ type, key }] });
    };
    press("fire", "start", "down", "fire", "right");
    await shop.edit('menu.slider("Speed"', 'menu.slider("Pace"');
    assert.deepEqual([selected(shop.run(1)), shop.state.speed], ["Pace", 3]);
    const { tick } = shop;
    press("b");
    assert.deepEqual([shop.state.menu.page, selected(shop)], ["pause", "Options"]);
    assert.equal(shop.replay().speed, 3);
    assert.deepEqual([shop.rewind(tick).state.menu.page, shop.notices], ["options", []]);
  });
});
