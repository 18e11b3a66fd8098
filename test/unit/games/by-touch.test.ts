import assert from "node:assert/strict";
import path from "node:path";
import { drive } from "../../../extension/cli/driver";
import { vec } from "../../../extension/engine";
import { withControls } from "../../../extension/simulation/context/key-names";
import { layOutPad } from "../../../webview/input/pad-layout";
import { load, ROOT } from "../bundler/project";
import { win } from "./platformer-route";

const CONTROLS = { device: "touch", mainKeys: {} } as const;

/** A game that is played with only taps and its on-screen pad, and that keeps what it has written. */
async function onPhone(name, saved = {}) {
  const { code } = await load(path.join(ROOT, "games", name, "game.ts"));
  const texts = [];
  const draw = (state, screen, context) => {
    screen.text = (text) => texts.push(String(text));
    code.draw(state, screen, context);
  };
  const game = drive<any>({ ...code, draw }, { bots: code.soloBots, saved }).step();
  return {
    game,
    tap: () => game.touch({ x: 9, y: 9 }).step().touch().step(),
    /** Taps the line of the menu that has a label, or the left end of its value. */
    choose(label, part?) {
      const line = game.state.menu.lines.find((each) => each.label === label);
      const place = part === "left" ? line.control : vec.center(line);
      return game.touch({ x: place.x, y: place.y }).step().touch().step(2);
    },
    /** Checks that the pad has a button for the key. */
    button(key) {
      const { touchPad, usedKeys } = game.simulation.stage;
      const { dPads, buttons } = layOutPad(touchPad ?? usedKeys, game.simulation.game.bindings);
      assert.ok([dPads, buttons].flat(3).includes(key), `The pad lacks ${key}`);
      return key;
    },
    until(isDone, move = () => game.step()) {
      for (const end = game.tick + 20_000; !isDone(game.state); move()) assert.ok(game.tick < end);
    },
    says(prompt) {
      texts.length = 0;
      withControls(CONTROLS, () => game.screen);
      assert.match(texts.join("\n"), prompt);
      assert.doesNotMatch(texts.join("\n"), /\b(Press|Enter|Space|key|W S)\b/);
    },
  };
}

describe("by touch alone, and with prompts that fit", () => {
  it("Blocks is paused, lost and begun again, with a tap on each line", async () => {
    const { game, choose, button, until, says } = await onPhone("blocks");
    says(/Play\nLevel/);
    assert.equal(choose("Level", "left").state.startLevel, 15);
    assert.equal(choose("Level").state.startLevel, 1);
    choose("Play").tap(button("start"));
    says(/Go on/);
    choose("Go on");
    until(
      ({ scene }) => scene === "over",
      () => game.tap(button("fire")),
    );
    game.step(60);
    says(/Play again/);
    assert.equal(choose("Play again").state.scene, "playing");
    game.tap("start");
    choose("Give up").step(60);
    assert.equal(choose("Title").state.scene, "title");
  });

  it("Paddles is played to seven and begun again", async () => {
    const { game, tap, button, until, says } = await onPhone("paddles");
    says(/Tap to serve/);
    tap().hold(button("up"), button("ArrowDown"));
    until(({ phase }) => phase === "over");
    game.step(300);
    says(/Tap to play again/);
    assert.equal(tap().state.phase, "playing");
  });

  it("the platformer is set up, paused, won and begun again", async () => {
    const { game, choose, button, until, says } = await onPhone("platformer");
    choose("Options");
    for (const label of ["Fox", "Show the time"]) choose(label, "left");
    choose("Screen shake", "left");
    assert.deepEqual(game.saved, { fox: "Rose", shake: 0, showsTime: false });
    choose("Back");
    choose("Play");
    says(/^\nHold to jump higher/);
    for (const labels of [["Options", "Back", "Go on"], ["Start again"]]) {
      game.step(30).tap(button("pause")).step(2);
      for (const label of labels) choose(label);
      assert.deepEqual(
        [game.state.menu.page, game.state.ticks < 9],
        [undefined, labels.length < 2],
      );
    }
    win(game, button);
    until(({ menu }) => menu.lines.length > 0);
    says(/You made it/);
    for (const label of ["Options", "Back", "Play again"]) choose(label);
    assert.deepEqual([game.state.result, game.state.menu.page], ["", undefined]);
  });

  it("Tanks is played to its result and into the next round", async () => {
    const { game, tap, button, until, says } = await onPhone("tanks");
    says(/Tap to start/);
    tap().hold(button("up"), button("fire"));
    until(({ round }) => round.isOver);
    game.release("fire").step(200);
    says(/Tap for a rematch/);
    assert.equal(tap().state.round.isOver, false);
  });

  it("Input Lab shows fingers, and quits", async () => {
    const { game, button, says } = await onPhone("input-lab");
    says(/Tap anything/);
    assert.equal(game.touch({ x: 1, y: 1 }, { x: 9, y: 9 }).step().state.fingers.length, 2);
    assert.equal(game.hold(button("Digit4")).step().answer("Yes").ended, true);
  });
});

describe("Adventure, by touch", () => {
  it("begins, and lets the hero walk up to the elder and talk", async () => {
    const { game, tap, choose, button, until, says } = await onPhone("adventure");
    choose("English / 日本語");
    choose("日本語 / English");
    says(/New game/i);
    choose("New game").hold(button("up"));
    until(
      ({ speech }) => speech !== "",
      () => game.step(20).tap("fire"),
    );
    says(/Sunstone/);
    until(({ speech }) => speech === "", tap);
    game.state.hearts = 0;
    assert.equal(game.step(70).state.scene, "lost");
    assert.equal(tap().state.scene, "play");
  });

  it("continues a saved game, or erases it", async () => {
    const saved = { game: { maxHearts: 5 } };
    const [kept, erased] = [await onPhone("adventure", saved), await onPhone("adventure", saved)];
    for (const label of ["New game", "No, keep it", "Continue"]) kept.choose(label);
    for (const label of ["New game", "Yes, erase it"]) erased.choose(label);
    assert.deepEqual([kept.game.state.hearts, erased.game.saved.game.maxHearts], [5, 3]);
  });
});
