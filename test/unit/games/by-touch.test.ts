import assert from "node:assert/strict";
import path from "node:path";
import { drive } from "../../../extension/cli/driver";
import { withControls } from "../../../extension/simulation/context/key-names";
import { layOutPad } from "../../../webview/input/pad-layout";
import { load, ROOT } from "../bundler/project";
import { JUMPS, TILE } from "./platformer-route";

const CONTROLS = { device: "touch", mainKeys: {} } as const;

/** A game that is played with only taps and its on-screen pad, and that keeps what it has written. */
async function onPhone(name) {
  const { code } = await load(path.join(ROOT, "games", name, "game.ts"));
  const texts = [];
  const draw = (state, screen, context) => {
    screen.text = (text) => texts.push(String(text));
    code.draw(state, screen, context);
  };
  const game = drive<any>({ ...code, draw }, { bots: code.soloBots }).step();
  return {
    game,
    tap: () => game.touch({ x: 9, y: 9 }).step().touch().step(),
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
  it("Blocks is paused, lost and begun again", async () => {
    const { game, tap, button, until, says } = await onPhone("blocks");
    says(/Tap to start/);
    tap().tap(button("start"));
    says(/Tap to go on/);
    tap();
    until(
      ({ scene }) => scene === "over",
      () => game.tap(button("fire")),
    );
    game.step(60);
    says(/Tap to play again/);
    assert.equal(tap().state.scene, "playing");
  });

  it("Paddles is played to seven and begun again", async () => {
    const { game, tap, button, until, says } = await onPhone("paddles");
    says(/Tap to serve/);
    tap().hold(button("KeyW"), button("ArrowDown"));
    until(({ phase }) => phase === "over");
    game.step(300);
    says(/Tap to play again/);
    assert.equal(tap().state.phase, "playing");
  });

  it("the platformer is won and begun again", async () => {
    const { game, tap, button, until, says } = await onPhone("platformer");
    game.hold(button("right"));
    for (const column of JUMPS) {
      until(({ hero }) => hero.x >= column * TILE);
      game.hold(button("fire")).step(18).release("fire").step();
    }
    until(({ won }) => won);
    says(/Tap to play again/);
    assert.equal(tap().state.won, false);
  });

  it("Tanks is played to its result and into the next round", async () => {
    const { tap, button, until, says } = await onPhone("tanks");
    says(/Tap to start/);
    tap().hold(button("up"), button("fire"));
    until(({ round }) => round.isOver);
    says(/./);
    until(({ round }) => !round.isOver);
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
    const { game, button, until, says } = await onPhone("adventure");
    says(/New game/i);
    game.tap(button("fire")).hold(button("up"));
    until(
      ({ speech }) => speech !== "",
      () => game.step(20).tap("fire"),
    );
    says(/Sunstone/);
  });
});
