import assert from "node:assert/strict";
import { volumeAt } from "../../../extension/engine/sound/playback";
import { Driver } from "../../../extension/simulation/driver";
import { gameOf, Table } from "../support/table";

/** Two seconds long. */
const SONG = { tempo: 60, stepsPerBeat: 1, tracks: [{ notes: "C4 D4" }, { notes: "C2" }] };

/** Runs a game of 10 ticks a second that does the given things at their ticks. It returns the music's time and volume in each. */
function listen(ticks, actions) {
  const update = (_, { sound, tick }) => {
    actions[tick]?.(sound);
    const { music } = driver.simulation.world;
    times.push(sound.musicTime === undefined ? undefined : Math.round(sound.musicTime * 10));
    volumes.push(music ? Math.round(10 * volumeAt(music, tick)) : undefined);
  };
  const [times, volumes] = [[], []];
  const driver = new Driver(() => gameOf({ fps: 10, update }), {});
  driver.step(ticks);
  return { times, volumes, driver };
}

describe("music", () => {
  it("loops, or plays once, from where it is told to start", () => {
    assert.deepEqual(listen(4, { 1: (sound) => sound.music(SONG, { start: 1.8 }) }).times, [
      undefined,
      18,
      19,
      0,
    ]);
    const once = (sound) => sound.music(SONG, { start: 1.8, loop: false });
    const { times, driver } = listen(5, { 0: once, 1: once, 4: once });
    assert.deepEqual(
      [[...times], driver.music, driver.step(3).music],
      [[18, 19, undefined, undefined, 18], "song", undefined],
    );
  });

  it("goes on unbroken at another tempo, and to its end when it is to loop no more", () => {
    const at = (tempo) => (sound) => sound.music({ ...SONG, tempo });
    assert.deepEqual(listen(6, { 0: at(60), 2: at(60), 4: at(120) }).times, [0, 1, 2, 3, 2, 3]);
    const { times } = listen(42, { 0: at(60), 38: (sound) => sound.music(SONG, { loop: false }) });
    assert.deepEqual(times.slice(38), [18, 19, undefined, undefined]);
  });

  it("pauses and goes on, at once or with a fade", () => {
    const start = (sound) => sound.music(SONG);
    assert.deepEqual(
      listen(6, { 0: start, 2: (sound) => sound.pauseMusic(), 4: (sound) => sound.resumeMusic() })
        .times,
      [0, 1, 2, 2, 2, 3],
    );
    const fade = { fade: 0.2 };
    const { times, volumes } = listen(8, {
      0: start,
      1: (sound) => sound.pauseMusic(fade),
      5: (sound) => sound.music(SONG, fade),
    });
    assert.deepEqual(
      [times, volumes],
      [
        [0, 1, 2, 3, 3, 3, 4, 5],
        [10, 10, 5, 0, 0, 0, 5, 10],
      ],
    );
  });

  it("fades in, to another volume and out, though it is asked in every tick", () => {
    const play = (volume) => (sound) => sound.music(SONG, { volume, fade: 0.2 });
    const stop = (sound) => sound.stopMusic({ fade: 0.2 });
    const { times, volumes } = listen(9, [
      play(1),
      play(1),
      play(1),
      play(0.4),
      play(0.4),
      play(0.4),
      stop,
      stop,
      stop,
    ]);
    assert.deepEqual(
      [volumes, times.slice(5, 7)],
      [
        [0, 5, 10, 10, 7, 4, 4, 2, 0],
        [5, undefined],
      ],
    );
  });

  it("is sent to the page once, though it is asked for in every tick", () => {
    const table = new Table({ update: (_, { sound }) => sound.music(SONG, { fade: 1 }) });
    for (let tick = 0; tick < 200; tick++) table.pull();
    assert.equal(table.all("frame").filter(({ stage }) => stage?.music).length, 1);
  });

  it("says what is wrong", () => {
    for (const [call, message] of [
      [
        (sound) => sound.music("theme.ogg"),
        /imported sound file, or a song with tracks, not "theme.ogg"/,
      ],
      [
        (sound) => sound.music(SONG, { fade: -1 }),
        /fade, in seconds, must be a number from 0 to 600/,
      ],
      [(sound) => sound.music(SONG, { loopStart: 1 }), /Only a sound file has a loopStart/],
      [(sound) => sound.play({}), /A sound is an effect's name/],
      [(sound) => sound.play("coin", { pan: "left" }), /A pan must be a number/],
    ] as const) {
      assert.throws(() => listen(1, [call]), message);
    }
  });
});

describe("a looping effect", () => {
  const loopsOf = ({ simulation }) =>
    simulation.world.loops.map(({ name, speed }) => `${name} ${speed}`);

  it("plays once for each name, takes new settings, and ends when it is stopped", () => {
    const loop = (speed, name?) => (sound) => sound.play("blip", { loop: true, speed, name });
    const actions = [
      loop(1),
      loop(2),
      loop(3, "other"),
      (sound) => sound.stop("blip"),
      (sound) => sound.stop(),
    ];
    assert.deepEqual(
      [2, 3, 4, 5].map((ticks) => loopsOf(listen(ticks, actions).driver)),
      [["blip 2"], ["blip 2", "other 3"], ["other 3"], []],
    );
    assert.deepEqual(listen(5, actions).driver.effects, ["blip", "other"]);
  });

  it("ends with its listener, and has a limit", () => {
    const update = (_, { sound, tick }) => tick === 0 && sound.to(2).play("hit", { loop: true });
    const driver = new Driver(() => gameOf({ players: 2, update }), {});
    const id = driver.join("Ann");
    assert.deepEqual([loopsOf(driver.step()), loopsOf(driver.leave(id).step())], [["hit 1"], []]);
    const many = Array.from(
      { length: 33 },
      (_, name) => (sound) => sound.play("hit", { loop: true, name }),
    );
    assert.throws(() => listen(33, many), /32 sounds are looping/);
  });
});
